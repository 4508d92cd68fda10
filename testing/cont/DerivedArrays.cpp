#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleCartesianProduct.h>
#include <vtkmlike/cont/ArrayHandleCast.h>
#include <vtkmlike/cont/ArrayHandleConcatenate.h>
#include <vtkmlike/cont/ArrayHandleDiscard.h>
#include <vtkmlike/cont/ArrayHandleExtractComponent.h>
#include <vtkmlike/cont/ArrayHandleGroupVec.h>
#include <vtkmlike/cont/ArrayHandleGroupVecVariable.h>
#include <vtkmlike/cont/ArrayHandleImplicit.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/ArrayHandleRandomStandardNormal.h>
#include <vtkmlike/cont/ArrayHandleReverse.h>
#include <vtkmlike/cont/ArrayHandleSOA.h>
#include <vtkmlike/cont/ArrayHandleStride.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/cont/ArrayHandleUniformPointCoordinates.h>
#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/cont/ArrayHandleZip.h>

namespace testing
{

namespace
{

using namespace cont;

/// The array reads the same from the host and from the device.
template <typename Array>
void CheckReads(const Array& array, const List<typename Array::ValueType>& expected)
{
  CHECK_VALUES(SeenByDevice(array), expected);
  CHECK_VALUES(array, expected);
}

template <typename Array>
void Write(const Array& array, const List<typename Array::ValueType>& values)
{
  Invoker{}(Assign{}, ToArray(values), array);
}

struct Times
{
  Id Factor;
  VTKMLIKE_EXEC Id operator()(Id value) const { return value * Factor; }
};

struct DividedBy
{
  Id Divisor;
  VTKMLIKE_EXEC Id operator()(Id value) const { return value / Divisor; }
};

struct Split : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut, FieldOut);

  VTKMLIKE_EXEC void operator()(Id in, Id& plus, Id& minus) const
  {
    plus = in;
    minus = -in;
  }
};

/// Writes each group's running sums.
struct Accumulate : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  template <typename In, typename Out>
  VTKMLIKE_EXEC void operator()(const In& in, Out& out) const
  {
    for (IdComponent i = 0; i < VecTraits<In>::GetNumberOfComponents(in); ++i)
    {
      out[i] = i > 0 ? Id{ out[i - 1] } : 0;
      out[i] += in[i];
    }
  }
};

/// A user's own array type: the differences of neighbours.
struct Differences
{
  static Id GetNumberOfValues(Id size) { return size - 1; }
  static SourceItems GetSourceItems(Id) { return { .Span = 2 }; }

  template <typename Portal>
  VTKMLIKE_EXEC static auto Get(Id index, const Portal& source)
  {
    return source.Get(index + 1) - source.Get(index);
  }
};

} // namespace

TEST_CASE("A view shares its owner, outlives its handle, and throws once that has shrunk")
{
  auto owner = ToDevice(Iota(6));
  const auto keeper = owner;
  const auto view = make_ArrayHandleView(owner, 2, 3);
  owner = {};
  CheckReads(view, { 2, 3, 4 });
  Write(view, { 7, 8, 9 });
  view.Fill(-1, 2);
  CHECK_VALUES(keeper, { 0, 1, 7, 8, -1, 5 });
  CHECK_ERROR(ErrorBadValue, "argument 2 (FieldOut) has 3 values, but the input domain has 1",
              Write(view, { 1 }));
  CHECK_ERROR(ErrorBadValue, "does not lie within",
              make_ArrayHandleView(keeper, 2, std::numeric_limits<Id>::max()));
  keeper.Allocate(4, CopyFlag::On);
  CHECK_ERROR(ErrorBadValue, "A view of 3 values from index 2 does not lie within its array of 4",
              SeenByDevice(view));
}

TEST_CASE("Strided, permuted, reversed and joined arrays read and write their sources")
{
  const auto source = ToDevice(Iota(8));
  CheckReads(make_ArrayHandleStride(source, 3, 3, 1), { 1, 4, 7 });
  CheckReads(make_ArrayHandleStride(source, 3, -2, 6), { 6, 4, 2 });
  CheckReads(make_ArrayHandleStride(source, 7, 2, 1, 3, 2), { 1, 1, 3, 3, 5, 5, 1 });
  CHECK_ERROR(ErrorBadValue, "do not lie within an array of 8", make_ArrayHandleStride(source, 3, 4, 0));

  const auto permuted = make_ArrayHandlePermutation(ToArray<Id>({ 5, 0 }), source);
  const auto nested =
    make_ArrayHandleReverse(make_ArrayHandleConcatenate(permuted, make_ArrayHandleStride(source, 2, 4, 3)));
  CheckReads(nested, { 7, 3, 0, 5 });
  Write(nested, { 70, 30, 10, 50 });
  Invoker{}(Increment{}, nested);
  CHECK_VALUES(source, { 11, 1, 2, 31, 4, 51, 6, 71 });
}

