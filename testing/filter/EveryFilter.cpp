#include "EveryFilter.h"

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>
#include <vtkmlike/filter/connected_components/ImageConnectivity.h>
#include <vtkmlike/filter/connected_components/KeepComponents.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/contour/SliceMultiple.h>
#include <vtkmlike/filter/contour/SurfaceNets.h>
#include <vtkmlike/filter/density_estimate/Entropy.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/NDHistogram.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityCloudInCell.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityNearestGridPoint.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/ExtractGeometry.h>
#include <vtkmlike/filter/entity_extraction/ExtractPoints.h>
#include <vtkmlike/filter/entity_extraction/Mask.h>
#include <vtkmlike/filter/entity_extraction/MaskPoints.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/entity_extraction/ThresholdPoints.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/field_transform/Calculator.h>
#include <vtkmlike/filter/field_transform/CompositeVectors.h>
#include <vtkmlike/filter/field_transform/CylindricalCoordinateTransform.h>
#include <vtkmlike/filter/field_transform/FieldToColors.h>
#include <vtkmlike/filter/field_transform/GenerateIds.h>
#include <vtkmlike/filter/field_transform/LogValues.h>
#include <vtkmlike/filter/field_transform/PointElevation.h>
#include <vtkmlike/filter/field_transform/PointTransform.h>
#include <vtkmlike/filter/field_transform/SphericalCoordinateTransform.h>
#include <vtkmlike/filter/field_transform/Warp.h>
#include <vtkmlike/filter/flow/LagrangianStructures.h>
#include <vtkmlike/filter/flow/PathParticle.h>
#include <vtkmlike/filter/flow/Pathline.h>
#include <vtkmlike/filter/flow/SeriesPathline.h>
#include <vtkmlike/filter/flow/StreamSurface.h>
#include <vtkmlike/filter/geometry_refinement/ConvertToPointCloud.h>
#include <vtkmlike/filter/geometry_refinement/Decimate.h>
#include <vtkmlike/filter/geometry_refinement/Shrink.h>
#include <vtkmlike/filter/geometry_refinement/Smooth.h>
#include <vtkmlike/filter/geometry_refinement/SplitSharpEdges.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/geometry_refinement/Tube.h>
#include <vtkmlike/filter/geometry_refinement/VertexClustering.h>
#include <vtkmlike/filter/image_processing/GaussianSmooth.h>
#include <vtkmlike/filter/image_processing/ImageDifference.h>
#include <vtkmlike/filter/image_processing/ImageMedian.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/mesh_info/Flux.h>
#include <vtkmlike/filter/mesh_info/GhostCellClassify.h>
#include <vtkmlike/filter/mesh_info/IntegrateAttributes.h>
#include <vtkmlike/filter/mesh_info/MeshQuality.h>
#include <vtkmlike/filter/multi_block/MergeDataSets.h>
#include <vtkmlike/filter/vector_analysis/CrossProduct.h>
#include <vtkmlike/filter/vector_analysis/DotProduct.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

namespace testing
{

namespace
{

/// A volume has no flat cells, so it takes the outer faces first.
template <typename Flat>
class OfSkin : public filter::Filter
{
public:
  Flat Second;

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    return Second.Execute(filter::entity_extraction::ExternalFaces().Execute(input));
  }
};

/// The integrals without their vertex, which even empty input gives.
class IntegralsAsFigures : public filter::Filter
{
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    const cont::DataSet vertex = filter::mesh_info::IntegrateAttributes().Execute(input);
    cont::DataSet figures;
    for (IdComponent index = 0; index < vertex.GetNumberOfFields(); ++index)
    {
      const cont::Field& field = vertex.GetField(index);
      figures.AddField(field.GetName(), Association::WholeDataSet, field.GetData());
    }
    return figures;
  }
};

class MergeWithItself : public filter::Filter
{
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    cont::PartitionedDataSet parts(input);
    cont::DataSet poorer = input;
    poorer.RemoveField("f", Association::Points);
    parts.AppendPartition(poorer);
    return filter::multi_block::MergeDataSets{}.Execute(parts).GetPartition(0);
  }
};

template <typename Tracing>
std::shared_ptr<Tracing> MakeTracing()
{
  auto tracing = std::make_shared<Tracing>();
  tracing->SetUseCoordinateSystemAsField(true);
  tracing->SetStepSize(0.1);
  tracing->SetNumberOfSteps(5);
  if constexpr (std::is_base_of_v<filter::flow::FilterParticleAdvection, Tracing>)
  {
    tracing->SetSeeds({ Particle(Vec3f_64(0.5), 0), Particle({ 0.4, 0.5, 0.6 }, 1) });
  }
  return tracing;
}

