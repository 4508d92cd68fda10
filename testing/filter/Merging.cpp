// Merging partitions into one data set.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/MergePartitionedDataSet.h>
#include <vtkmlike/filter/multi_block/MergeDataSets.h>

#include <algorithm>
#include <iterator>

namespace testing
{

TEST_CASE("Merged partitions have all points, cells and fields, and solids that are the right way out")
{
  cont::PartitionedDataSet parts;
  List<Vec3f_64> points;
  List<double> sizes;
  List<double> values;
  List<double> marks;
  for (const MeshKind kind : AllMeshKinds)
  {
    DataSet part = MakeBox(kind, Id3(3), static_cast<double>(kind));
    const auto own = PointsOf(part);
    const auto cells = static_cast<std::size_t>(part.GetNumberOfCells());
    points.insert(points.end(), own.begin(), own.end());
    std::ranges::transform(MeasuresOf(part), std::back_inserter(sizes),
                           [](double size) { return Abs(size); });
    if (kind == MeshKind::Rectilinear)
    {
      part.AddPointField("f", List<UInt8>(own.size(), 7));
      part.SetGhostCellField("halo", ToArray(List<UInt8>(cells, 1)));
    }
    else if (kind == MeshKind::Mixed)
    {
      part.AddPointField("f", List<float>(own.size(), 0.5F));
      part.SetGhostCellField(ToArray(List<UInt8>(cells, 1)));
      part.SetTime(3);
    }
    values.insert(values.end(), own.size(),
                  kind == MeshKind::Rectilinear ? 7 : (kind == MeshKind::Mixed ? 0.5 : -1));
    marks.insert(marks.end(), cells, part.HasGhostCellField() ? 1 : 0);
    parts.AppendPartition(part);
    parts.AppendPartition(DataSet());
  }
  parts.AddGlobalField("cycle", ToArray<Id>({ 4 }));
  filter::multi_block::MergeDataSets merge;
  merge.SetInvalidValue(-1);
  const cont::PartitionedDataSet merged = merge.Execute(parts);
  REQUIRE((merged.GetNumberOfPartitions() == 1 && merged.HasField("cycle")));
  for (const DataSet& all : { merged.GetPartition(0), cont::MergePartitionedDataSet(parts, -1) })
  {
    CHECK((PointsOf(all) == points && all.GetTime() == 3));
    CHECK(Distance(MeasuresOf(all), sizes) < 1e-14);
    CHECK(NumbersOf(all.GetPointField("f")) == values);
    CHECK(NumbersOf(all.GetGhostCellField()) == marks);
  }
  merge.SetFieldsToPass("none");
  CHECK(!merge.Execute(parts).GetPartition(0).HasField("f"));
  CHECK(cont::MergePartitionedDataSet(cont::PartitionedDataSet()).GetNumberOfPoints() == 0);

  parts.ReplacePartition(1, WithVectors(parts.GetPartition(0), [](const Vec3f_64& p) { return p; }));
  CHECK_ERROR(ErrorBadValue, "the field \"f\" holds", cont::MergePartitionedDataSet(parts));
  parts.ReplacePartition(1, cont::DataSetBuilderUniform::Create(Id3(2), Vec3f(0), Vec3f(1), "places"));
  CHECK_ERROR(ErrorBadValue, "the coordinates \"places\"", cont::MergePartitionedDataSet(parts));
}

} // namespace testing
