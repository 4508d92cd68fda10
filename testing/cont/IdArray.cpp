// Ids of 32 and 64 bits, alone and in cell sets.
#include "Meshes.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleCast.h>
#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>

#include <algorithm>

namespace testing
{

namespace
{

using cont::IdArray;

IdArray ToIdArray(const List<Id>& ids, bool isNarrow)
{
  if (isNarrow)
  {
    return ToDevice(Tabulate(ids.Size(), [&](Id index) { return static_cast<Int32>(ids[index]); }));
  }
  return ToDevice(ids);
}

cont::CellSetExplicit<> MakePolyLines(Id points, const IdArray& ids, const IdArray& offsets)
{
  const auto shape = [](Id) { return UInt8{ CELL_SHAPE_POLY_LINE }; };
  cont::CellSetExplicit<> cells;
  cells.Fill(points, ToDevice(Tabulate(offsets.GetNumberOfValues() - 1, shape)), ids, offsets);
  return cells;
}

/// Each point's cells, which are worked out on the device under test.
List<List<Id>> LinksOf(const cont::CellSet& cells)
{
  cont::Token token;
  cells.PrepareForInput(Device(), TopologyElementTagPoint{}, TopologyElementTagCell{}, token);
  const auto links = cells.PrepareForInput(cont::DeviceAdapterTagSerial{}, TopologyElementTagPoint{},
                                           TopologyElementTagCell{}, token);
  return Tabulate(links.GetNumberOfElements(),
                  [&](Id point)
                  {
                    const auto users = links.GetIndices(point);
                    return Tabulate(links.GetNumberOfIndices(point),
                                    [&](Id i) -> Id { return users[static_cast<IdComponent>(i)]; });
                  });
}

} // namespace

TEST_CASE("An IdArray has 32 bits where they are enough, and refuses an id that does not fit")
{
  constexpr Id largest = 0x7FFFFFFF;
  const IdArray narrow = IdArray::UpTo(largest);
  const IdArray wide = IdArray::UpTo(largest + 1);
  CHECK(narrow.IsNarrow());
  CHECK(!wide.IsNarrow());
  narrow.AllocateAndFill(2, largest);
  narrow.AllocateAndFill(3, -1, CopyFlag::On);
  wide.AllocateAndFill(2, largest + 1);
  CHECK_VALUES(narrow, { largest, largest, -1 });
  CHECK_VALUES(narrow.AsWide(), { largest, largest, -1 });
  CHECK_VALUES(wide, { largest + 1, largest + 1 });
  CHECK_ERROR(ErrorBadValue, "does not fit", narrow.Fill(largest + 1));
}

TEST_CASE("An IdArray of either width serves as any array of Id")
{
  const bool isNarrow = GENERATE(true, false);
  Random random(1);
  List<Id> values = Tabulate(GENERATE(0, 1, 1000), [&](Id) { return random.Below(2000) - 1000; });
  const IdArray ids = ToIdArray(values, isNarrow);

  IdArray copy;
  copy.DeepCopyFrom(ids);
  CHECK(copy.IsNarrow() == isNarrow);
  copy.Fill(0);
  CHECK_VALUES(ids, values);
  cont::Algorithm::Copy(ToDevice(values), copy);
  CHECK_VALUES(copy, values);

  const ArrayHandle<Id> plain;
  cont::ArrayCopy(cont::UnknownArrayHandle(ids), plain);
  CHECK_VALUES(plain, values);
  CHECK_VALUES(cont::UnknownArrayHandle(ids).ExtractComponent<Id>(0), values);
  const Id half = values.Size() / 2;
  cont::ArrayCopy(cont::UnknownArrayHandle(cont::make_ArrayHandleView(ids, half, half)), plain);
  CHECK_VALUES(plain, Tabulate(half, [&](Id index) { return values[half + index]; }));

  cont::Algorithm::Sort(ids);
  std::sort(values.begin(), values.end());
  CHECK_VALUES(ids, values);
}

TEST_CASE("Ids and offsets of any width give the same cells, links and 64-bit arrays")
{
  const bool areIdsNarrow = GENERATE(true, false);
  const bool areOffsetsNarrow = GENERATE(true, false);
  constexpr Id points = 300;
  Random random(2);
  List<List<Id>> expected;
  List<List<Id>> links(points);
  List<Id> ids;
  List<Id> offsets{ 0 };
  for (Id cell = 0; cell < 500; ++cell)
  {
    const Id first = random.Below(points);
    expected.push_back(Tabulate(2 + random.Below(6), [&](Id i) { return (first + 7 * i) % points; }));
    for (const Id point : expected.back())
    {
      ids.push_back(point);
      links[point].push_back(cell);
    }
    offsets.push_back(ids.Size());
  }

  const auto cells =
    MakePolyLines(points, ToIdArray(ids, areIdsNarrow), ToIdArray(offsets, areOffsetsNarrow));
  CHECK(cells.GetConnectivityIds().IsNarrow() == areIdsNarrow);
  CHECK(cells.GetOffsetIds().IsNarrow() == areOffsetsNarrow);
  for (int pass = 0; pass < 2; ++pass)
  {
    CHECK(CellsOf(cells) == expected);
    CHECK(LinksOf(cells) == links);
    CHECK_VALUES(cells.GetConnectivityArray(), ids);
    CHECK_VALUES(cells.GetOffsetsArray(), offsets);
    cells.ReleaseResourcesExecution();
  }
  const auto chosen = cont::make_CellSetPermutation(ToDevice<Id>({ 499, 3 }), cells);
  CHECK(CellsOf(chosen) == List<List<Id>>{ expected[499], expected[3] });
}

TEST_CASE("Wrong cells give the same errors in either width")
{
  const bool isNarrow = GENERATE(true, false);
  const auto fill = [&](const List<Id>& ids, const List<Id>& offsets)
  { MakePolyLines(3, ToIdArray(ids, isNarrow), ToIdArray(offsets, isNarrow)); };
  CHECK_ERROR(ErrorBadValue, "Cell 1 uses point 3, but there are 3", fill({ 0, 1, 2, 3 }, { 0, 2, 4 }));
  CHECK_ERROR(ErrorBadValue, "Cell 0 uses point -1,", fill({ 0, -1, 2, 1 }, { 0, 2, 4 }));
  CHECK_ERROR(ErrorBadValue, "Cell 1 has the ids from 2 up to 5,", fill({ 0, 1, 2, 1 }, { 0, 2, 5 }));
  CHECK_ERROR(ErrorBadValue, "Cell 0 has the ids from -2 up to 2,", fill({ 0, 1, 2, 1 }, { -2, 2, 4 }));
  CHECK_ERROR(ErrorBadValue, "use the ids from 0 up to 2, but there are 4", fill({ 0, 1, 2, 1 }, { 0, 2 }));
}

TEST_CASE("Borrowed 32-bit connectivity is not copied, and a new fill drops the 64-bit copy")
{
  const std::vector<Int32> ids{ 0, 1, 2, 2, 1, 3 };
  const auto borrowed = cont::make_ArrayHandle(ids, CopyFlag::Off);
  const auto points = ToArray(std::vector<Vec3f>(4, Vec3f(0)));
  const auto isBorrowed = [&](const cont::DataSet& mesh)
  { return mesh.GetCellSet().GetData().Connectivity.ReadPortal().GetPointer().As<Int32>() == ids.data(); };
  using Builder = cont::DataSetBuilderExplicit;
  CHECK(isBorrowed(Builder::Create(points, CellShapeTagTriangle{}, 3, borrowed)));
  CHECK(
    isBorrowed(Builder::Create(points, CellShapeTagTriangle{}, 3, cont::make_ArrayHandleCast<Id>(borrowed))));
  CHECK(isBorrowed(Builder::Create(points, ToArray<UInt8>({ CELL_SHAPE_TRIANGLE, CELL_SHAPE_TRIANGLE }),
                                   ToArray<IdComponent>({ 3, 3 }), borrowed)));

  cont::CellSetSingleType<> cells;
  cells.Fill(4, CELL_SHAPE_TRIANGLE, 3, borrowed);
  CHECK_VALUES(cells.GetConnectivityArray(), { 0, 1, 2, 2, 1, 3 });
  cells.Fill(4, CELL_SHAPE_LINE, 2, ToArray<Int32>({ 3, 0 }));
  CHECK_VALUES(cells.GetConnectivityArray(), { 3, 0 });
}

} // namespace testing
