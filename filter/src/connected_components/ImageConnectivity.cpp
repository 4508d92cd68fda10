// A *run* is a stretch of equal points along x. The field is read once, into one bit a point that says
// whether a run starts there. Only the runs are joined into sets, and a last pass gives each point its run's
// number.
#include "../Images.h"
#include "../Labels.h"
#include "../Reals.h"
#include "NumberSets.h"
#include <vtkmlike/filter/connected_components/ImageConnectivity.h>

#include <bit>

namespace vtkmlike::filter::connected_components
{

using namespace filter::internal;
using vtkmlike::internal::DivideUp;

namespace
{

static_assert(std::endian::native == std::endian::little, "The bits are written as bytes and read as words.");

/// Gives the bits of eight points. With 32 to an item, the threads of a warp would read too far apart.
struct MarkChanges : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn values, FieldOut);

  VTKMLIKE_EXEC void operator()(Id byte, const auto& values, UInt8& bits) const
  {
    const Id first = 8 * byte;
    const Id last = values.GetNumberOfValues() - 1;
    const auto compare = [](const auto& get)
    {
      UInt32 changes = 0;
      VTKMLIKE_UNROLL
      for (int i = 0; i < 8; ++i)
      {
        changes |= UInt32{ get(i) != get(i - 1) } << i;
      }
      return static_cast<UInt8>(changes);
    };
    if (first > 0 && first + 7 <= last)
    {
      bits = compare([&](int i) { return values.Get(first + i); });
    }
    else if (first <= last)
    {
      // NaN differs even from itself, so the bits past the end are cleared.
      const UInt32 exist = (2U << Min(last - first, Id{ 7 })) - 1;
      bits = static_cast<UInt8>(compare([&](int i) { return values.Get(Clamp(first + i, Id{ 0 }, last)); }) &
                                exist);
    }
  }
};

struct MarkRowStart : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AtomicArrayInOut words);
  Id Width;

  VTKMLIKE_EXEC void operator()(Id row, const auto& words) const
  {
    words.Or(row * Width >> 5, 1U << (row * Width & 31), Relaxed);
  }
};

/// A run also ends where the points' class changes. `changes` may be empty.
struct CountRuns : WorkletMapField
{
  using ControlSignature = void(FieldInOut word, WholeArrayIn changes, FieldOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);

  VTKMLIKE_EXEC UInt8 operator()(Id index, UInt32& word, const auto& changes) const
  {
    word |= changes.GetNumberOfValues() > 0 ? changes.Get(index) : 0;
    return static_cast<UInt8>(CountSetBits(word));
  }
};

/// Gives each run its first point, and a key that is the same for equal values.
struct ListRuns : OneForm<WorkletMapField>
{
  using ControlSignature =
    void(FieldIn word, WholeArrayIn before, AsScalar<WholeArrayIn>, WholeArrayOut firsts, WholeArrayOut keys);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4, _5);
  bool HasWideValues;

  VTKMLIKE_EXEC UInt64 GetKey(const AnyScalars& values, Id point) const
  {
    if (HasWideValues)
    {
      return values.GetAs<UInt64>(point);
    }
    // Adding zero leaves no negative zero. Each NaN gets a payload of its own.
    const Float64 value = values.Get(point) + 0.0;
    return IsNan(value) ? ~static_cast<UInt64>(point) : __builtin_bit_cast(UInt64, value);
  }

  VTKMLIKE_EXEC void operator()(Id index,
                                UInt32 word,
                                const auto& before,
                                const AnyScalars& values,
                                const auto& firsts,
                                const auto& keys) const
  {
    for (Id run = before.Get(index); word != 0; word &= word - 1, ++run)
    {
      const Id point = 32 * index + FindFirstSetBit(word) - 1;
      firsts.Set(run, point);
      keys.Set(run, GetKey(values, point));
    }
  }
};

/// `before` has the number of runs that start before each word.
VTKMLIKE_INLINE Id FindRun(const auto& words, const auto& before, Id point)
{
  return before.Get(point >> 5) + CountSetBits(words.Get(point >> 5) << (31 - (point & 31))) - 1;
}

