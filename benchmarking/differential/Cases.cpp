// The table of cases. It leaves out those in which the peer reads stray memory, and so has no one result to
// expect: polygons in a clip, unused points in PointAverage, and isolated cells in CellSetConnectivity.
#include "Cases.h"

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/Particle.h>
#include <vtkmlike/cont/ColorTable.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>
#include <vtkmlike/filter/connected_components/ImageConnectivity.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/ContourFlyingEdges.h>
#include <vtkmlike/filter/contour/ContourMarchingCells.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/contour/SliceMultiple.h>
#include <vtkmlike/filter/density_estimate/Entropy.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/NDHistogram.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityCloudInCell.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityNearestGridPoint.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/ExtractGeometry.h>
#include <vtkmlike/filter/entity_extraction/ExtractPoints.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/entity_extraction/Mask.h>
#include <vtkmlike/filter/entity_extraction/MaskPoints.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/entity_extraction/ThresholdPoints.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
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
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/PathParticle.h>
#include <vtkmlike/filter/flow/Pathline.h>
#include <vtkmlike/filter/flow/StreamSurface.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/filter/geometry_refinement/ConvertToPointCloud.h>
#include <vtkmlike/filter/geometry_refinement/Shrink.h>
#include <vtkmlike/filter/geometry_refinement/SplitSharpEdges.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/geometry_refinement/Tube.h>
#include <vtkmlike/filter/geometry_refinement/VertexClustering.h>
#include <vtkmlike/filter/image_processing/ImageDifference.h>
#include <vtkmlike/filter/image_processing/ImageMedian.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/mesh_info/GhostCellClassify.h>
#include <vtkmlike/filter/mesh_info/MeshQuality.h>
#include <vtkmlike/filter/mesh_info/MeshQualityArea.h>
#include <vtkmlike/filter/mesh_info/MeshQualityVolume.h>
#include <vtkmlike/filter/multi_block/MergeDataSets.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/CrossProduct.h>
#include <vtkmlike/filter/vector_analysis/DotProduct.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>
#include <vtkmlike/source/Oscillator.h>
#include <vtkmlike/source/PerlinNoise.h>
#include <vtkmlike/source/Tangle.h>
#include <vtkmlike/source/Wavelet.h>

#include <sstream>

/// Calls on the filter or source `f`, named by their text.
#define DO(...)                                                                                              \
  {                                                                                                          \
    #__VA_ARGS__, [](auto& f) { __VA_ARGS__; }                                                               \
  }

namespace differential
{

namespace
{

using namespace vtkmlike::filter;

template <typename F>
struct Calls
{
  const char* Text = "default";
  void (*Apply)(F&) = [](F&) {};
};

/// What a filter tells through its members, and not in its result.
std::vector<double> Reports(const Filter&)
{
  return {};
}

std::vector<double> Reports(density_estimate::Histogram& f)
{
  return { f.GetBinDelta(), f.GetComputedRange().Min, f.GetComputedRange().Max };
}

std::vector<double> Reports(density_estimate::NDHistogram& f)
{
  return { f.GetBinDelta(0), f.GetDataRange(0).Min, f.GetDataRange(0).Max };
}

std::vector<double> Reports(image_processing::ImageDifference& f)
{
  return { f.GetImageDiffWithinThreshold() ? 1.0 : 0.0 };
}

PartitionedDataSet Execute(Filter& f, const std::string& name)
{
  const PartitionedDataSet input = MakeInput(name);
  return input.GetNumberOfPartitions() > 1 ? f.Execute(input)
                                           : PartitionedDataSet(f.Execute(input.GetPartition(0)));
}

PartitionedDataSet WithReports(PartitionedDataSet result, const std::vector<double>& reports)
{
  if (!reports.empty())
  {
    result.AddGlobalField("reports", reports);
  }
  return result;
}

struct Table
{
  /// Adds a case for each of the inputs, with only the needed calls, and with each option besides. The
  /// options that all filters have are tried on the first input.
  template <typename F>
  void Add(const char* name,
           const char* inputs,
           Calls<F> needed,
           std::initializer_list<Calls<F>> options = {})
  {
    const auto add = [&](const std::string& input, const auto& option)
    {
      const auto run = [=]
      {
        F f;
        needed.Apply(f);
        option.Apply(f);
        if constexpr (std::is_base_of_v<Filter, F>)
        {
          const PartitionedDataSet result = Execute(f, input);
          return WithReports(result, Reports(f));
        }
        else
        {
          return PartitionedDataSet(f.Execute());
        }
      };
      Cases.push_back({ std::string(name) + '/' + input + '/' + option.Text, run });
    };

    std::istringstream words(inputs);
    for (std::string input; words >> input;)
    {
      add(input, Calls<F>{});
      for (const Calls<F>& option : options)
      {
        add(input, option);
      }
    }
    if constexpr (std::is_base_of_v<Filter, F>)
    {
      std::string first;
      std::istringstream(inputs) >> first;
      for (const Calls<Filter>& option : Common)
      {
        add(first, option);
      }
    }
  }

