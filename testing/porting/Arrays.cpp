#include "Testing.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayCopyDevice.h>
#include <vtkmlike/cont/ArrayGetValues.h>
#include <vtkmlike/cont/ArrayHandleBitField.h>
#include <vtkmlike/cont/ArrayHandleDecorator.h>
#include <vtkmlike/cont/ArrayHandleSwizzle.h>
#include <vtkmlike/cont/ArrayRangeCompute.h>
#include <vtkmlike/cont/ArraySetValues.h>
#include <vtkmlike/cont/CastAndCall.h>
#include <vtkmlike/cont/ConvertNumComponentsToOffsets.h>

namespace testing
{
namespace
{

using cont::make_ArrayHandle;
using cont::UnknownArrayHandle;

/// Every other value of an array, less that of a computed one.
struct EveryOther
{
  template <typename Portal, typename Computed>
  struct Access
  {
    Portal Values;
    Computed Less;

    VTKMLIKE_EXEC Id operator()(Id i) const { return Values.Get(2 * i) - Less.Get(i); }
    VTKMLIKE_EXEC void operator()(Id i, Id value) const { Values.Set(2 * i, value + Less.Get(i)); }
  };

  template <typename Portal, typename Computed>
  Access<Portal, Computed> CreateFunctor(Portal values, Computed less) const
  {
    return { values, less };
  }
  template <typename Portal, typename Computed>
  Access<Portal, Computed> CreateInverseFunctor(Portal values, Computed less) const
  {
    return { values, less };
  }