/// Works on a time series in which every step is the input data set.
class SeriesOfItself : public filter::Filter
{
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    const auto tracing = MakeTracing<filter::flow::SeriesPathline>();
    const std::vector<Float64> times{ 0, 0.2 };
    tracing->SetSeries(times, [&](Id) { return input; });
    tracing->SetSeeds(cont::make_ArrayHandle({ Particle(Vec3f_64(0.5), 0) }));
    tracing->SetSampleFields(true);
    return tracing->Execute();
  }
};

/// Traces particles through time, with the input as both the earlier and the later data set.
template <typename Tracing>
class PathsToItself : public filter::Filter
{
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    const auto tracing = MakeTracing<Tracing>();
    tracing->SetPreviousTime(0);
    tracing->SetNextTime(1);
    tracing->SetNextDataSet(input);
    return tracing->Execute(input);
  }
};

} // namespace

CutsByField MakeCutsByField()
{
  using namespace filter;
  const auto contour = Make<contour::Contour>();
  contour->SetIsoValues({ 2, 3 });
  const auto threshold = Make<entity_extraction::Threshold>();
  threshold->SetThresholdAbove(1);
  return { .Contour = contour, .Threshold = threshold, .Clip = Make<contour::ClipWithField>() };
}

List<std::shared_ptr<filter::Filter>> ChainableFilters()
{
  using namespace filter;
  const CutsByField cuts = MakeCutsByField();
  const auto gradient = Make<vector_analysis::Gradient>();
  gradient->SetComputePointGradient(true);
  const auto composite = Make<field_transform::CompositeVectors>();
  composite->SetActiveField(1, "f");
  const auto turn = Make<field_transform::PointTransform>();
  turn->SetRotation(20, 1, 2, 3);
  const auto warp = Make<field_transform::Warp>();
  warp->SetScaleField("f");
  const auto cross = Make<vector_analysis::CrossProduct>();
  cross->SetUseCoordinateSystemAsPrimaryField(true);
  cross->SetUseCoordinateSystemAsSecondaryField(true);
  const auto dot = Make<vector_analysis::DotProduct>();
  dot->SetSecondaryField("f");
  const auto geometry = Make<entity_extraction::ExtractGeometry>();
  geometry->SetImplicitFunction(Sphere(1));
  const auto mask = Make<entity_extraction::Mask>();
  mask->SetStride(2);
  mask->SetCompactPoints(true);
  const auto slices = Make<contour::SliceMultiple>();
  slices->AddImplicitFunction(Plane(Vec3f_64(0.3), Vec3f_64(1, 0, 0)));
  slices->AddImplicitFunction(Sphere(0.7));
  const auto inwards = Make<OfSkin<vector_analysis::SurfaceNormals>>();
  inwards->Second.SetAutoOrientNormals(true);
  inwards->Second.SetFlipNormals(true);
  const auto tube = Make<contour::Slice>();
  tube->SetImplicitFunction(Cylinder());
  tube->SetInputCellDimensionToAuto();
  tube->SetComputeFastNormals(true);
  tube->SetAddInterpolationEdgeIds(true);
  const auto capped = Make<contour::Contour>();
  capped->SetIsoValue(2);
  capped->SetCaps(contour::ContourCaps::Above);
  const auto largest = Make<connected_components::KeepComponents>();
  largest->SetLargest(1);
  largest->SetRankBy(connected_components::ComponentSize::Measure);
  // A mild target takes few rounds. The fault tests run a filter again for each allocation that it makes.
  const auto decimate = Make<OfSkin<geometry_refinement::Decimate>>();
  decimate->Second.SetTargetFraction(0.95);
  const auto flux = Make<OfSkin<mesh_info::Flux>>();
  flux->Second.SetUseCoordinateSystemAsField(true);
  const auto smooth = Make<OfSkin<geometry_refinement::Smooth>>();

  const auto joint = Make<density_estimate::NDHistogram>();
  joint->AddFieldAndBin("f", 3);
  const auto quality = Make<mesh_info::MeshQuality>();
  quality->SetMetric(mesh_info::CellMetric::ShapeAndSize);
  return { cuts.Contour,
           cuts.Threshold,
           cuts.Clip,
           gradient,
           MakeTracing<flow::Streamline>(),
           MakeTracing<flow::StreamSurface>(),
           Make<PathsToItself<flow::Pathline>>(),
           Make<PathsToItself<flow::PathParticle>>(),
           Make<SeriesOfItself>(),
           Make<contour::Slice>(),
           Make<contour::ClipWithImplicitFunction>(),
           Make<clean_grid::CleanGrid>(),
           Make<density_estimate::Histogram>(),
           Make<density_estimate::Statistics>(),
           Make<entity_extraction::ExternalFaces>(),
           Make<field_conversion::CellAverage>(),
           Make<field_conversion::PointAverage>("cell"),
           Make<geometry_refinement::Tetrahedralize>(),
           Make<OfSkin<geometry_refinement::Triangulate>>(),
           Make<mesh_info::CellMeasures>(),
           Make<vector_analysis::Gradient>(),
           Make<vector_analysis::SurfaceNormals>(),
           inwards,
           capped,
           largest,
           decimate,
           smooth,
           tube,
           Make<vector_analysis::VectorMagnitude>(),
           composite,
           turn,
           warp,
           cross,
           dot,
           geometry,
           mask,
           slices,
           Make<connected_components::CellSetConnectivity>(),
           Make<density_estimate::Entropy>(),
           Make<field_transform::GenerateIds>(),
           Make<field_transform::PointElevation>(""),
           Make<geometry_refinement::Shrink>(),
           Make<field_transform::FieldToColors>(),
           joint,
           Make<IntegralsAsFigures>(),
           flux,
           quality,
           Make<MergeWithItself>() };
}

