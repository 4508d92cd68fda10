// The cases of the filters that measure cells or summarise fields.
#include "Table.h"

#include <vtkmlike/filter/density_estimate/Entropy.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/NDHistogram.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityCloudInCell.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityNearestGridPoint.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/mesh_info/GhostCellClassify.h>
#include <vtkmlike/filter/mesh_info/MeshQuality.h>
#include <vtkmlike/filter/mesh_info/MeshQualityArea.h>
#include <vtkmlike/filter/mesh_info/MeshQualityVolume.h>

namespace differential
{

namespace
{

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

} // namespace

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
  AddDensity<density_estimate::ParticleDensityCloudInCell>(table, "ParticleDensityCloudInCell");
  AddDensity<density_estimate::ParticleDensityNearestGridPoint>(table, "ParticleDensityNearestGridPoint");
}

} // namespace differential
