#include "Testing.h"

#include <vtkmlike/cont/BoundsCompute.h>
#include <vtkmlike/cont/CastAndCall.h>
#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderRectilinear.h>
#include <vtkmlike/cont/FieldRangeCompute.h>

namespace testing
{
namespace
{

using cont::make_ArrayHandle;
using Explicit = cont::CellSetExplicit<cont::StorageTagBasic, cont::StorageTagBasic, cont::StorageTagBasic>;

constexpr TopologyElementTagPoint Points;
constexpr TopologyElementTagCell Cells;

/// Two squares in a row.
cont::DataSet Strip(Float32 left)
{
  const Float32 x[] = { left, left + 1, left + 3 };
  const Float32 y[] = { 0, 2 };
  return cont::DataSetBuilderRectilinear::Create(3, 2, x, y);
}

} // namespace

TEST_CASE("Filling a cell set fills its copies, and forgets what was derived from the old cells")
{
  cont::CellSetSingleType<> lines;
  const auto copy = lines;
  lines.Fill(3, CELL_SHAPE_LINE, 2, make_ArrayHandle<Int32>({ 0, 1, 1, 2 }));
  CHECK_VALUES(copy.GetConnectivityArray(Points, Cells), { 0, 0, 1, 1 });
  CHECK_VALUES(copy.GetNumIndicesArray(Points, Cells), { 1, 2, 1 });
  CHECK_VALUES(copy.GetOffsetsArray(), { 0, 2, 4 });
  CHECK_VALUES(copy.GetConnectivityArray(), { 0, 1, 1, 2 });
  cont::UnknownCellSet apart;
  apart.DeepCopyFrom(lines);

  CHECK_ERROR(ErrorBadValue, "uses point 9",
              lines.Fill(3, CELL_SHAPE_LINE, 2, make_ArrayHandle<Id>({ 0, 9 })));
  CHECK(copy.GetNumberOfCells() == 2);
  lines.Fill(4, CELL_SHAPE_TRIANGLE, 3, make_ArrayHandle<Int32>({ 3, 0, 2 }));
  CHECK_VALUES(copy.GetOffsetsArray(Points, Cells), { 0, 1, 1, 2, 3 });
  CHECK_VALUES(copy.GetShapesArray(), { CELL_SHAPE_TRIANGLE });
  CHECK_VALUES(copy.GetConnectivityArray(), { 3, 0, 2 });
  CHECK((apart.IsType<cont::CellSetSingleType<>>() && apart.GetNumberOfCells() == 2));
  CHECK_ERROR(ErrorBadType, "cannot be a copy of CellSetSingleType", Explicit().DeepCopy(&lines));
  lines.DeepCopy(apart.GetCellSetBase());
  CHECK_VALUES(copy.GetConnectivityArray(), { 0, 1, 1, 2 });
  apart.DeepCopyFrom(Strip(0).GetCellSet().GetCellSetBase());
  CHECK(apart.IsType<cont::CellSetStructured<2>>());
}

TEST_CASE("Any cells but a whole grid's can be had as explicit ones")
{
  auto grid = Strip(0).GetCellSet().AsCellSet<cont::CellSetStructured<2>>();
  grid.SetGlobalPointDimensions({ 20, 10 });
  grid.SetGlobalPointIndexStart({ 8, 5 });
  grid.SetPointDimensions({ 4, 2 });
  CHECK((grid.GetGlobalCellDimensions() == Id2(19, 9) && grid.GetGlobalPointIndexStart() == Id2(8, 5)));
  CHECK((grid.GetCellShape() == CELL_SHAPE_QUAD && grid.NewInstance()->GetNumberOfPoints() == 0));
  CHECK_ERROR(ErrorBadType, "CellSetStructured<2>", cont::UnknownCellSet(grid).AsCellSet<Explicit>());

  const cont::UnknownCellSet chosen =
    cont::make_CellSetPermutation(cont::ArrayHandleCounting<Id>(2, -2, 2), grid);
  CHECK((chosen.CanConvert<Explicit>() && !chosen.IsType<Explicit>()));
  const auto listed = chosen.AsCellSet<Explicit>();
  CHECK_VALUES(listed.GetConnectivityArray(), { 2, 3, 7, 6, 0, 1, 5, 4 });
  CHECK_VALUES(listed.GetNumIndicesArray(), { 4, 4 });
  Id3 first(0);
  listed.GetIndices(1, first);
  CHECK((first == Id3(0, 1, 5) && listed.GetNumberOfPoints() == 8));

  std::string kinds;
  const auto note = [&](const auto& cells) { kinds += cont::UnknownCellSet(cells).GetCellSetName() + " "; };
  cont::CastAndCall(chosen, note);
  cont::CastAndCall(cont::UnknownCellSet(cont::CellSetSingleType<>()), note);
  CHECK(kinds == "CellSetExplicit CellSetSingleType ");
  CHECK_ERROR(ErrorBadType, "list of kinds",
              chosen.ResetCellSetList<cont::CellSetListStructured>().CastAndCall(note));
}

TEST_CASE("An empty field may be filled later, but not used before")
{
  cont::DataSet data;
  const ArrayHandle<Id> later;
  data.AddPointField("later", later);
  data.CopyStructure(Strip(0));
  CHECK_ERROR(ErrorBadValue, "\"later\" has 0 values", data.CheckSizes());
  later.AllocateAndFill(6, 7);
  data.CheckSizes();
  CHECK_VALUES(data.GetField("later").GetDataAsDefaultFloat().AsArrayHandle<ArrayHandle<Float32>>(),
               List<Float32>(6, 7));
}

TEST_CASE("Partitions give joint bounds and ranges, and print what they hold")
{
  cont::PartitionedDataSet parts(2);
  parts.AppendPartitions({ Strip(0), cont::DataSet(), Strip(-5) });
  parts.begin()->AddCellField("heat", std::vector<Id2>{ { 1, -7 }, { 3, 2 } });
  parts.AddPartitionsField("rank", std::vector<UInt8>{ 4, 5, 6 });
  CHECK((cont::BoundsCompute(parts) == Bounds(-5, 3, 0, 2, 0, 0) &&
         !cont::BoundsCompute(parts, "other").IsNonEmpty()));
  CHECK_VALUES(cont::FieldRangeCompute(parts, "heat"), { Range(1, 3), Range(-7, 2) });
  CHECK((parts.GetPartitionsField("rank").IsPartitionsField() && !parts.HasGlobalField("rank")));

  std::ostringstream text;
  parts.PrintSummary(text);
  cont::UnknownArrayHandle(cont::ArrayHandleIndex(100)).PrintSummary(text);
  for (const std::string part :
       { "Partition 2, CellSetStructured<2>: 2 cells, 6 points\n",
         "Field heat (cells): Vec<Int64, 2>, 2 values [[1,-7] [3,2]]\n",
         "Field rank (partitions): UInt8, 3 values [4 5 6]\n", "Int64, 100 values [0 1 2 ... 97 98 99]\n" })
  {
    CHECK(Excerpt(text.str(), part) == part);
  }
}

TEST_CASE("The builders take coordinates apart, and cells a point at a time")
{
  const std::vector<Float64> x{ 0, 1, 0.5, 3 };
  const std::vector<Float64> y{ 0, 0, 1, 2 };
  const auto sheet = cont::DataSetBuilderCurvilinear::Create(x, y, { 2, 2 });
  CHECK((sheet.GetNumberOfCells() == 1 && cont::BoundsCompute(sheet) == Bounds(0, 3, 0, 2, 0, 0)));
  CHECK(cont::DataSetBuilderCurvilinear::Create(x, "row").GetNumberOfCells() == 3);

  cont::DataSetBuilderExplicitIterative builder;
  CHECK_ERROR(ErrorBadValue, "call AddCell first", builder.AddCellPoint(0));
  builder.AddCell(CELL_SHAPE_LINE);
  builder.AddCellPoint(builder.AddPoint(0, 0));
  builder.AddCellPoint(builder.AddPoint(1, 0));
  CHECK_VALUES(builder.Create().GetCellSet().AsCellSet<Explicit>().GetOffsetsArray(), { 0, 2 });
}

} // namespace testing
