#include <vtkmlike/cont/internal/algorithm/Offsets.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>
#include <vtkmlike/worklet/internal/Lists.h>

namespace vtkmlike::worklet::internal::lists
{

using cont::ArrayHandleIndex;
using cont::internal::Step;

namespace
{

constexpr cont::Invoker Invoke;

struct Spread : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  Id First = 0;
  Id Stride = 1;

  VTKMLIKE_EXEC void operator()(Id index, Id& number) const { number = First + Stride * index; }
};

struct LookUp : WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);

  VTKMLIKE_EXEC void operator()(Id index, const auto& values, Id& value) const { value = values.Get(index); }
};

struct MarkUsed : WorkletMapField
{
  using ControlSignature = void(FieldIn, AtomicArrayInOut);

  VTKMLIKE_EXEC void operator()(Id point, const auto& isUsed) const
  {
    isUsed.Set(point, 1, MemoryOrder::Relaxed);
  }
};

struct HasBits : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  int Bits;
  bool IsInverted;

  VTKMLIKE_EXEC void operator()(int value, UInt8& has) const { has = ((value & Bits) != 0) != IsInverted; }
};

struct IsBelow : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  Id Limit;

  VTKMLIKE_EXEC void operator()(Id id, UInt8& isBelow) const { isBelow = id < Limit; }
};

struct StartsGroup : WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);

  VTKMLIKE_EXEC void operator()(Id index, const auto& sorted, UInt8& starts) const
  {
    starts = index == 0 || sorted.Get(index) != sorted.Get(index - 1);
  }
};

struct SpreadNumbers : WorkletMapField
{
  using ControlSignature =
    void(FieldIn sorted, FieldIn order, WholeArrayIn before, WholeArrayOut numbers, WholeArrayOut unique);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4, _5);

  VTKMLIKE_EXEC void operator()(
    Id index, Id key, Id place, const auto& before, const auto& numbers, const auto& unique) const
  {
    numbers.Set(place, before.Get(index + 1) - 1);
    if (before.Get(index) != before.Get(index + 1))
    {
      unique.Set(before.Get(index), key);
    }
  }
};

ArrayHandle<UInt8> FlagUsed(const IdArray& ids, Id points)
{
  const ArrayHandle<Int32> marks;
  marks.AllocateAndFill(points, 0);
  ids.Visit([&](const auto& stored) { Invoke(MarkUsed{}, stored, marks); });
  return Compute<UInt8>(HasBits{ {}, 1, false }, marks);
}

} // namespace

ArrayHandle<Id> FindFlagged(const ArrayHandle<UInt8>& flags)
{
  Step launch(Invoke.GetDevice(), "FindFlagged");
  return FindFlagged(launch, flags);
}

ArrayHandle<UInt8> FlagBits(const ArrayHandle<UInt8>& values, UInt8 bits, bool isInverted)
{
  return Compute<UInt8>(HasBits{ {}, bits, isInverted }, values);
}

ArrayHandle<Id> FindBelow(const IdArray& ids, Id limit)
{
  return FindWhere(IsBelow{ {}, limit }, ids);
}

Id ToOffsets(const ArrayHandle<UInt8>& counts, const ArrayHandle<Id>& offsets)
{
  Step launch(Invoke.GetDevice(), "ToOffsets");
  return ToOffsets(launch, counts, offsets);
}

Id ToOffsets(const ArrayHandle<Id>& counts, const ArrayHandle<Id>& offsets)
{
  Step launch(Invoke.GetDevice(), "ToOffsets");
  return ToOffsets(launch, counts, offsets);
}

ArrayHandle<Id> CountUp(Id count, Id first, Id step)
{
  return Compute<Id>(Spread{ {}, first, step }, ArrayHandleIndex(count));
}

ArrayHandle<Id> Pick(const ArrayHandle<Id>& values, const ArrayHandle<Id>& indices)
{
  return Compute<Id>(LookUp{}, indices, values);
}

void Renumber(IdArray& ids, const ArrayHandle<Id>& numbers, Id largest)
{
  const IdArray renumbered = IdArray::UpTo(largest);
  Invoke(LookUp{}, ids, numbers, renumbered);
  ids = renumbered;
}

template <typename Key>
void SortByKey(const ArrayHandle<Key>& keys, const ArrayHandle<Id>& values)
{
  Step launch(Invoke.GetDevice(), "SortByKey");
  RadixSort(launch, keys.GetNumberOfValues(), ToUpdate(launch, keys).GetArray(), false,
            ToUpdate(launch, values).GetArray(), sizeof(Id));
}

template void SortByKey(const ArrayHandle<Id>&, const ArrayHandle<Id>&);
template void SortByKey(const ArrayHandle<UInt32>&, const ArrayHandle<Id>&);
template void SortByKey(const ArrayHandle<UInt64>&, const ArrayHandle<Id>&);

ArrayHandle<Id> GroupByKey(const ArrayHandle<Id>& keys, const ArrayHandle<Id>& values, Id limit)
{
  Step launch(Invoke.GetDevice(), "GroupByKey");
  return GroupByKey(launch, keys, values, limit);
}

ArrayHandle<Id> NumberKeys(IdArray& keys)
{
  const Id count = keys.GetNumberOfValues();
  const ArrayHandle<Id> sorted = Compute<Id>(Spread{}, std::exchange(keys, {}));
  const ArrayHandle<Id> order = CountUp(count);
  SortByKey(sorted, order);
  const ArrayHandle<Id> before;
  const ArrayHandle<Id> unique;
  unique.Allocate(ToOffsets(Compute<UInt8>(StartsGroup{}, ArrayHandleIndex(count), sorted), before));
  keys = IdArray::UpTo(unique.GetNumberOfValues());
  keys.Allocate(count);
  Invoke(SpreadNumbers{}, sorted, order, before, keys, unique);
  return unique;
}

ArrayHandle<Id> DropUnusedPoints(IdArray& ids, Id points)
{
  // Sorting a few ids costs less than marking all points.
  if (ids.GetNumberOfValues() < points / 8)
  {
    return NumberKeys(ids);
  }
  const ArrayHandle<UInt8> isUsed = FlagUsed(ids, points);
  const ArrayHandle<Id> used = FindFlagged(isUsed);
  if (used.GetNumberOfValues() < points)
  {
    const ArrayHandle<Id> numbers;
    ToOffsets(isUsed, numbers);
    Renumber(ids, numbers, used.GetNumberOfValues());
  }
  return used;
}

} // namespace vtkmlike::worklet::internal::lists
