// The cases of the filters that cut or select cells and points.
#include "Table.h"

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/ContourFlyingEdges.h>
#include <vtkmlike/filter/contour/ContourMarchingCells.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/contour/SliceMultiple.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/ExtractGeometry.h>
#include <vtkmlike/filter/entity_extraction/ExtractPoints.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/entity_extraction/Mask.h>
#include <vtkmlike/filter/entity_extraction/MaskPoints.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/entity_extraction/ThresholdPoints.h>

namespace differential
{

namespace
{

const Sphere Ball(Vec3f(0.45F, 0.5F, 0.2F), 0.43F);
const Plane Slope(Vec3f(0.45F, 0.5F, 0.4F), Vec3f(0.8F, 0.36F, 0.48F));
const Box Brick(Vec3f(0.2F, 0.1F, -0.1F), Vec3f(0.8F, 0.85F, 0.6F));
const Cylinder Rod(Vec3f(0.45F, 0.5F, 0.2F), Vec3f(0, 0.6F, 0.8F), 0.33F);

} // namespace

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

} // namespace differential
