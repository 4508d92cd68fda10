// The cases of the filters that transform or derive fields.
#include "Table.h"

#include <vtkmlike/cont/ColorTable.h>
#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>
#include <vtkmlike/filter/connected_components/ImageConnectivity.h>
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
#include <vtkmlike/filter/image_processing/ImageDifference.h>
#include <vtkmlike/filter/image_processing/ImageMedian.h>
#include <vtkmlike/filter/vector_analysis/CrossProduct.h>
#include <vtkmlike/filter/vector_analysis/DotProduct.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

namespace differential
{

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

} // namespace differential