/// Where runs of neighbouring rows touch, one holds the x at which the other starts, or the x before. So a
/// run looks only there, however long it is.
struct JoinRuns : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn first,
                                WholeArrayIn words,
                                WholeArrayIn before,
                                WholeArrayIn keys,
                                WholeArrayIn classes,
                                AtomicArrayInOut);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4, _5, _6);
  Id3 Points;

  VTKMLIKE_EXEC void operator()(Id run,
                                Id first,
                                const auto& words,
                                const auto& before,
                                const auto& keys,
                                const Classes& classes,
                                const auto& parents) const
  {
    if (IsHiddenPoint(classes, run))
    {
      return;
    }
    const Id3 own = Unflatten(first, Points[0], Points[1]);
    const UInt64 key = keys.Get(run);
    const auto isEqual = [&](Id other) { return keys.Get(other) == key && !IsHiddenPoint(classes, other); };
    // Only a change of class parts equal points of a row.
    if (classes.GetNumberOfValues() > 0 && own[0] > 0 && isEqual(run - 1))
    {
      JoinSets(parents, run, run - 1);
    }
    // It returns whether that row has an equal point at this x or the one before.
    const auto joinRow = [&](Id dj, Id dk)
    {
      if (own[1] + dj < 0 || own[1] + dj >= Points[1] || own[2] + dk < 0 || own[2] + dk >= Points[2])
      {
        return false;
      }
      const Id point = first + Points[0] * (dj + Points[1] * dk);
      const Id other = FindRun(words, before, point);
      const bool startsToo = (words.Get(point >> 5) >> (point & 31) & 1) != 0;
      const bool isBeside = isEqual(other);
      const bool isBehind = startsToo && own[0] > 0 && isEqual(other - 1);
      // Of two that start at one x, the later joins them.
      if (isBeside && (!startsToo || other < run))
      {
        JoinSets(parents, run, other);
      }
      if (isBehind)
      {
        JoinSets(parents, run, other - 1);
      }
      return isBeside || isBehind;
    };
    const bool alongJ[] = { joinRow(-1, 0), joinRow(1, 0) };
    for (Id dk = -1; dk <= 1; dk += 2)
    {
      // A diagonal row is reached through an equal point in either of the rows between.
      const bool alongK = joinRow(0, dk);
      for (IdComponent side = 0; side < 2 && !alongK; ++side)
      {
        if (!alongJ[side])
        {
          joinRow(2 * side - 1, dk);
        }
      }
    }
  }
};

struct TakeNumberOfRun : WorkletMapField
{
  using ControlSignature =
    void(FieldIn, WholeArrayIn words, WholeArrayIn before, WholeArrayIn numbers, FieldOut);

  VTKMLIKE_EXEC void operator()(
    Id point, const auto& words, const auto& before, const auto& numbers, Id& number) const
  {
    number = numbers.Get(FindRun(words, before, point));
  }
};

/// One bit for each of the stored `values`, which says whether it differs from the one before.
ArrayHandle<UInt32> FindChanges(const UnknownArrayHandle& values)
{
  const ArrayHandleIndex bytes(4 * DivideUp(values.GetNumberOfValues(), 32));
  return WithScalar(values.GetErased().Scalar,
                    [&]<typename T>(T)
                    {
                      using Compared =
                        std::conditional_t<std::is_integral_v<T>, UnsignedOfSize<sizeof(T)>, T>;
                      return ViewAs<UInt32>(Compute<UInt8>(MarkChanges{}, bytes, ViewAs<Compared>(values)));
                    });
}

} // namespace

DataSet ImageConnectivity::DoExecute(const DataSet& input)
{
  const UnknownArrayHandle values = ToStored(RequireField(input, Association::Points, 1).GetData());
  const Id3 points = RequireGrid(input);
  const Id count = values.GetNumberOfValues();
  ArrayHandle<UInt8> classes = cont::ClassifyPoints(input);

  const ArrayHandle<UInt32> words = FindChanges(values);
  Invoke(MarkRowStart{ {}, points[0] }, ArrayHandleIndex(count > 0 ? count / points[0] : 0), words);
  const ArrayHandle<Id> before;
  const Id runs = ToOffsets(Compute<UInt8>(CountRuns{}, words, FindChanges(classes)), before);

  const ArrayHandle<Id> parents = CountUp(runs);
  {
    const ArrayHandle<Id> firsts;
    const ArrayHandle<UInt64> keys;
    firsts.Allocate(runs);
    keys.Allocate(runs);
    Invoke(ListRuns{ {}, HasWideIntegers(values) }, words, before, values, firsts, keys);
    if (classes.GetNumberOfValues() > 0)
    {
      classes = ViewAs<UInt8>(Gather(classes, firsts));
    }
    Invoke(JoinRuns{ {}, points }, firsts, words, before, keys, classes, parents);
  }
  const ArrayHandle<Id> numbers = NumberSets(parents, classes, PointClassification::Hidden);
  const auto regions = Compute<Id>(TakeNumberOfRun{}, ArrayHandleIndex(count), words, before, numbers);
  return CreateResultField(input, AsLabels(cont::make_FieldPoint(GetOutputFieldName(), regions)));
}

} // namespace vtkmlike::filter::connected_components
