#include "EveryFilter.h"

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

namespace testing
{

List<std::shared_ptr<filter::Filter>> EveryFilter()
{
  using namespace filter;
  const auto contour = Make<contour::Contour>();
  contour->SetIsoValues({ 2, 3 });
  const auto threshold = Make<entity_extraction::Threshold>();
  threshold->SetThresholdAbove(1);
  const auto gradient = Make<vector_analysis::Gradient>();
  gradient->SetComputePointGradient(true);
  const auto streamline = Make<flow::Streamline>();
  streamline->SetUseCoordinateSystemAsField(true);
  streamline->SetSeeds({ Particle(Vec3f_64(0.5), 0) });
  streamline->SetStepSize(0.1);
  streamline->SetNumberOfSteps(5);
  return { contour,
           threshold,
           Make<contour::ClipWithField>(),
           gradient,
           streamline,
           Make<contour::Slice>(),
           Make<contour::ClipWithImplicitFunction>(),
           Make<clean_grid::CleanGrid>(),
           Make<density_estimate::Histogram>(),
           Make<density_estimate::Statistics>(),
           Make<entity_extraction::ExternalFaces>(),
           Make<field_conversion::CellAverage>(),
           Make<field_conversion::PointAverage>("cell"),
           Make<geometry_refinement::Tetrahedralize>(),
           Make<geometry_refinement::Triangulate>(),
           Make<mesh_info::CellMeasures>(),
           Make<vector_analysis::Gradient>(),
           Make<vector_analysis::SurfaceNormals>(),
           Make<vector_analysis::VectorMagnitude>() };
}

} // namespace testing