TEST_CASE("Arrays over one source may be arguments together unless they interfere")
{
  const Invoker invoke;
  const auto source = ToDevice(Iota(6));
  invoke(Split{}, ArrayHandleIndex(3), make_ArrayHandleStride(source, 3, 2, 0),
         make_ArrayHandleStride(source, 3, 2, 1));
  invoke(Assign{}, make_ArrayHandleView(source, 4, 2), make_ArrayHandleView(source, 0, 2));
  CHECK_ERROR(ErrorBadValue, "overlaps",
              invoke(Assign{}, make_ArrayHandleView(source, 1, 2), make_ArrayHandleView(source, 0, 2)));
  CHECK_ERROR(ErrorBadValue, "overlaps", invoke(Assign{}, make_ArrayHandleReverse(source), source));
  CHECK_ERROR(ErrorBadValue, "overlaps",
              invoke(Assign{}, make_ArrayHandlePermutation(ToArray(Iota(6)), source), source));
  CHECK_VALUES(source, { 2, -2, 1, -1, 2, -2 });
}

TEST_CASE("Transformed, cast and implicit arrays compute on the way in and out")
{
  const ArrayHandle<Id> source;
  const auto scaled = make_ArrayHandleTransform(source, Times{ 3 }, DividedBy{ 3 });
  Write(make_ArrayHandleCast<double>(scaled), { 3.5, 9 });
  CHECK_VALUES(source, { 1, 3 });
  CheckReads(scaled, { 3, 9 });
  CheckReads(make_ArrayHandleImplicit(Times{ -2 }, 3), { 0, -2, -4 });
  static_assert(!cont::internal::WritableArray<ArrayHandleTransform<ArrayHandle<Id>, Times>>);
}

TEST_CASE("Zipped and composite arrays are resized and written together")
{
  const ArrayHandle<Id> ids;
  const ArrayHandle<float> floats;
  const auto zipped = make_ArrayHandleZip(ids, floats);
  Write(zipped, { { 1, 0.5F }, { 2, 1.5F } });
  CHECK_VALUES(floats, { 0.5F, 1.5F });
  CheckReads(make_ArrayHandleCompositeVector(ids, ArrayHandleIndex(2), ids), { { 1, 0, 1 }, { 2, 1, 2 } });
  ids.Allocate(1);
  CHECK_ERROR(ErrorBadValue, "must have one length, but these have 1 and 2", zipped.ReadPortal());
}

TEST_CASE("A structure of arrays stores each component apart")
{
  const ArrayHandleSOA<Id3> soa;
  const auto alias = soa; // NOLINT(performance-unnecessary-copy-initialization)
  Write(soa, { { 1, 2, 3 }, { 4, 5, 6 } });
  alias.AllocateAndFill(3, Id3(7, 8, 9), CopyFlag::On);
  CHECK_VALUES(soa.GetArray(1), { 2, 5, 8 });

  auto made = make_ArrayHandleSOA(CopyFlag::On, std::vector<Id>{ 1 }, std::vector<Id>{ 2 });
  made.SetArray(0, ToArray<Id>({ 5 }));
  CheckReads(made, { Id2(5, 2) });
  CHECK_ERROR(ErrorBadValue, "no component 2", made.GetArray(2));
  CHECK_ERROR(ErrorBadValue, "1 arrays were given for 3", make_ArrayHandleSOA<Id3>({ ToArray(Iota(1)) }));
}

TEST_CASE("Writing components leaves the others")
{
  const auto vectors = ToArray<Id3>({ { 1, 2, 3 }, { 4, 5, 6 } });
  const auto component = [&](IdComponent index) { return make_ArrayHandleExtractComponent(vectors, index); };
  Invoker{}(Split{}, component(1), component(0), component(2));
  CHECK_VALUES(vectors, { { 2, 2, -2 }, { 5, 5, -5 } });
  Write(make_ArrayHandleExtractComponent(make_ArrayHandleReverse(vectors), 1), { 8, 9 });
  CHECK_VALUES(vectors, { { 2, 9, -2 }, { 5, 8, -5 } });
  CHECK_ERROR(ErrorBadValue, "no component 3", component(3));
}

