// The filters that cut, extract and differentiate, with their default options but for what they cannot run
// without.
#include "Table.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

#include <algorithm>
#include <stdexcept>

namespace benchmarking
{

namespace
{

using namespace vtkmlike::filter;

/// The share of the cube in which the gyroid is above the level.
constexpr double ShareAboveLevel = 0.403;

constexpr double LeastKept = 1.2 * Amplitude;

/// Through the middle, and across the cube's four upright sides.
vtkmlike::Plane Tilted()
{
  return { Vec3f_32(static_cast<float>(Width / 2)), Vec3f_32(1, 2, 3) };
}

double AboveTilted(const Vec3f_64& place)
{
  return place[0] + 2 * place[1] + 3 * place[2] - 3 * Width;
}

/// How far a place is inside the cube.
double DepthOf(const Vec3f_64& place)
{
  return std::min({ place[0], place[1], place[2], Width - place[0], Width - place[1], Width - place[2] });
}

bool HasAverage(const Outcome& outcome)
{
  const cont::Field& average = outcome.Output.GetField("out");
  return average.IsCellField() != outcome.Input.GetField("f").IsCellField() && HasGyroid(outcome, average);
}

/// How far the gyroid may be from what the mesh makes of it.
double ErrorOn(const Mesh& mesh)
{
  return Amplitude * mesh.GetSpacing() * mesh.GetSpacing() + 2;
}

bool IsContour(const Outcome& outcome)
{
  return HasField(outcome) && HasNormals(outcome, outcome.Output.GetPointField("normals")) &&
    Covers(outcome, LevelArea,
           [&](const Vec3f_64& place) { return std::abs(GyroidAt(place) - Level) < ErrorOn(outcome.On); });
}

bool IsSlice(const Outcome& outcome)
{
  return HasField(outcome) &&
    Covers(outcome, Width * Width * std::sqrt(14.0) / 3,
           [](const Vec3f_64& place) { return std::abs(AboveTilted(place)) < 1e-3; });
}

bool IsClipped(const Outcome& outcome)
{
  return HasField(outcome) &&
    Covers(outcome, ShareAboveLevel * Volume,
           [&](const Vec3f_64& place) { return GyroidAt(place) > Level - ErrorOn(outcome.On); });
}

bool IsHalved(const Outcome& outcome)
{
  return HasField(outcome) &&
    Covers(outcome, Volume / 2, [](const Vec3f_64& place) { return AboveTilted(place) > -1e-3; });
}

bool IsThresholded(const Outcome& outcome)
{
  const Numbers values = ReadNumbers(outcome.Input.GetField("f"));
  const auto shareKept = [&](const DataSet& data)
  {
    return ShareOf(data.GetNumberOfCells(),
                   [&](Id cell)
                   {
                     const std::vector<Id> ids = PointsOfCell(data, cell);
                     return std::any_of(ids.begin(), ids.end(),
                                        [&](Id point) { return values(point, 0) >= LeastKept; });
                   });
  };
  const double share = static_cast<double>(outcome.Output.GetNumberOfCells()) /
    static_cast<double>(outcome.Input.GetNumberOfCells());
  return std::abs(shareKept(outcome.Input) - share) < 0.01 && shareKept(outcome.Output) == 1 &&
    HasField(outcome);
}

bool IsSkin(const Outcome& outcome)
{
  return HasField(outcome) &&
    Covers(outcome, 6 * Width * Width, [](const Vec3f_64& place) { return DepthOf(place) < 1e-3; });
}

bool LacksOuterCells(const Outcome& outcome)
{
  const Id n = outcome.On.Lattice[0] - 1;
  const double h = outcome.On.GetSpacing();
  return outcome.Output.GetNumberOfCells() ==
    outcome.Input.GetNumberOfCells() / (n * n * n) * (n - 2) * (n - 2) * (n - 2) &&
    HasField(outcome) &&
    Covers(outcome, std::pow(Width - 2 * h, 3), [h](const Vec3f_64& place) { return DepthOf(place) > h; });
}

bool IsWhole(const Outcome& outcome)
{
  const bool isFlat = outcome.On.Lattice[2] == 1;
  return outcome.Output.GetNumberOfPoints() == outcome.Input.GetNumberOfPoints() && HasField(outcome) &&
    Covers(outcome, isFlat ? Width * Width : Volume, Anywhere);
}

auto IsCutInto(int corners)
{
  return [corners](const Outcome& outcome)
  { return outcome.Output.GetCellSet().GetNumberOfPointsInCell(0) == corners && IsWhole(outcome); };
}

bool HasEqualMeasures(const Outcome& outcome)
{
  const Numbers measures = ReadNumbers(outcome.Output.GetCellField("out"));
  const Id cells = outcome.Input.GetNumberOfCells();
  const double each = Volume / static_cast<double>(cells);
  return ShareOf(cells, [&](Id cell) { return std::abs(measures(cell, 0) / each - 1) < 1e-2; }) == 1;
}

bool IsHistogram(const Outcome& outcome)
{
  const Numbers values = ReadNumbers(outcome.Input.GetField("f"));
  const Numbers bins = ReadNumbers(outcome.Output.GetField("out"));
  const Id points = outcome.Input.GetNumberOfPoints();
  double counted = 0;
  bool matches = true;
  for (int bin = 0; bin < 10; ++bin)
  {
    // The gyroid runs from -1.5 to 1.5.
    const double top = Amplitude * (0.3 * (bin + 1) - 1.5);
    counted += bins(bin, 0);
    const double share = ShareOf(points, [&](Id point) { return values(point, 0) <= top; });
    matches = matches && std::abs(counted / static_cast<double>(points) - share) < 0.015;
  }
  return matches && counted == static_cast<double>(points);
}

bool HasStatistics(const Outcome& outcome)
{
  const auto isNear = [&](const char* name, double value, double tolerance)
  { return std::abs(ReadNumbers(outcome.Output.GetField(name))(0, 0) - value) <= tolerance; };
  const double tolerance = 0.01 * Amplitude;
  return isNear("N", static_cast<double>(outcome.Input.GetNumberOfPoints()), 0) &&
    isNear("Max", 1.5 * Amplitude, tolerance) && isNear("Mean", 0, tolerance) &&
    isNear("PopulationStddev", std::sqrt(0.75) * Amplitude, tolerance);
}

std::vector<Row> MakeRows()
{
  using namespace contour;
  using namespace entity_extraction;
  using namespace vector_analysis;
  const auto hasGradient = [](const Outcome& o) { return HasGradient(o, o.Output.GetField("out")); };
  const int topology = ReadsFields | ReadsCells;
  return {
    { "contour", Scalars, Content::AtPoints, ReadsAll, Make<Contour>([](auto& f) { f.SetIsoValue(Level); }),
      IsContour },
    { "slice", AllTypes, Content::AtPoints, ReadsAll,
      Make<Slice>(
        [](auto& f)
        {
          f.SetImplicitFunction(Tilted());
          f.SetGenerateNormals(false);
        }),
      IsSlice },
    { "clip", Scalars, Content::AtPoints, ReadsAll,
      Make<ClipWithField>([](auto& f) { f.SetClipValue(Level); }), IsClipped },
    { "clip_plane", AllTypes, Content::AtPoints, ReadsAll,
      Make<ClipWithImplicitFunction>([](auto& f) { f.SetImplicitFunction(Tilted()); }), IsHalved },
    { "threshold", AllTypes, Content::AtPoints, topology,
      Make<Threshold>([](auto& f) { f.SetThresholdBetween(LeastKept, 2 * Amplitude); }), IsThresholded },
    { "external_faces", AllTypes, Content::AtCells, topology, Make<ExternalFaces>(), IsSkin },
    { "extract", AllTypes, Content::AtPoints, ReadsFields,
      Make<ExtractStructured>([](auto& f) { f.SetVOI(9, 250, 9, 250, 9, 250); }),
      [](const Outcome& o) { return o.Output.GetNumberOfPoints() == 241 * 241 * 241 && HasField(o); } },
    { "ghost_cell_remove", AllTypes, Content::AtCellsWithGhosts, topology,
      [](const DataSet& input) { return GhostCellRemove().Execute(input); }, LacksOuterCells },
    { "clean_grid", AllTypes, Content::AtPoints, ReadsAll, Make<clean_grid::CleanGrid>(), IsWhole },
    { "tetrahedralize", AllTypes, Content::AtCells, topology, Make<geometry_refinement::Tetrahedralize>(),
      IsCutInto(4) },
    { "triangulate", AllTypes, Content::AtCells, topology, Make<geometry_refinement::Triangulate>(),
      IsCutInto(3) },
    { "cell_average", AllTypes, Content::AtPoints, topology, Make<field_conversion::CellAverage>(),
      HasAverage },
    { "point_average", AllTypes, Content::AtCells, topology, Make<field_conversion::PointAverage>(),
      HasAverage },
    { "cell_gradient", AllTypes, Content::AtPoints, ReadsAll, Make<Gradient>(), hasGradient },
    { "point_gradient", AllTypes, Content::AtPoints, ReadsAll,
      Make<Gradient>([](auto& f) { f.SetComputePointGradient(true); }), hasGradient },
    { "magnitude", AllTypes, Content::AtPoints, ReadsFields, Make<VectorMagnitude>(),
      [](const Outcome& o) { return HasMagnitude(o, o.Output.GetField("out")); } },
    { "normals", OneType, Content::AtPoints, ReadsCells | ReadsPoints,
      Make<SurfaceNormals>([](auto& f) { f.SetPointNormalsName("out"); }),
      [](const Outcome& o) { return HasNormals(o, o.Output.GetPointField("out")); } },
    { "cell_measures", OneType, Content::AtPoints, ReadsCells | ReadsPoints, Make<mesh_info::CellMeasures>(),
      HasEqualMeasures },
    { "histogram", Scalars, Content::AtPoints, ReadsFields, Make<density_estimate::Histogram>(),
      IsHistogram },
    { "statistics", Scalars, Content::AtPoints, ReadsFields, Make<density_estimate::Statistics>(),
      HasStatistics },
    { "probe", AllTypes, Content::AtPoints, ReadsAll,
      Make<resampling::Probe>(
        [](auto& f)
        { f.SetGeometry(cont::DataSetBuilderUniform::Create(Id3(128), Vec3f_32(1), Vec3f_32(0.18F))); }),
      [](const Outcome& o) { return o.Output.GetNumberOfPoints() == 128 * 128 * 128 && HasField(o); } }
  };
}

bool AddRows()
{
  for (const Row& row : MakeRows())
  {
    const std::string name = row.Name;
    if (name == "triangulate" || name == "normals")
    {
      AddRow(name == "normals" ? Surface() : Sheet(), row);
      continue;
    }
    AddRow(Grid(), row);
    if (name != "extract" && name != "tetrahedralize")
    {
      AddRow(Tetrahedra(), row);
    }
  }
  return true;
}

const bool AreRowsAdded = AddRows();

} // namespace

Row FindRow(const std::string& name)
{
  for (const Row& row : MakeRows())
  {
    if (row.Name == name)
    {
      return row;
    }
  }
  throw std::invalid_argument("The table has no row " + name + ".");
}

} // namespace benchmarking
