// The filters that pick, part, thicken, coarsen and merge cells.
#include "Table.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/filter/contour/SliceMultiple.h>
#include <vtkmlike/filter/entity_extraction/ExtractGeometry.h>
#include <vtkmlike/filter/entity_extraction/ExtractPoints.h>
#include <vtkmlike/filter/entity_extraction/Mask.h>
#include <vtkmlike/filter/entity_extraction/MaskPoints.h>
#include <vtkmlike/filter/entity_extraction/ThresholdPoints.h>
#include <vtkmlike/filter/geometry_refinement/ConvertToPointCloud.h>
#include <vtkmlike/filter/geometry_refinement/Shrink.h>
#include <vtkmlike/filter/geometry_refinement/SplitSharpEdges.h>
#include <vtkmlike/filter/geometry_refinement/Tube.h>
#include <vtkmlike/filter/geometry_refinement/VertexClustering.h>
#include <vtkmlike/filter/multi_block/MergeDataSets.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

namespace benchmarking
{

namespace
{

using namespace vtkmlike::filter;

constexpr float BallRadius = 10;
constexpr double BallVolume = 4.18879 * BallRadius * BallRadius * BallRadius;

template <typename Filter>
void SetBall(Filter& filter)
{
  filter.SetImplicitFunction(vtkmlike::Sphere(Vec3f_32(static_cast<float>(Width / 2)), BallRadius));
}

bool IsInBall(const Vec3f_64& place)
{
  return vtkmlike::Magnitude(place - Vec3f_64(Width / 2)) <= BallRadius + 1e-3;
}

/// Whether it has about this share as many cells as the input has points, all in allowed places.
auto Keeps(double share, const std::function<bool(const Vec3f_64&)>& isAllowed)
{
  return [=](const Outcome& o)
  {
    const double kept =
      static_cast<double>(o.Output.GetNumberOfCells()) / static_cast<double>(o.Input.GetNumberOfPoints());
    return std::abs(kept / share - 1) < 0.04 && HasField(o) &&
      HoldsAt(o.Output, true, [&](Id, const Vec3f_64& place) { return isAllowed(place); });
  };
}

void AddSelections()
{
  using namespace entity_extraction;
  const auto add = [](const char* name, Content content, int read, const auto& run, const auto& isCorrect) {
    AddRow(Grid(), { name, OneType, content, read, run, isCorrect });
  };
  const auto stride = [](auto& filter)
  {
    Id step = 8;
    filter.SetStride(step);
  };
  add("extract_geometry", Content::AtCells, ReadsAll, Make<ExtractGeometry>(SetBall),
      Keeps(0.97 * BallVolume / Volume, IsInBall));
  add("extract_points", Content::AtPoints, ReadsPoints, Make<ExtractPoints>(SetBall),
      Keeps(BallVolume / Volume, IsInBall));
  add("mask", Content::AtCells, ReadsAll, Make<Mask>(stride), Keeps(0.125, Anywhere));
  add("mask_points", Content::AtPoints, ReadsAll, Make<MaskPoints>(stride), Keeps(0.125, Anywhere));
  add("point_cloud", Content::AtPoints, 0, Make<geometry_refinement::ConvertToPointCloud>(),
      Keeps(1, Anywhere));
  AddRow(Grid(),
         { "threshold_points", Scalars, Content::AtPoints, ReadsFields,
           Make<ThresholdPoints>([](auto& f) { f.SetThresholdAbove(Level); }),
           Keeps(0.403, [](const Vec3f_64& place) { return GyroidAt(place) > Level - 1; }) });
}

void AddNormals(DataSet& surface)
{
  vector_analysis::SurfaceNormals filter;
  filter.SetGenerateCellNormals(true);
  filter.SetGeneratePointNormals(false);
  filter.SetCellNormalsName("facing");
  surface.AddField(filter.Execute(surface).GetField("facing"));
}

DataSet MergeWithItself(const DataSet& input)
{
  return multi_block::MergeDataSets()
    .Execute(cont::PartitionedDataSet(std::vector<DataSet>{ input, input }))
    .GetPartition(0);
}

void AddRemeshing()
{
  using namespace geometry_refinement;
  const auto covers = [](double measure)
  { return [measure](const Outcome& o) { return Covers(o, measure, Anywhere); }; };
  AddRow(Tetrahedra(),
         { "shrink", OneType, Content::AtPoints, ReadsAll,
           Make<Shrink>([](auto& f) { f.SetShrinkFactor(0.5F); }), covers(Volume / 8) });
  AddRow(Tetrahedra(),
         { "merge", OneType, Content::AtPoints, ReadsAll, MergeWithItself, covers(2 * Volume) });
  AddRow(Surface(),
         { "split_sharp_edges", OneType, Content::AtPoints, ReadsAll,
           Make<SplitSharpEdges>(
             [](auto& f)
             {
               f.SetActiveField("facing");
               f.SetFeatureAngle(5);
             }),
           [](const Outcome& o)
           {
             return o.Output.GetNumberOfPoints() > o.Input.GetNumberOfPoints() && HasField(o) &&
               Covers(o, LevelArea, Anywhere);
           } },
         AddNormals);
  AddRow(Surface(),
         { "vertex_clustering", OneType, Content::AtPoints, ReadsAll,
           Make<VertexClustering>([](auto& f) { f.SetNumberOfDivisions(Id3(128)); }), [](const Outcome& o) {
             return 3 * o.Output.GetNumberOfCells() < o.Input.GetNumberOfCells() &&
               Covers(o, LevelArea, Anywhere);
           } });
  AddRow(Curves(),
         { "tube", OneType, Content::AtPoints, ReadsAll,
           Make<Tube>(
             [](auto& f)
             {
               f.SetRadius(0.001F);
               f.SetNumberOfSides(6);
               f.SetCapping(false);
             }),
           [](const Outcome& o)
           { return o.Output.GetNumberOfCells() == 12 * Seeds * Steps && HasField(o); } });
  AddRow(Grid(),
         { "slice_multiple", OneType, Content::AtPoints, ReadsAll,
           Make<contour::SliceMultiple>(
             [](auto& f)
             {
               f.AddImplicitFunction(vtkmlike::Plane(Vec3f_32(9), Vec3f_32(1, 0, 0)));
               f.AddImplicitFunction(vtkmlike::Plane(Vec3f_32(9), Vec3f_32(0, 0, 1)));
             }),
           covers(2 * Width * Width) });
}

const bool AreMeshesAdded = (AddSelections(), AddRemeshing(), true);

} // namespace

} // namespace benchmarking