  template <typename Computed>
  void AllocateSourceArrays(
    Id count, CopyFlag preserve, cont::Token&, ArrayHandle<Id>& values, Computed&) const
  {
    values.AllocateAndFill(2 * count, -1, preserve);
  }
};

struct IsThird
{
  VTKMLIKE_EXEC bool operator()(Id i) const { return i % 3 == 0; }
};

} // namespace

TEST_CASE("A decorator reads, writes and resizes its sources")
{
  const ArrayHandle<Id> values;
  const auto decorated = cont::make_ArrayHandleDecorator(0, EveryOther{}, values, cont::ArrayHandleIndex(9));
  cont::ArrayCopyDevice(make_ArrayHandle<Id>({ 10, 20, 30 }), decorated);
  CHECK_VALUES(values, { 10, -1, 21, -1, 32, -1 });
  cont::ArrayCopy(decorated, values);
  CHECK_VALUES(values, { 10, 20, 30 });
}

TEST_CASE("A swizzle picks components, and a bit field serves as an array of bool")
{
  const auto triples = make_ArrayHandle<Id3>({ { 1, 2, 3 }, { 4, 5, 6 } });
  const ArrayHandle<Id2> pairs;
  cont::ArrayCopy(cont::make_ArrayHandleSwizzle(triples, 2, 0), pairs);
  CHECK_VALUES(pairs, { { 3, 1 }, { 6, 4 } });
  cont::ArrayCopy(pairs, cont::make_ArrayHandleSwizzle(triples, 1, 2));
  CHECK_VALUES(triples, { { 0, 3, 1 }, { 0, 6, 4 } });
  CHECK_ERROR(ErrorBadValue, "no component 3", cont::make_ArrayHandleSwizzle(triples, 0, 3));

  const cont::BitField bits;
  const auto bools = cont::make_ArrayHandleBitField(bits);
  cont::ArrayCopy(cont::make_ArrayHandleImplicit(IsThird{}, 100000), bools);
  CHECK((bits.GetNumberOfBits() == 100000 && cont::Algorithm::CountSetBits(bits) == 33334));
  bools.Fill(true, 1, 3);
  CHECK((bits.IsOnHost() && bools.ReadPortal().Get(2) && !bools.ReadPortal().Get(4)));
}

TEST_CASE("Vecs of a length that is known at run time share memory with ordinary ones")
{
  const auto triples = make_ArrayHandle<Id3>({ { 1, 2, 3 }, { 4, 5, 6 } });
  const auto grouped = cont::make_ArrayHandleRuntimeVec(triples);
  CHECK((grouped.GetNumberOfComponents() == 3 && grouped.AsArrayHandleBasic<ArrayHandle<Id3>>() == triples));
  CHECK_ERROR(ErrorBadType, "but 2 were", grouped.AsArrayHandleBasic<ArrayHandle<Id2>>());
  CHECK(UnknownArrayHandle(grouped).AsArrayHandle<ArrayHandle<Id3>>() == triples);
  CHECK(UnknownArrayHandle(triples).AsArrayHandle<cont::ArrayHandleRuntimeVec<Id>>() == grouped);
  const cont::ArrayHandleRuntimeVec<Float32> floats(3);
  cont::ArrayCopy(grouped, floats);
  CHECK_VALUES(floats.GetComponentsArray(), { 1, 2, 3, 4, 5, 6 });
  CHECK_ERROR(ErrorBadValue, "groups of 4",
              cont::make_ArrayHandleRuntimeVec(4, std::vector<Id>(6), CopyFlag::On));
  CHECK((triples != floats && triples.GetNumberOfComponentsFlat() == 3));
}

TEST_CASE("An unknown array is cast to a listed type, or to floats, or is refused")
{
  const auto soa = cont::make_ArrayHandleSOA<Vec3f>({ { 1, 2 }, { 3, 4 }, { 5, 6 } });
  const cont::ArrayHandleUniformPointCoordinates uniform(Id3(2, 3, 4), 1, 2);
  CHECK((uniform.ReadPortal().Get(Id3(1, 2, 3)) == Vec3f(3, 5, 7) &&
         uniform.ReadPortal().GetRange3() == Id3(2, 3, 4)));
  std::string seen;
  const auto note = [&](const auto& array, const char* after)
  {
    std::ostringstream text;
    text << array.ReadPortal().Get(1)
         << (UnknownArrayHandle(array).template IsStorageType<cont::StorageTagBasic>() ? "" : "*") << after;
    seen += text.str();
  };
  cont::CastAndCall(UnknownArrayHandle(soa), note, " ");
  cont::CastAndCall(cont::make_FieldPoint("", uniform), note, " ");
  const UnknownArrayHandle shorts = make_ArrayHandle<Int16>({ 8, 9 });
  CHECK_ERROR(ErrorBadType, "ArrayHandle<Int16, vtkmlike::cont::StorageTagBasic>",
              cont::CastAndCall(shorts, note, " "));
  shorts.ResetTypes<TypeListField, cont::StorageListBasic>().CastAndCallWithFloatFallback(note, " ");
  cont::CastAndCall(cont::CoordinateSystem("", make_ArrayHandle<Id3>({ 0, 7 })), note, ".");
  cont::CastAndCall(UnknownArrayHandle(cont::ArrayHandleUniformPointCoordinatesOf<Float64>(Id3(2), 1, 4)),
                    note, "");
  CHECK(seen == "[2,4,6]* [3,1,1]* 9 [7,7,7].[5,1,1]");

  const UnknownArrayHandle unknown = soa;
  CHECK((unknown.NewInstance().IsType<cont::ArrayHandleSOA<Vec3f>>() &&
         unknown.NewInstance().GetNumberOfValues() == 0));
  CHECK_VALUES(unknown.ExtractArrayFromComponents<Float32>().GetComponentsArray(), { 1, 3, 5, 2, 4, 6 });
  CHECK_ERROR(ErrorBadType, "is not stored", unknown.ExtractArrayWithValueType<Vec3f>(CopyFlag::Off));
  UnknownArrayHandle shared;
  UnknownArrayHandle copied = ArrayHandle<Vec3f_64>();
  shared.CopyShallowIfPossible(unknown);
  copied.CopyShallowIfPossible(unknown);
  shared.ReleaseResources();
  CHECK(soa.GetNumberOfValues() == 0);
  CHECK_VALUES(copied.AsArrayHandle<ArrayHandle<Vec3f_64>>(), { { 1, 3, 5 }, { 2, 4, 6 } });
}

TEST_CASE("An unknown array is shared with a destination of its type, and copied to any other")
{
  const auto pairs = make_ArrayHandle<Vec2f>({ { 1, 2 }, { 3, 4 } });
  cont::ArrayHandleRuntimeVec<Float32> shared;
  cont::ArrayHandleRuntimeVec<Id> cast;
  cont::ArrayHandleSOA<Vec2f> split;
  cont::ArrayHandleSOA<Vec2f> again;
  const ArrayHandle<Vec2f> fixed;
  const UnknownArrayHandle holder = fixed;
  cont::ArrayCopyShallowIfPossible(pairs, shared);
  cont::ArrayCopyShallowIfPossible(pairs, cast);
  cont::ArrayCopyShallowIfPossible(pairs, split);
  cont::ArrayCopyShallowIfPossible(split, again);
  holder.CopyShallowIfPossible(pairs);
  pairs.WritePortal().Set(0, { 8, 9 });
  CHECK((shared.GetNumberOfComponents() == 2 && cast.GetNumberOfComponents() == 2 && again == split));
  CHECK_VALUES(shared.GetComponentsArray(), { 8, 9, 3, 4 });
  CHECK_VALUES(cast.GetComponentsArray(), { 1, 2, 3, 4 });
  CHECK_VALUES(split, { { 1, 2 }, { 3, 4 } });
  CHECK_VALUES(fixed, { { 1, 2 }, { 3, 4 } });
}

TEST_CASE("A few values are set and read without moving the array")
{
  const auto array = ToDevice(std::vector<Id>(100000, 1));
  const Traffic traffic;
  cont::ArraySetValues({ 7, 3, 99999 }, { 70, 30, 90 }, array);
  cont::ArraySetValue(4, 40, array);
  CHECK_ERROR(ErrorBadValue, "index 100000 is outside", cont::ArraySetValues({ 5, 100000 }, { 0, 0 }, array));
  CHECK_ERROR(ErrorBadValue, "2 indices, but 1 values",
              cont::ArraySetValues({ 5, 6 }, make_ArrayHandle<Id>({ 0 }), array));
  const Id indices[] = { 3, 4, 5, 7, 99999 };
  CHECK(cont::ArrayGetValues(indices, 5, array) == std::vector<Id>{ 30, 40, 1, 70, 90 });
  CHECK(traffic.Downloaded() < 1000);

  Id total = 0;
  CHECK_VALUES(cont::ConvertNumComponentsToOffsets(make_ArrayHandle<IdComponent>({ 3, 0, 4 }), total),
               { 0, 3, 3, 7 });
  CHECK(total == 7);
}

TEST_CASE("A mask leaves values out of ranges")
{
  const UnknownArrayHandle values =
    make_ArrayHandle<Vec2f>({ { 3, -4 }, { 100, 100 }, { 0, Infinity32() }, { -5, 12 } });
  const auto mask = make_ArrayHandle<UInt8>({ 1, 0, 2, 1 });
  CHECK_VALUES(cont::ArrayRangeCompute(values, mask, true), { Range(-5, 3), Range(-4, 12) });
  CHECK_VALUES(cont::ArrayRangeCompute(values), { Range(-5, 100), Range(-4, Infinity64()) });
  CHECK(cont::ArrayRangeComputeMagnitude(values, mask, true) == Range(5, 13));
  CHECK(!cont::ArrayRangeComputeMagnitude(values, make_ArrayHandle<UInt8>({ 0, 0, 0, 0 })).IsNonEmpty());
  CHECK_ERROR(ErrorBadValue, "the mask", cont::ArrayRangeCompute(values, make_ArrayHandle<UInt8>({ 1 })));
}

} // namespace testing
