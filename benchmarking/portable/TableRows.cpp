// Every filter, with its default options but for what it cannot run without.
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
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/Streamline.h>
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

constexpr double Volume = Width * Width * Width;

/// No integer equals it.
constexpr double Level = IsoValue * Amplitude + 0.5;
/// Of the gyroid in the cube: the area at that level, and the share of the volume above it.
constexpr double LevelArea = 7720;
constexpr double ShareAboveLevel = 0.403;

constexpr double LeastKept = 1.2 * Amplitude;
constexpr Id Seeds = 10000;
constexpr Id Steps = 200;
constexpr float StepSize = 0.02F;

/// A new filter runs each time, so that it can keep nothing from the last run.
template <typename Filter>
auto Make(void (*prepare)(Filter&) = nullptr)
{
  return [prepare](const DataSet& input)
  {
    Filter filter;
    filter.SetActiveField("f");
    filter.SetOutputFieldName("out");
    if (prepare != nullptr)
    {
      prepare(filter);
    }
    return filter.Execute(input);
  };
}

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

bool Anywhere(const Vec3f_64&)
{
  return true;
}

bool HasField(const Outcome& outcome)
{
  return HasGyroid(outcome, outcome.Output.GetField("f"));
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

Vec3f_32 SeedAt(Id seed)
{
  return Vec3f_32(static_cast<float>(Width / 2)) +
    Vec3f_32(Noise<float>(seed, 1), Noise<float>(seed, 2), Noise<float>(seed, 3)) * 10.0F;
}

template <typename Filter>
void SetFlow(Filter& filter)
{
  // Made once, and never destroyed, as the inputs are.
  static auto& seeds = *new ArrayHandle<vtkmlike::Particle>;
  if (seeds.GetNumberOfValues() == 0)
  {
    seeds.Allocate(Seeds);
    const auto portal = seeds.WritePortal();
    for (Id seed = 0; seed < Seeds; ++seed)
    {
      portal.Set(seed, vtkmlike::Particle(SeedAt(seed), seed));
    }
  }
  filter.SetSeeds(seeds);
  filter.SetStepSize(StepSize);
  filter.SetNumberOfSteps(Steps);
}

/// Whether each seed has a cell of `size` points, whose last is where the flow takes it.
auto HasPaths(std::size_t size)
{
  return [size](const Outcome& outcome)
  {
    const Numbers points = ReadNumbers(outcome.Output.GetCoordinateSystem());
    const auto hasArrived = [&](Id seed)
    {
      const std::vector<Id> ids = PointsOfCell(outcome.Output, seed);
      const Vec3f_64 end(points(ids.back(), 0), points(ids.back(), 1), points(ids.back(), 2));
      return ids.size() == size &&
        vtkmlike::Magnitude(end - Advected(Vec3f_64(SeedAt(seed)), Steps * double{ StepSize })) < 0.01;
    };
    // The peer loses a few particles between tetrahedra.
    return outcome.Output.GetNumberOfCells() == Seeds && ShareOf(Seeds, hasArrived) >= (IsPeer ? 0.9 : 1);
  };
}

std::vector<Row> MakeRows()
{
  using namespace contour;
  using namespace entity_extraction;
  using namespace vector_analysis;
  const std::vector<Type> scalars{ Type::Float, Type::Double, Type::Int16 };
  const std::vector<Type> all{ Type::Float, Type::Double, Type::Int16, Type::Vec3 };
  // For filters that do not touch the field.
  const std::vector<Type> one{ Type::Float };
  const auto hasGradient = [](const Outcome& o) { return HasGradient(o, o.Output.GetField("out")); };
  const int topology = ReadsFields | ReadsCells;
  return {
    { "contour", scalars, Content::AtPoints, ReadsAll, Make<Contour>([](auto& f) { f.SetIsoValue(Level); }),
      IsContour },
    { "slice", all, Content::AtPoints, ReadsAll,
      Make<Slice>(
        [](auto& f)
        {
          f.SetImplicitFunction(Tilted());
          f.SetGenerateNormals(false);
        }),
      IsSlice },
    { "clip", scalars, Content::AtPoints, ReadsAll,
      Make<ClipWithField>([](auto& f) { f.SetClipValue(Level); }), IsClipped },
    { "clip_plane", all, Content::AtPoints, ReadsAll,
      Make<ClipWithImplicitFunction>([](auto& f) { f.SetImplicitFunction(Tilted()); }), IsHalved },
    { "threshold", all, Content::AtPoints, topology,
      Make<Threshold>([](auto& f) { f.SetThresholdBetween(LeastKept, 2 * Amplitude); }), IsThresholded },
    { "external_faces", all, Content::AtCells, topology, Make<ExternalFaces>(), IsSkin },
    { "extract", all, Content::AtPoints, ReadsFields,
      Make<ExtractStructured>([](auto& f) { f.SetVOI(9, 250, 9, 250, 9, 250); }),
      [](const Outcome& o) { return o.Output.GetNumberOfPoints() == 241 * 241 * 241 && HasField(o); } },
    { "ghost_cell_remove", all, Content::AtCellsWithGhosts, topology,
      [](const DataSet& input) { return GhostCellRemove().Execute(input); }, LacksOuterCells },
    { "clean_grid", all, Content::AtPoints, ReadsAll, Make<clean_grid::CleanGrid>(), IsWhole },
    { "tetrahedralize", all, Content::AtCells, topology, Make<geometry_refinement::Tetrahedralize>(),
      IsCutInto(4) },
    { "triangulate", all, Content::AtCells, topology, Make<geometry_refinement::Triangulate>(),
      IsCutInto(3) },
    { "cell_average", all, Content::AtPoints, topology, Make<field_conversion::CellAverage>(), HasAverage },
    { "point_average", all, Content::AtCells, topology, Make<field_conversion::PointAverage>(), HasAverage },
    { "cell_gradient", all, Content::AtPoints, ReadsAll, Make<Gradient>(), hasGradient },
    { "point_gradient", all, Content::AtPoints, ReadsAll,
      Make<Gradient>([](auto& f) { f.SetComputePointGradient(true); }), hasGradient },
    { "magnitude", all, Content::AtPoints, ReadsFields, Make<VectorMagnitude>(),
      [](const Outcome& o) { return HasMagnitude(o, o.Output.GetField("out")); } },
    { "normals", one, Content::AtPoints, ReadsCells | ReadsPoints,
      Make<SurfaceNormals>([](auto& f) { f.SetPointNormalsName("out"); }),
      [](const Outcome& o) { return HasNormals(o, o.Output.GetPointField("out")); } },
    { "cell_measures", one, Content::AtPoints, ReadsCells | ReadsPoints, Make<mesh_info::CellMeasures>(),
      HasEqualMeasures },
    { "histogram", scalars, Content::AtPoints, ReadsFields, Make<density_estimate::Histogram>(),
      IsHistogram },
    { "statistics", scalars, Content::AtPoints, ReadsFields, Make<density_estimate::Statistics>(),
      HasStatistics },
    { "probe", all, Content::AtPoints, ReadsAll,
      Make<resampling::Probe>(
        [](auto& f)
        { f.SetGeometry(cont::DataSetBuilderUniform::Create(Id3(128), Vec3f_32(1), Vec3f_32(0.18F))); }),
      [](const Outcome& o) { return o.Output.GetNumberOfPoints() == 128 * 128 * 128 && HasField(o); } },
    { "advection",
      { Type::Vec3 },
      Content::Flow,
      ReadsAll,
      Make<flow::ParticleAdvection>(SetFlow),
      HasPaths(1) },
    { "streamline",
      { Type::Vec3 },
      Content::Flow,
      ReadsAll,
      Make<flow::Streamline>(SetFlow),
      HasPaths(Steps + 1) }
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
