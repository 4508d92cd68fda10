// The operations that keep some points or cells as they are, or join data sets.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/filter/contour/SliceMultiple.h>
#include <vtkmlike/filter/entity_extraction/ExtractGeometry.h>
#include <vtkmlike/filter/entity_extraction/ExtractPoints.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/entity_extraction/Mask.h>
#include <vtkmlike/filter/entity_extraction/MaskPoints.h>
#include <vtkmlike/filter/entity_extraction/ThresholdPoints.h>
#include <vtkmlike/filter/geometry_refinement/ConvertToPointCloud.h>
#include <vtkmlike/filter/mesh_info/GhostCellClassify.h>
#include <vtkmlike/filter/multi_block/MergeDataSets.h>

namespace vtkmlike::operations
{
namespace
{

namespace extraction = filter::entity_extraction;

void RunSliceOrthogonal(Work& work, const Arguments& given)
{
  const Vec3f_64 origin = given.Has("origin") ? given.GetVector("origin") : work.Data->GetBounds().Center();
  filter::contour::SliceMultiple slices;
  for (const Vec3f_64& normal : { Vec3f_64(1, 0, 0), Vec3f_64(0, 1, 0), Vec3f_64(0, 0, 1) })
  {
    slices.AddImplicitFunction(Plane(origin, normal));
  }
  slices.SetGenerateNormals(false);
  slices.SetGenerateScalars(false);
  work.Extract(slices);
}

void RunExtractSubset(Work& work, const Arguments& given)
{
  extraction::ExtractStructured extract;
  if (const std::vector<Float64> ends = given.GetReals("voi"); !ends.empty())
  {
    RequireUsage(std::ranges::all_of(ends, [](Float64 end) { return end == Floor(end); }),
                 given.Spell("voi") + " needs whole numbers.");
    extract.SetVOI(Id3(Vec3f_64(ends[0], ends[2], ends[4])), Id3(Vec3f_64(ends[1], ends[3], ends[5])) + 1);
  }
  extract.SetSampleRate(GetCounts(given, "rate"));
  extract.SetIncludeBoundary(given.GetFlag("boundary"));
  work.Apply(extract);
}

Options SideOptions()
{
  return RegionOptions() + Options{ Option("invert", Kind::Flag, "Keep the other side") };
}

template <typename Extraction>
void SetRegion(Work& work, const Arguments& given, Extraction& extract)
{
  extract.SetImplicitFunction(MakeShape(work, given));
  extract.SetExtractInside(KeepsNegativeSide(given));
}

void RunCellsWithin(Work& work, const Arguments& given)
{
  extraction::ExtractGeometry extract;
  SetRegion(work, given, extract);
  extract.SetExtractBoundaryCells(given.GetText("crossed") == "keep");
  extract.SetExtractOnlyBoundaryCells(given.GetText("crossed") == "only");
  work.Extract(extract);
  work.DropUnusedPoints();
}

void RunPointsWithin(Work& work, const Arguments& given)
{
  extraction::ExtractPoints extract;
  SetRegion(work, given, extract);
  extract.SetCompactPoints(true);
  work.Apply(extract);
}

void RunThresholdPoints(Work& work, const Arguments& given)
{
  extraction::ThresholdPoints threshold;
  work.Activate(threshold, Need::PointScalars);
  threshold.SetThresholdBetween(GetLowerLimit(given), GetUpperLimit(given));
  threshold.SetCompactPoints(true);
  work.Apply(threshold);
}

template <typename Masking>
void RunMask(Work& work, const Arguments& given)
{
  Masking mask;
  mask.SetStride(given.GetInteger("stride"));
  mask.SetCompactPoints(true);
  work.Apply(mask);
}

void RunPointCloud(Work& work, const Arguments&)
{
  filter::geometry_refinement::ConvertToPointCloud convert;
  work.Apply(convert);
}

void RunRemoveGhosts(Work& work, const Arguments&)
{
  extraction::GhostCellRemove remove;
  remove.SetRemoveGhostField(true);
  work.Extract(remove);
}

void RunMerge(Work& work, const Arguments& given)
{
  // Coordinates are matched by name, as fields are.
  cont::DataSet other = given.GetDataSet("other");
  const cont::CoordinateSystem points = other.GetCoordinateSystem();
  other.RemoveField(points.GetName(), Association::Points);
  other.AddCoordinateSystem(work.GetPiece().GetCoordinateSystemName(), points.GetData());
  const cont::PartitionedDataSet both(std::vector{ work.GetPiece(), other });
  work.Data = std::make_shared<Subject>(filter::multi_block::MergeDataSets().Execute(both).GetPartition(0));
}

} // namespace

void DescribeSelections(Table& table)
{
  const Options stride{
    Option("stride", Kind::Integer, "The step n between the indices that are kept").Within(1, 1e15).Required()
  };
  table.push_back({ .Name = "slice-orthogonal",
                    .Summary = "Cut a mesh by three planes across the axes",
                    .Accepts = { Option("origin", Kind::Point,
                                        "The point where the planes meet (default: the data's centre)") },
                    .Gives = Output::Surface,
                    .Run = RunSliceOrthogonal });
  table.push_back(
    { .Name = "extract-subset",
      .Summary = "Take a box of a grid, perhaps with only every nth point",
      .Accepts = { Option("voi", Kind::Box, "The first and the last index along each axis (default: all)")
                     .Within(0, 1e15),
                   Option("rate", Kind::Numbers, "The step n, along all axes or along each")
                     .Within(1, 1e15)
                     .Or("1"),
                   Option("boundary", Kind::Flag, "Take the last points even if the rate steps over them") },
      .Run = RunExtractSubset });
  table.push_back(
    { .Name = "cells-within",
      .Summary = "Keep the whole cells in a sphere or a box, or on one side of a plane",
      .Accepts = SideOptions() +
        Options{ Option("crossed", Kind::Word, "What to do with the cells that the boundary crosses")
                   .Among({ "drop", "keep", "only" })
                   .Or("drop") },
      .Run = RunCellsWithin });
  table.push_back({ .Name = "points-within",
                    .Summary = "Make a vertex of each point in a sphere or a box, or on one side of a plane",
                    .Accepts = SideOptions(),
                    .Run = RunPointsWithin });
  table.push_back({ .Name = "threshold-points",
                    .Summary = "Make a vertex of each point whose value is in a range",
                    .Accepts = FieldOptions(Need::PointScalars) + LimitOptions(),
                    .Verify = [](const Arguments& given) { VerifyLimits("threshold_points", given); },
                    .Run = RunThresholdPoints });
  table.push_back({ .Name = "mask-cells",
                    .Summary = "Keep every nth cell",
                    .Accepts = stride,
                    .Run = RunMask<extraction::Mask> });
  table.push_back({ .Name = "mask-points",
                    .Summary = "Make a vertex of every nth point",
                    .Accepts = stride,
                    .Run = RunMask<extraction::MaskPoints> });
  table.push_back({ .Name = "point-cloud", .Summary = "Make a vertex of each point", .Run = RunPointCloud });
  table.push_back({ .Name = "mark-ghost-cells",
                    .Summary = "Mark the outer layer of a grid's cells as duplicates of another piece's",
                    .Gives = Output::SameCells,
                    .Run = ExtractBy<filter::mesh_info::GhostCellClassify> });
  table.push_back({ .Name = "remove-ghost-cells",
                    .Summary = "Drop the cells that are hidden, or are duplicates of another piece's",
                    .Run = RunRemoveGhosts });
  table.push_back(
    { .Name = "merge",
      .Summary = "Join two data sets without welding them. Where a field is missing it is NaN, or 0",
      .Accepts = { Option("other", Kind::DataSet, "The data set whose points and cells come second")
                     .Required() },
      .NeedsWhole = true,
      .Run = RunMerge });
}

} // namespace vtkmlike::operations