  std::vector<Calls<Filter>> Common{
    DO(f.SetOutputFieldName("out")),
    DO(f.SetFieldsToPass("c")),
    DO(f.SetFieldsToPass(FieldSelection("c", FieldSelection::Mode::Exclude))),
  };
  std::vector<Case> Cases;
};

#define ADD(space, name, ...) table.Add<space::name>(#name, __VA_ARGS__)

constexpr const char* Meshes = "grid rectilinear curvilinear image tetrahedra solids surface mixed blocks";
constexpr const char* Volumes = "grid rectilinear curvilinear tetrahedra blocks";

const Sphere Ball(Vec3f(0.45F, 0.5F, 0.2F), 0.43F);
const Plane Slope(Vec3f(0.45F, 0.5F, 0.4F), Vec3f(0.8F, 0.36F, 0.48F));
const Box Brick(Vec3f(0.2F, 0.1F, -0.1F), Vec3f(0.8F, 0.85F, 0.6F));
const Cylinder Rod(Vec3f(0.45F, 0.5F, 0.2F), Vec3f(0, 0.6F, 0.8F), 0.33F);

void AddCuts(Table& table)
{
  ADD(contour, Contour, Meshes, DO(f.SetActiveField("f"), f.SetIsoValue(0.47)),
      {
        DO(f.SetActiveField("d")),
        DO(f.SetIsoValues({ 0.31, 0.62 })),
        DO(f.SetIsoValue(9)),
        DO(f.SetGenerateNormals(false)),
        DO(f.SetComputeFastNormals(true)),
        DO(f.SetNormalArrayName("out")),
        DO(f.SetMergeDuplicatePoints(false)),
        DO(f.SetAddInterpolationEdgeIds(true)),
        DO(f.SetInputCellDimensionToAuto()),
        DO(f.SetInputCellDimensionToAll()),
        DO(f.SetInputCellDimensionToPolyhedra()),
        DO(f.SetInputCellDimensionToPolygons()),
        DO(f.SetInputCellDimensionToLines()),
      });
  ADD(contour, ContourFlyingEdges, "grid tetrahedra", DO(f.SetActiveField("f"), f.SetIsoValue(0.47)));
  ADD(contour, ContourMarchingCells, "grid rectilinear curvilinear tetrahedra",
      DO(f.SetActiveField("f"), f.SetIsoValue(0.47)));
  ADD(contour, Slice, "grid tetrahedra image", DO(f.SetImplicitFunction(Slope)),
      {
        DO(f.SetImplicitFunction(Ball)),
        DO(f.SetImplicitFunction(Brick)),
        DO(f.SetImplicitFunction(Rod)),
        DO(f.SetIsoValue(0.1)),
        DO(f.SetGenerateNormals(false)),
        DO(f.SetMergeDuplicatePoints(false)),
      });
  ADD(contour, SliceMultiple, "grid tetrahedra", DO(f.AddImplicitFunction(Slope)),
      {
        DO(f.AddImplicitFunction(Ball)),
      });
  ADD(contour, ClipWithField, "grid rectilinear curvilinear image tetrahedra solids triangles mixed blocks",
      DO(f.SetActiveField("f"), f.SetClipValue(0.47)),
      {
        DO(f.SetActiveField("d")),
        DO(f.SetClipValue(-1)),
        DO(f.SetInvertClip(true)),
      });
  ADD(contour, ClipWithImplicitFunction, "grid tetrahedra triangles", DO(f.SetImplicitFunction(Slope)),
      {
        DO(f.SetImplicitFunction(Ball)),
        DO(f.SetImplicitFunction(Brick)),
        DO(f.SetOffset(0.1)),
        DO(f.SetInvertClip(true)),
      });
}

void AddSelections(Table& table)
{
  ADD(entity_extraction, ExternalFaces, Meshes, {},
      {
        DO(f.SetCompactPoints(true)),
        DO(f.SetPassPolyData(false)),
      });
  ADD(entity_extraction, ExtractGeometry, "grid solids surface", DO(f.SetImplicitFunction(Ball)),
      {
        DO(f.SetImplicitFunction(Slope)),
        DO(f.SetImplicitFunction(Brick)),
        DO(f.SetImplicitFunction(Rod)),
        DO(f.SetExtractInside(false)),
        DO(f.SetExtractBoundaryCells(true)),
        DO(f.SetExtractOnlyBoundaryCells(true)),
        DO(f.SetExtractBoundaryCells(true), f.SetExtractOnlyBoundaryCells(true)),
      });
  ADD(entity_extraction, ExtractPoints, "grid solids", DO(f.SetImplicitFunction(Ball)),
      {
        DO(f.SetExtractInside(false)),
        DO(f.SetCompactPoints(true)),
      });
  ADD(entity_extraction, ExtractStructured, "grid piece rectilinear curvilinear image",
      DO(f.SetVOI(1, 5, 0, 4, 0, 4)),
      {
        DO(f.SetVOI(RangeId3(0, -1, 0, -1, 0, -1))),
        DO(f.SetVOI(-2, 20, 1, 20, 0, 20)),
        DO(f.SetVOI(1, 4, 2, 3, 0, 3)),
        DO(f.SetSampleRate(2, 2, 1)),
        DO(f.SetSampleRate(2, 2, 1), f.SetIncludeBoundary(true)),
      });
  ADD(entity_extraction, GhostCellRemove, "ghosted grid", {},
      {
        DO(f.SetRemoveGhostField(true)),
        DO(f.SetTypesToRemove(1)),
        DO(f.SetTypesToRemove(16)),
        DO(f.SetTypesToRemoveToAll()),
      });
  ADD(entity_extraction, GhostCellRemove, "solids",
      DO(f.SetUseGhostCellsAsField(false), f.SetActiveField("marks")),
      {
        DO(f.SetRemoveGhostField(true)),
        DO(f.SetTypesToRemove(2)),
      });
  ADD(entity_extraction, Mask, "grid solids", {}, {
    DO(Id stride = 4; f.SetStride(stride)), DO(Id stride = 7; f.SetStride(stride)),
      DO(Id stride = 4; f.SetStride(stride), f.SetCompactPoints(true)),
  });
  ADD(entity_extraction, MaskPoints, "grid solids", {},
      {
        DO(f.SetStride(5)),
        DO(f.SetStride(7)),
        DO(f.SetStride(5), f.SetCompactPoints(false)),
      });
  ADD(entity_extraction, Threshold, "grid solids surface ghosted blocks",
      DO(f.SetActiveField("f"), f.SetThresholdBetween(0.3, 0.7)),
      {
        DO(f.SetActiveField("c")),
        DO(f.SetActiveField("n"), f.SetThresholdBetween(10, 10)),
        DO(f.SetLowerThreshold(0.6)),
        DO(f.SetUpperThreshold(0.4)),
        DO(f.SetThresholdBelow(0.3)),
        DO(f.SetThresholdAbove(0.7)),
        DO(f.SetAllInRange(true)),
        DO(f.SetFieldsToPass("f"), f.SetPassCoordinateSystems(false)),
        DO(f.SetInvert(true)),
        DO(f.SetAllInRange(true), f.SetInvert(true)),
        DO(f.SetActiveField("cv")),
        DO(f.SetActiveField("cv"), f.SetComponentToTest(2)),
        DO(f.SetActiveField("cv"), f.SetComponentToTestToAny()),
        DO(f.SetActiveField("v"), f.SetComponentToTestToAll()),
        DO(f.SetActiveField("v"), f.SetComponentToTestToAny(), f.SetAllInRange(true)),
      });
  ADD(entity_extraction, ThresholdPoints, "grid solids",
      DO(f.SetActiveField("f"), f.SetThresholdBetween(0.3, 0.7)),
      {
        DO(f.SetLowerThreshold(0.6)),
        DO(f.SetUpperThreshold(0.4)),
        DO(f.SetThresholdBelow(0.3)),
        DO(f.SetThresholdAbove(0.7)),
        DO(f.SetCompactPoints(true)),
      });
}

void AddMeshChanges(Table& table)
{
  ADD(clean_grid, CleanGrid, "grid solids mixed", {},
      {
        DO(f.SetCompactPointFields(false)),
        DO(f.SetMergePoints(false)),
        DO(f.SetRemoveDegenerateCells(false)),
        DO(f.SetFastMerge(false)),
      });
  ADD(clean_grid, CleanGrid, "cracked", {},
      {
        DO(f.SetMergePoints(false)),
        DO(f.SetTolerance(0.01)),
        DO(f.SetTolerance(0.01), f.SetFastMerge(false)),
        DO(f.SetTolerance(0.01), f.SetFastMerge(false), f.SetToleranceIsAbsolute(true)),
        DO(f.SetRemoveDegenerateCells(false)),
      });
  ADD(geometry_refinement, ConvertToPointCloud, "grid solids", {},
      { DO(f.SetAssociateFieldsWithCells(true)) });
  ADD(geometry_refinement, Shrink, Meshes, {}, { DO(f.SetShrinkFactor(0.8F)), DO(f.SetShrinkFactor(2)) });
  ADD(geometry_refinement, SplitSharpEdges, "triangles surface", DO(f.SetActiveField("facing")),
      {
        DO(f.SetFeatureAngle(10)),
        DO(f.SetFeatureAngle(0)),
      });
  ADD(geometry_refinement, Tetrahedralize, "grid tetrahedra solids mixed image", {});
  ADD(geometry_refinement, Triangulate, "image triangles surface mixed grid", {});
  ADD(geometry_refinement, Tube, "paths", DO(f.SetRadius(0.02F)),
      {
        DO(f.SetNumberOfSides(3)),
        DO(f.SetCapping(true)),
      });
  ADD(geometry_refinement, VertexClustering, "triangles", {}, { DO(f.SetNumberOfDivisions(Id3(3, 3, 1))) });
  ADD(multi_block, MergeDataSets, "blocks unlike grid", {}, { DO(f.SetInvalidValue(-7)) });
  ADD(resampling, Probe, Volumes, DO(f.SetGeometry(MakeInput("probes", 2).GetPartition(0))),
      {
        DO(f.SetInvalidValue(-7)),
        DO(f.SetGeometry(std::vector<Vec3f>{ Vec3f(0.3F), Vec3f(0.6F), Vec3f(2) })),
      });
}

void AddTransforms(Table& table)
{
  ADD(field_transform, CompositeVectors, "grid", DO(f.SetFieldNameList({ "f", "f" })),
      {
        DO(f.SetFieldNameList({ "f", "f", "f" })),
        DO(f.SetFieldNameList({ "c", "c" })),
        DO(f.SetFieldNameList({ "n", "n" })),
        DO(f.SetFieldNameList({ "f", "d" })),
      });
  ADD(field_transform, CylindricalCoordinateTransform, "grid solids", {},
      {
        DO(f.SetCylindricalToCartesian()),
        DO(f.SetUseCoordinateSystemAsField(false), f.SetActiveField("v")),
      });
  ADD(field_transform, SphericalCoordinateTransform, "grid solids", {},
      {
        DO(f.SetSphericalToCartesian()),
        DO(f.SetUseCoordinateSystemAsField(false), f.SetActiveField("v")),
      });
  ADD(field_transform, FieldToColors, "grid",
      DO(f.SetActiveField("f"),
         f.SetColorTable(
           cont::ColorTable(Range(0.1, 0.9), Vec3f_32(0, 0.2F, 1), Vec3f_32(1, 0.6F, 0), ColorSpace::RGB))),
      {
        DO(f.SetColorTable(cont::ColorTable())),
        DO(f.SetActiveField("c")),
        DO(f.SetActiveField("v"), f.SetMappingToMagnitude()),
        DO(f.SetActiveField("v"), f.SetMappingToComponent(), f.SetMappingComponent(1)),
        DO(f.SetOutputToRGB()),
        DO(f.SetNumberOfSamplingPoints(5)),
      });
  ADD(field_transform, GenerateIds, "grid solids", {},
      {
        DO(f.SetPointFieldName("p"), f.SetCellFieldName("q")),
        DO(f.SetGeneratePointIds(false)),
        DO(f.SetGenerateCellIds(false)),
        DO(f.SetUseFloat(true)),
      });
  ADD(field_transform, LogValues, "grid", DO(f.SetActiveField("f"), f.SetOutputFieldName("log")),
      {
        DO(f.SetActiveField("d")),
        DO(f.SetActiveField("k")),
        DO(f.SetBaseValueTo2()),
        DO(f.SetBaseValueTo10()),
        DO(f.SetMinValue(0.5F)),
      });
  ADD(field_transform, LogValues, "image", DO(f.SetActiveField("f")));
  ADD(field_transform, PointElevation, "grid solids", DO(f.SetUseCoordinateSystemAsField(true)),
      {
        DO(f.SetUseCoordinateSystemAsField(false), f.SetActiveField("v")),
        DO(f.SetLowPoint(0.2, 0.1, 0.3)),
        DO(f.SetHighPoint(1, 0.5, 0.2)),
        DO(f.SetRange(-3, 8)),
      });
  ADD(field_transform, PointTransform, "grid solids", DO(f.SetTranslation(1, 2, 3)),
      {
        DO(f.SetRotation(30, Vec3f(1, 2, 3))),
        DO(f.SetRotationX(30)),
        DO(f.SetRotationY(30)),
        DO(f.SetRotationZ(30)),
        DO(f.SetScale(2)),
        DO(f.SetScale(1, 2, 3)),
        DO(f.SetTransform(Matrix<FloatDefault, 4, 4>(0.5F))),
        DO(f.SetChangeCoordinateSystem(false)),
        DO(f.SetUseCoordinateSystemAsField(false), f.SetActiveField("v")),
      });
  ADD(field_transform, Warp, "grid solids", {},
      {
        DO(f.SetDirectionField("u")),
        DO(f.SetConstantDirection(Vec3f(1, 2, 3))),
        DO(f.SetScaleField("f")),
        DO(f.SetScaleField("d"), f.SetUseScaleField(false)),
        DO(f.SetScaleFactor(0.3F)),
        DO(f.SetChangeCoordinateSystem(false)),
        DO(f.SetUseCoordinateSystemAsField(false), f.SetActiveField("v")),
      });
}

void AddDerivedFields(Table& table)
{
  ADD(field_conversion, CellAverage, Meshes, DO(f.SetActiveField("f")),
      {
        DO(f.SetActiveField("v")),
        DO(f.SetActiveField("n")),
      });
  ADD(field_conversion, PointAverage, "grid rectilinear curvilinear image tetrahedra solids surface blocks",
      DO(f.SetActiveField("c")),
      {
        DO(f.SetActiveField("cv")),
        DO(f.SetActiveField("k")),
      });
  ADD(vector_analysis, CrossProduct, "grid", DO(f.SetPrimaryField("u"), f.SetSecondaryField("v")),
      {
        DO(f.SetUseCoordinateSystemAsPrimaryField(true)),
        DO(f.SetUseCoordinateSystemAsSecondaryField(true)),
      });
  ADD(vector_analysis, DotProduct, "grid", DO(f.SetPrimaryField("u"), f.SetSecondaryField("v")),
      {
        DO(f.SetUseCoordinateSystemAsPrimaryField(true)),
        DO(f.SetUseCoordinateSystemAsSecondaryField(true)),
        DO(f.SetPrimaryField("d"), f.SetSecondaryField("f")),
        DO(f.SetPrimaryField("cv"), f.SetSecondaryField("cv")),
      });
  ADD(vector_analysis, Gradient, Meshes, DO(f.SetActiveField("f")),
      {
        DO(f.SetActiveField("d")),
        DO(f.SetActiveField("v")),
        DO(f.SetComputePointGradient(true)),
      });
  ADD(vector_analysis, Gradient, "ghosted triangles", DO(f.SetActiveField("v")),
      {
        DO(f.SetActiveField("n")),
        DO(f.SetComputePointGradient(true)),
        DO(f.SetComputeDivergence(true), f.SetComputeVorticity(true), f.SetComputeQCriterion(true)),
        DO(f.SetComputeDivergence(true), f.SetDivergenceName("out"), f.SetComputeGradient(false)),
        DO(f.SetComputeVorticity(true), f.SetVorticityName("out")),
        DO(f.SetComputeQCriterion(true), f.SetQCriterionName("out")),
        DO(f.SetColumnMajorOrdering()),
      });
  ADD(vector_analysis, SurfaceNormals, "triangles surface image", {},
      {
        DO(f.SetGenerateCellNormals(true)),
        DO(f.SetGenerateCellNormals(true), f.SetNormalizeCellNormals(false)),
        DO(f.SetGenerateCellNormals(true), f.SetGeneratePointNormals(false)),
        DO(f.SetGenerateCellNormals(true), f.SetCellNormalsName("q"), f.SetPointNormalsName("p")),
        DO(f.SetFlipNormals(true)),
        DO(f.SetConsistency(false)),
      });
  ADD(vector_analysis, SurfaceNormals, "shell", DO(f.SetGenerateCellNormals(true)),
      {
        DO(f.SetAutoOrientNormals(true)),
        DO(f.SetAutoOrientNormals(true), f.SetFlipNormals(true)),
        DO(f.SetConsistency(false)),
      });
  ADD(vector_analysis, VectorMagnitude, "grid", DO(f.SetActiveField("v")),
      {
        DO(f.SetActiveField("cv")),
        DO(f.SetActiveField("d")),
        DO(f.SetUseCoordinateSystemAsField(true)),
      });
  ADD(connected_components, CellSetConnectivity, "grid solids surface strips", {});
  ADD(connected_components, ImageConnectivity, "image grid", DO(f.SetActiveField("n")));
  ADD(image_processing, ImageMedian, "image grid", DO(f.SetActiveField("f")),
      {
        DO(f.SetActiveField("n")),
        DO(f.Perform5x5()),
      });
  ADD(image_processing, ImageDifference, "image", DO(f.SetPrimaryField("rgba"), f.SetSecondaryField("bgra")),
      {
        DO(f.SetAverageRadius(1)),
        DO(f.SetPixelShiftRadius(1)),
        DO(f.SetPixelShiftRadius(1), f.SetPixelDiffThreshold(0.5F)),
        DO(f.SetAllowedPixelErrorRatio(1)),
        DO(f.SetPixelDiffThreshold(2)),
        DO(f.SetThresholdFieldName("out")),
      });
}

void AddMeasures(Table& table)
{
  using mesh_info::CellMetric;
  ADD(mesh_info, CellMeasures, Meshes, {},
      {
        DO(f.SetMeasureToArcLength()),
        DO(f.SetMeasureToArea()),
        DO(f.SetMeasureToVolume()),
        DO(f.SetCellMeasureName("out")),
      });
  ADD(mesh_info, GhostCellClassify, "grid image ghosted solids", {}, { DO(f.SetGhostCellName("out")) });
  ADD(mesh_info, MeshQualityArea, "triangles surface", {});
  ADD(mesh_info, MeshQualityVolume, "tetrahedra solids", {});
  ADD(mesh_info, MeshQuality, "triangles tetrahedra surface curvilinear image",
      DO(f.SetMetric(CellMetric::Area)),
      {
        DO(f.SetMetric(CellMetric::AspectGamma)),    DO(f.SetMetric(CellMetric::AspectRatio)),
        DO(f.SetMetric(CellMetric::Condition)),      DO(f.SetMetric(CellMetric::DiagonalRatio)),
        DO(f.SetMetric(CellMetric::Dimension)),      DO(f.SetMetric(CellMetric::Jacobian)),
        DO(f.SetMetric(CellMetric::MaxAngle)),       DO(f.SetMetric(CellMetric::MaxDiagonal)),
        DO(f.SetMetric(CellMetric::MinAngle)),       DO(f.SetMetric(CellMetric::MinDiagonal)),
        DO(f.SetMetric(CellMetric::Oddy)),           DO(f.SetMetric(CellMetric::RelativeSizeSquared)),
        DO(f.SetMetric(CellMetric::ScaledJacobian)), DO(f.SetMetric(CellMetric::Shape)),
        DO(f.SetMetric(CellMetric::ShapeAndSize)),   DO(f.SetMetric(CellMetric::Shear)),
        DO(f.SetMetric(CellMetric::Skew)),           DO(f.SetMetric(CellMetric::Stretch)),
        DO(f.SetMetric(CellMetric::Taper)),          DO(f.SetMetric(CellMetric::Volume)),
        DO(f.SetMetric(CellMetric::Warpage)),
      });
  ADD(density_estimate, Entropy, "grid", DO(f.SetActiveField("f")),
      {
        DO(f.SetActiveField("k")),
        DO(f.SetNumberOfBins(23)),
      });
  ADD(density_estimate, Histogram, "grid blocks", DO(f.SetActiveField("f")),
      {
        DO(f.SetActiveField("d")),
        DO(f.SetActiveField("k")),
        DO(f.SetNumberOfBins(23)),
        DO(f.SetRange(Range(-1, 2))),
        DO(f.SetRange(Range(0.3, 0.7))),
      });
  ADD(density_estimate, NDHistogram, "grid", DO(f.AddFieldAndBin("f", 4)), { DO(f.AddFieldAndBin("d", 3)) });
  ADD(density_estimate, Statistics, "grid blocks", DO(f.SetActiveField("f")), { DO(f.SetActiveField("k")) });
}

template <typename F>
void AddDensity(Table& table, const char* name)
{
  table.Add<F>(name, "solids", DO(f.SetActiveField("f"), f.SetDimension(Id3(3, 2, 2))),
               {
                 DO(f.SetActiveField("d")),
                 DO(f.SetOrigin(Vec3f(-0.3F))),
                 DO(f.SetSpacing(Vec3f(0.3F, 0.4F, 0.6F))),
                 DO(f.SetBounds(Bounds(-0.1, 1.1, -0.1, 1.1, -0.1, 1.1))),
                 DO(f.SetComputeNumberDensity(true)),
                 DO(f.SetSpacing(Vec3f(0.3F, 0.4F, 0.6F)), f.SetDivideByVolume(false)),
               });
}

std::vector<Particle> Seeds(const Vec3f& last = Vec3f(0.7F, 0.6F, 0.5F))
{
  return { Particle(Vec3f(0.6F, 0.4F, 0.3F), 0), Particle(Vec3f(0.65F, 0.55F, 0.4F), 1), Particle(last, 2) };
}

template <typename F>
void Steady(F& f)
{
  f.SetActiveField("u");
  f.SetStepSize(0.0625F);
  f.SetNumberOfSteps(12);
  f.SetSeeds(Seeds());
}

template <typename F>
void AddSteady(Table& table, const char* name)
{
  table.Add<F>(name, Volumes, DO(Steady(f)),
               {
                 DO(f.SetStepSize(0.03F)),
                 DO(f.SetNumberOfSteps(3)),
                 DO(f.SetSolverEuler()),
                 DO(f.SetSeeds(Seeds(Vec3f(0.9F, 0.9F, 0.5F)))),
                 DO(f.SetSeeds(Seeds(Vec3f(0.55F, 0.7F, 0.5F)))),
                 DO(f.SetSeeds(Seeds(Vec3f(2)))),
               });
}

template <typename F>
void AddUnsteady(Table& table, const char* name)
{
  table.Add<F>(name, "grid",
               DO(Steady(f), f.SetPreviousTime(0), f.SetNextTime(1), f.SetNextDataSet(MakeInput("grid", 2))),
               {
                 DO(f.SetStepSize(0.03F)),
                 DO(f.SetNumberOfSteps(3)),
                 DO(f.SetSolverEuler()),
                 DO(f.SetPreviousTime(-1)),
                 DO(f.SetNextTime(0.4F)),
               });
}

/// It fits the grid, and both libraries must refuse it for the image.
void SetFlowMap(flow::LagrangianStructures& f)
{
  cont::ArrayHandle<Vec3f> ends;
  MakeInput("grid").GetPartition(0).GetField("v").GetData().AsArrayHandle(ends);
  f.SetFlowMapOutput(ends);
}

void AddFlow(Table& table)
{
  AddSteady<flow::ParticleAdvection>(table, "ParticleAdvection");
  AddSteady<flow::Streamline>(table, "Streamline");
  AddUnsteady<flow::PathParticle>(table, "PathParticle");
  AddUnsteady<flow::Pathline>(table, "Pathline");
  ADD(flow, StreamSurface, "grid", DO(Steady(f)), { DO(f.SetStepSize(0.03F)), DO(f.SetNumberOfSteps(3)) });
  ADD(flow, LagrangianStructures, "grid image",
      DO(f.SetActiveField("sink"), f.SetStepSize(0.05F), f.SetNumberOfSteps(10), f.SetAdvectionTime(0.5F)),
      {
        DO(f.SetStepSize(0.02F)),
        DO(f.SetNumberOfSteps(3)),
        DO(f.SetAdvectionTime(2)),
        DO(f.SetUseAuxiliaryGrid(true), f.SetAuxiliaryGridDimensions(Id3(4, 5, 3))),
        DO(f.SetUseFlowMapOutput(true), SetFlowMap(f)),
      });
}

void AddSources(Table& table)
{
  ADD(source, Tangle, "none", {},
      { DO(f.SetPointDimensions(Id3(4, 5, 6))), DO(f.SetCellDimensions(Id3(4, 5, 6))) });
  ADD(source, PerlinNoise, "none", DO(f.SetSeed(1), f.SetPointDimensions(Id3(4, 5, 6))),
      {
        DO(f.SetCellDimensions(Id3(4, 5, 6))),
        DO(f.SetOrigin(Vec3f(1, 2, 3))),
        DO(f.SetSeed(2)),
      });
  ADD(source, Oscillator, "none", DO(f.SetPointDimensions(Id3(4, 5, 6))),
      {
        DO(f.SetCellDimensions(Id3(4, 5, 6))),
        DO(f.AddPeriodic(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F)),
        DO(f.AddPeriodic(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F), f.SetTime(0.3F)),
        DO(f.AddDamped(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F)),
        DO(f.AddDamped(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F), f.SetTime(0.3F)),
        DO(f.AddDecaying(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F)),
        DO(f.AddDecaying(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F), f.SetTime(0.3F)),
      });
  ADD(source, Wavelet, "none", {});
  ADD(source, Wavelet, "small", DO(f.SetExtent(Id3(-2, -1, 0), Id3(3, 3, 4))),
      {
        DO(f.SetExtent(Id3(-2, -1, 0), Id3(3, 3, 0))),
        DO(f.SetCenter(Vec3f(1, 2, 3))),
        DO(f.SetOrigin(Vec3f(1, 2, 3))),
        DO(f.SetSpacing(Vec3f(0.3F, 2, 3))),
        DO(f.SetFrequency(Vec3f(1, 2, 3))),
        DO(f.SetMagnitude(Vec3f(1, 2, 3))),
        DO(f.SetMaximumValue(7)),
        DO(f.SetStandardDeviation(2)),
      });
}

} // namespace

std::vector<Case> ListCases()
{
  Table table;
  AddCuts(table);
  AddSelections(table);
  AddMeshChanges(table);
  AddTransforms(table);
  AddDerivedFields(table);
  AddMeasures(table);
  AddDensity<density_estimate::ParticleDensityCloudInCell>(table, "ParticleDensityCloudInCell");
  AddDensity<density_estimate::ParticleDensityNearestGridPoint>(table, "ParticleDensityNearestGridPoint");
  AddFlow(table);
  AddSources(table);
  return table.Cases;
}

} // namespace differential
