// The other filters, on a grid and on tetrahedra. The tests check their results in full; here each is checked
// by a count or a value that is known for the input.
#include "FilterProblems.h"

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

#include <vtkmlike/cont/DataSetBuilderUniform.h>

namespace benchmarking
{

namespace
{

using namespace vtkmlike::filter;
using vtkmlike::Vec3f_32;

constexpr float Width = 25.132741F;

/// It passes on the field that it works on.
template <typename Filter, typename Prepare>
auto Set(const char* field, Prepare prepare)
{
  const auto filter = std::make_shared<Filter>();
  filter->SetActiveField(field);
  filter->SetOutputFieldName("out");
  filter->SetFieldsToPass(FieldSelection(std::string(field)));
  prepare(*filter);
  return [filter](const DataSet& input) { return filter->Execute(input); };
}

template <typename Filter>
auto Set(const char* field = "f")
{
  return Set<Filter>(field, [](Filter&) {});
}

bool HasCells(const DataSet&, const DataSet& output)
{
  return output.GetNumberOfCells() > 20000;
}

/// Whether the first number of a value a third of the way through the field "out" is in a range.
auto Near(float value, float tolerance)
{
  return [=](const DataSet&, const DataSet& output)
  {
    const auto first = output.GetField("out").GetData().ExtractComponent<float>(0).ReadPortal();
    return std::abs(first.Get(first.GetNumberOfValues() / 3) - value) <= tolerance;
  };
}

DataSet MakeSurface()
{
  return Set<contour::Contour>("f", [](auto& f) { f.SetIsoValue(IsoValue); })(MakeRichGrid());
}

DataSet MakeSheet()
{
  DataSet sheet = cont::DataSetBuilderUniform::Create(vtkmlike::Id2(2048));
  sheet.AddPointField("f", MakeNoise<float>(sheet.GetNumberOfPoints(), 1));
  return sheet;
}

bool Add(const std::string& name,
         DataSet (*make)(),
         const decltype(FilterJob::Run)& run,
         const decltype(FilterJob::IsCorrect)& isCorrect = HasCells)
{
  return AddFilter(name + "/round", [=] { return FilterJob{ make(), run, isCorrect }; });
}

bool AddOnBoth(const std::string& name,
               const decltype(FilterJob::Run)& run,
               const decltype(FilterJob::IsCorrect)& isCorrect = HasCells)
{
  return Add("grid_" + name, MakeRichGrid, run, isCorrect) &&
    Add("tets_" + name, MakeTetrahedra, run, isCorrect);
}

const vtkmlike::Plane Tilted(Vec3f_32(Width / 2), Vec3f_32(1, 2, 3));

const bool Added[] = {
  Add("tets_threshold",
      MakeTetrahedra,
      Set<entity_extraction::Threshold>("f", [](auto& f) { f.SetThresholdBetween(1.2, 2); })),
  Add("tets_cell_average", MakeTetrahedra, Set<field_conversion::CellAverage>("v"), Near(0, Width / 2)),
  AddOnBoth("slice",
            Set<contour::Slice>("f",
                                [](auto& f)
                                {
                                  f.SetImplicitFunction(Tilted);
                                  f.SetGenerateNormals(false);
                                })),
  AddOnBoth("clip", Set<contour::ClipWithField>("f", [](auto& f) { f.SetClipValue(IsoValue); })),
  AddOnBoth("clip_plane",
            Set<contour::ClipWithImplicitFunction>("f", [](auto& f) { f.SetImplicitFunction(Tilted); })),
  AddOnBoth("external_faces",
            Set<entity_extraction::ExternalFaces>(),
            [](const DataSet&, const DataSet& output) {
              return output.GetNumberOfCells() == 6 * 255 * 255 ||
                output.GetNumberOfCells() == 12 * 119 * 119;
            }),
  AddOnBoth("point_average", Set<field_conversion::PointAverage>("g"), Near(0, 0.5F)),
  AddOnBoth("cell_gradient", Set<vector_analysis::Gradient>(), Near(0, 1.5F)),
  AddOnBoth("point_gradient",
            Set<vector_analysis::Gradient>("v", [](auto& f) { f.SetComputePointGradient(true); }),
            Near(0, 1e-3F)),
  AddOnBoth("cell_measures", Set<mesh_info::CellMeasures>(), Near(0.0013F, 0.0004F)),
  Add("tets_clean_grid",
      MakeTetrahedra,
      Set<clean_grid::CleanGrid>(),
      [](const DataSet& input, const DataSet& output)
      { return output.GetNumberOfPoints() == input.GetNumberOfPoints(); }),
  Add("grid_extract",
      MakeRichGrid,
      Set<entity_extraction::ExtractStructured>("v", [](auto& f) { f.SetVOI(9, 250, 9, 250, 9, 250); })),
  Add(
    "grid_tetrahedralize", [] { return MakeGyroid(Id3(128)); }, Set<geometry_refinement::Tetrahedralize>()),
  Add("grid_triangulate", MakeSheet, Set<geometry_refinement::Triangulate>()),
  Add("grid_magnitude", MakeRichGrid, Set<vector_analysis::VectorMagnitude>("v"), Near(Width / 2, Width / 2)),
  Add("grid_statistics",
      MakeRichGrid,
      Set<density_estimate::Statistics>(),
      [](const DataSet&, const DataSet& output) { return output.HasField("Kurtosis"); }),
  Add("surface_normals", MakeSurface, Set<vector_analysis::SurfaceNormals>())
};

} // namespace

} // namespace benchmarking