namespace
{

/// Runs ImageDifference, which needs pixels of four components, on pixels made from "f".
class DifferenceOfField : public filter::Filter
{
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    filter::field_transform::CompositeVectors pixels;
    for (IdComponent index = 0; index < 4; ++index)
    {
      pixels.SetActiveField(index, "f");
    }
    filter::image_processing::ImageDifference difference;
    difference.SetPrimaryField(pixels.GetOutputFieldName());
    difference.SetSecondaryField(pixels.GetOutputFieldName());
    difference.SetPixelShiftRadius(1);
    return difference.Execute(pixels.Execute(input));
  }
};

/// It smooths a copy of "f" that has no role, as if the grid were an image.
class BlurAsImage : public filter::Filter
{
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    cont::DataSet image = input;
    image.AddPointField(input.GetCoordinateSystemName(),
                        cont::ArrayHandleUniformPointCoordinates(input.GetCellSet().GetData().Points));
    image.AddPointField("copy", input.GetField("f").GetData());
    return Make<filter::image_processing::GaussianSmooth>("copy")->Execute(image);
  }
};

/// It gives a filter a chain of lines or triangles through the input's points, with the cell field "facing".
template <typename Inner, IdComponent Corners>
class OnChain : public filter::Filter
{
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    const Id count = Max(input.GetNumberOfPoints() - Corners + 1, Id{ 0 });
    cont::CellSetSingleType<> cells;
    cells.Fill(input.GetNumberOfPoints(), Corners == 2 ? CELL_SHAPE_LINE : CELL_SHAPE_TRIANGLE, Corners,
               ToArray(Tabulate(Corners * count, [](Id i) { return i / Corners + i % Corners; })));
    cont::DataSet chain;
    chain.SetCellSet(cells);
    chain.AddCoordinateSystem(input.GetCoordinateSystem());
    chain.AddField(input.GetField("f"));
    chain.AddCellField("facing", RandomValues<Vec3f_32>(count));
    return Make<Inner>("facing")->Execute(chain);
  }
};

} // namespace

List<std::shared_ptr<filter::Filter>> StandaloneFilters(bool isGrid)
{
  using namespace filter;
  const auto inRange = Make<entity_extraction::ThresholdPoints>();
  inRange->SetThresholdAbove(1);
  const auto cloud = Make<geometry_refinement::ConvertToPointCloud>();
  cloud->SetAssociateFieldsWithCells(true);
  const auto nearest = Make<density_estimate::ParticleDensityNearestGridPoint>();
  nearest->SetDimension(Id3(2));
  const auto spread = Make<density_estimate::ParticleDensityCloudInCell>();
  spread->SetDimension(Id3(2));
  const auto calculator = Make<field_transform::Calculator>();
  calculator->SetExpression("f > 1 ? sin(f) * coords : [1, z, f]");
  List<std::shared_ptr<Filter>> all{ inRange,
                                     calculator,
                                     cloud,
                                     nearest,
                                     spread,
                                     Make<OnChain<geometry_refinement::SplitSharpEdges, 3>>(),
                                     Make<OnChain<geometry_refinement::Tube, 2>>(),
                                     Make<OnChain<geometry_refinement::VertexClustering, 3>>(),
                                     MakeTracing<flow::LagrangianStructures>(),
                                     Make<entity_extraction::ExtractPoints>(),
                                     Make<entity_extraction::MaskPoints>(),
                                     Make<field_transform::CylindricalCoordinateTransform>(),
                                     Make<field_transform::LogValues>(),
                                     Make<field_transform::SphericalCoordinateTransform>() };
  if (isGrid)
  {
    const auto nets = Make<contour::SurfaceNets>();
    nets->SetNumberOfIterations(1);
    all.insert(all.end(),
               { Make<connected_components::ImageConnectivity>(), Make<DifferenceOfField>(),
                 Make<image_processing::ImageMedian>(), Make<mesh_info::GhostCellClassify>(),
                 Make<BlurAsImage>(), nets });
  }
  return all;
}

List<std::shared_ptr<filter::Filter>> AllFiltersFor(bool isGrid)
{
  auto all = ChainableFilters();
  const auto more = StandaloneFilters(isGrid);
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

} // namespace testing