TEST_CASE("Groups of a fixed or a variable size read and write their components")
{
  const ArrayHandle<Id> flat;
  Write(make_ArrayHandleGroupVec<3>(flat), { { 1, 2, 3 }, { 4, 5, 6 } });
  CheckReads(make_ArrayHandleGroupVec<2>(flat), { { 1, 2 }, { 3, 4 }, { 5, 6 } });
  CHECK_ERROR(ErrorBadValue, "6 values cannot be cut into groups of 4", make_ArrayHandleGroupVec<4>(flat));

  const auto offsets = ToArray<Id>({ 0, 2, 2, 5 });
  const auto sums = ToArray(List<Id>(6, -1));
  Invoker{}(Accumulate{}, make_ArrayHandleGroupVecVariable(flat, offsets),
            make_ArrayHandleGroupVecVariable(sums, offsets));
  CHECK_VALUES(sums, { 1, 3, 3, 7, 12, -1 });
}

TEST_CASE("A discarded output has a length and no memory")
{
  const ArrayHandleDiscard<Id> unwanted;
  const ArrayHandle<Id> wanted;
  const Id before = GetMemoryUsage(Device()).BytesHeld;
  Invoker{}(Split{}, ArrayHandleIndex(300000), wanted, unwanted);
  CHECK(GetMemoryUsage(Device()).BytesHeld - before == 300000 * 8);
  CHECK(unwanted.GetNumberOfValues() == 300000);
  CHECK_VALUES(wanted, Iota(300000));
}

TEST_CASE("Grid coordinates run with i fastest")
{
  const List<Vec3f> expected{ { 1, 5, 0 }, { 1.5F, 5, 0 }, { 1, 5, -2 }, { 1.5F, 5, -2 } };
  CheckReads(ArrayHandleUniformPointCoordinates({ 2, 1, 2 }, { 1, 5, 0 }, { 0.5F, 1, -2 }), expected);
  CheckReads(make_ArrayHandleCartesianProduct(ToArray<float>({ 1, 1.5F }), ToArray<float>({ 5 }),
                                              ToArray<float>({ 0, -2 })),
             expected);
  const ArrayHandleUniformPointCoordinatesOf<double> huge(Id3(3000), 1e9);
  CheckReads(make_ArrayHandleView(huge, 26999999998, 1), { Vec3f_64(2998, 2999, 2999) + 1e9 });
}

TEST_CASE("Random arrays follow from their seed, and have the right moments")
{
  // The published answer of Philox2x32-10 for a counter and a key of zero.
  CheckReads(ArrayHandleRandomUniformBits(1, 0), { 0x6CD10DF2FF1DAE59ULL });
  CHECK(ToList(ArrayHandleRandomUniformBits(2)) != ToList(ArrayHandleRandomUniformBits(2)));

  const Id count = 200000;
  const ArrayHandleRandomUniformReal<float> uniform(count, 7);
  CHECK_VALUES(SeenByDevice(uniform), ToList(uniform));
  const auto moment = [&](const auto& values, int power)
  {
    double sum = 0;
    for (const double value : values)
    {
      sum += std::pow(value, power);
    }
    return sum / count;
  };
  const auto normal = ToList(SeenByDevice(ArrayHandleRandomStandardNormal<double>(count, 7)));
  CHECK(std::abs(moment(ToList(uniform), 1) - 0.5) < 0.003);
  CHECK(std::abs(moment(ToList(uniform), 2) - 1.0 / 3) < 0.003);
  CHECK(std::abs(moment(normal, 1)) < 0.01);
  CHECK(std::abs(moment(normal, 2) - 1) < 0.015);
  CHECK(std::abs(moment(normal, 4) - 3) < 0.1);
}

TEST_CASE("A user's mapping makes a new array type")
{
  const auto source = ToArray<Id>({ 1, 4, 9, 16 });
  const auto differences = make_ArrayHandleDerived(Differences{}, source);
  CheckReads(make_ArrayHandleDerived(Differences{}, differences), { 2, 2 });
  CHECK_ERROR(ErrorBadValue, "overlaps",
              Invoker{}(Assign{}, differences, make_ArrayHandleView(source, 0, 3)));
}

} // namespace testing
