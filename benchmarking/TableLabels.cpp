// The rows of the filters' table for label maps, integrals and Gaussian smoothing, which Viskores lacks.
#include "portable/Table.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/filter/contour/SurfaceNets.h>
#include <vtkmlike/filter/image_processing/GaussianSmooth.h>
#include <vtkmlike/filter/mesh_info/Flux.h>
#include <vtkmlike/filter/mesh_info/IntegrateAttributes.h>

#include <cmath>

namespace benchmarking
{

namespace
{

using vtkmlike::filter::contour::SurfaceNets;
using vtkmlike::filter::image_processing::GaussianSmooth;
using vtkmlike::filter::mesh_info::Flux;
using vtkmlike::filter::mesh_info::IntegrateAttributes;

/// Where the gyroid is above its level, each eighth of the cube has a label of its own.
template <typename T>
void LabelEighthsAs(DataSet& grid)
{
  const cont::UnknownArrayHandle gyroid = grid.GetField("f").GetData();
  if (!gyroid.IsBaseComponentType<T>())
  {
    return;
  }
  const auto values = gyroid.AsArrayHandle<ArrayHandle<T>>().ReadPortal();
  const Id side = LargeGrid().Lattice[0];
  std::vector<T> labels;
  labels.reserve(static_cast<std::size_t>(values.GetNumberOfValues()));
  for (Id row = 0; row < side * side; ++row)
  {
    const Id first = 1 + (row % side < side / 2 ? 0 : 2) + (row / side < side / 2 ? 0 : 4);
    for (Id i = 0; i < side; ++i)
    {
      labels.push_back(
        static_cast<T>(values.Get(row * side + i) > Level ? first + (i < side / 2 ? 0 : 1) : 0));
    }
  }
  grid.AddPointField("f", cont::make_ArrayHandleMove(std::move(labels)));
}

void LabelEighths(DataSet& grid)
{
  LabelEighthsAs<float>(grid);
  LabelEighthsAs<double>(grid);
  LabelEighthsAs<vtkmlike::Int16>(grid);
}

/// A face to the background lies on the gyroid or on the cube, and any other on a plane through the middle.
bool IsNetOfEighths(const Outcome& outcome)
{
  const Numbers sides = ReadNumbers(outcome.Output.GetField("out"));
  const double step = outcome.On.GetSpacing();
  const auto isRight = [&](Id face, const Vec3f_64& place)
  {
    const Vec3f_64 away = vtkmlike::Abs(place - Vec3f_64(Width / 2));
    const double above = (GyroidAt(place) - Level) / (3 * Amplitude * step);
    if (sides(face, 1) == 0)
    {
      return above > -1 &&
        (above < 1 || vtkmlike::Max(vtkmlike::Max(away[0], away[1]), away[2]) > Width / 2 - step);
    }
    return above > -1 && sides(face, 0) < sides(face, 1) &&
      vtkmlike::Min(vtkmlike::Min(away[0], away[1]), away[2]) < step;
  };
  return std::abs(static_cast<double>(outcome.Output.GetNumberOfPoints()) / 5.97e6 - 1) < 0.01 &&
    HoldsAt(outcome.Output, true, isRight);
}

/// Each of the gyroid's terms is a wave along two axes, which each damp it.
bool IsBlurredGyroid(const Outcome& outcome)
{
  const cont::Field& field = outcome.Output.GetField("out");
  const Numbers values = ReadNumbers(field);
  const int last = field.GetData().GetNumberOfComponentsFlat() - 1;
  const double sigma = outcome.On.GetSpacing();
  return HoldsAt(outcome.Output, false,
                 [&](Id point, const Vec3f_64& place)
                 {
                   const Vec3f_64 away = vtkmlike::Abs(place - Vec3f_64(Width / 2));
                   return vtkmlike::Max(vtkmlike::Max(away[0], away[1]), away[2]) > Width / 2 - 4 * sigma ||
                     std::abs(values(point, last) - std::exp(-sigma * sigma) * GyroidAt(place, last)) < 1.5;
                 });
}

double GetFigure(const Outcome& outcome, const char* name)
{
  return ReadNumbers(outcome.Output.GetField(name))(0, 0);
}

/// Over whole periods the gyroid's integral is 0.
bool HasIntegralOfGyroid(const Outcome& outcome)
{
  return std::abs(GetFigure(outcome, "Volume") / Volume - 1) < 1e-5 &&
    std::abs(GetFigure(outcome, "f")) < 1e-3 * Amplitude * Volume;
}

bool HasFluxOfTriangles(const Outcome& outcome)
{
  const Numbers places = ReadNumbers(outcome.Input.GetCoordinateSystem());
  const Numbers flows = ReadNumbers(outcome.Input.GetField("f"));
  const auto at = [](const Numbers& numbers, Id point)
  { return Vec3f_64(numbers(point, 0), numbers(point, 1), numbers(point, 2)); };
  double flux = 0;
  for (Id cell = 0; cell < outcome.Input.GetNumberOfCells(); ++cell)
  {
    const std::vector<Id> ids = PointsOfCell(outcome.Input, cell);
    const Vec3f_64 area =
      vtkmlike::Cross(at(places, ids[1]) - at(places, ids[0]), at(places, ids[2]) - at(places, ids[0]));
    flux += vtkmlike::Dot(area, at(flows, ids[0]) + at(flows, ids[1]) + at(flows, ids[2])) / 6;
  }
  return std::abs(GetFigure(outcome, "Flux") - flux) < 1e-9 * Amplitude * LevelArea &&
    std::abs(GetFigure(outcome, "Area") / LevelArea - 1) < 0.01;
}

bool AddLabelRows()
{
  const auto rough = Make<SurfaceNets>([](SurfaceNets& nets) { nets.SetSmoothing(false); });
  AddRow(LargeGrid(), { "surface_nets", Scalars, Content::AtPoints, ReadsFields, rough, IsNetOfEighths },
         LabelEighths);
  AddRow(
    LargeGrid(),
    { "smooth_nets", { Type::Int16 }, Content::AtPoints, ReadsFields, Make<SurfaceNets>(), IsNetOfEighths },
    LabelEighths);
  const auto blur =
    Make<GaussianSmooth>([](GaussianSmooth& gaussian) { gaussian.SetSigma(Grid().GetSpacing()); });
  AddRow(Grid(), { "gaussian", AllTypes, Content::AtPoints, ReadsFields, blur, IsBlurredGyroid });
  for (const Mesh* mesh : { &Grid(), &Tetrahedra() })
  {
    AddRow(*mesh,
           { "integrals", AllTypes, Content::AtPoints, ReadsAll, Make<IntegrateAttributes>(),
             HasIntegralOfGyroid });
  }
  AddRow(Surface(),
         { "flux", { Type::Vec3 }, Content::AtPoints, ReadsAll, Make<Flux>(), HasFluxOfTriangles });
  return true;
}

const bool AreLabelRowsAdded = AddLabelRows();

} // namespace

} // namespace benchmarking
