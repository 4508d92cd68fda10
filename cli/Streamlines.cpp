#include "Streamlines.h"

#include "Facts.h"
#include "Fields.h"
#include "Host.h"
#include "Text.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/filter/resampling/Probe.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace vtkmlike::cli
{
namespace
{

using Path = std::vector<Vec3f_64>;

/// Points that fill the unit cube evenly, however many are taken.
Vec3f_64 Spread(Id index)
{
  // The inverse powers of the root of x^4 = x + 1.
  const Vec3f_64 steps(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
  const Vec3f_64 place = 0.5 + steps * static_cast<Float64>(index);
  return place - Floor(place);
}

/// Gives each cell a share of the seeds by the square of its lowest speed.
std::vector<Vec3f_64> SeedWhereFast(const cont::DataSet& data,
                                    const cont::Field& speed,
                                    Float64 topSpeed,
                                    Id count)
{
  cont::Token token;
  const auto cells = ReadCells(data, token);
  const auto points = ReadPoints(data, token);
  cont::ArrayHandle<Float64> doubles;
  cont::ArrayCopyShallowIfPossible(speed.GetData(), doubles);
  const auto speeds = doubles.ReadPortal();
  const auto weigh = [&](Id cell)
  {
    const auto ids = cells.GetIndices(cell);
    Float64 slowest = speed.IsCellField() ? speeds.Get(cell) : topSpeed;
    for (IdComponent i = 0; speed.IsPointField() && i < ids.GetNumberOfComponents(); ++i)
    {
      slowest = IsFinite(speeds.Get(ids[i])) ? Min(slowest, speeds.Get(ids[i])) : 0;
    }
    // A measured flow has noise everywhere, which would add up to a few stray seeds.
    const bool isFlow = IsFinite(slowest) && slowest > topSpeed / 50;
    return ids.GetNumberOfComponents() > 0 && isFlow ? MagnitudeSquared(slowest / topSpeed) : 0;
  };
  Float64 total = 0;
  for (Id cell = 0; cell < data.GetNumberOfCells(); ++cell)
  {
    total += weigh(cell);
  }
  // As where every cell touches a wall.
  const bool areAllSlow = total == 0;
  total = areAllSlow ? static_cast<Float64>(data.GetNumberOfCells()) : total;

  std::vector<Vec3f_64> seeds;
  Float64 passed = 0;
  for (Id cell = 0; cell < data.GetNumberOfCells(); ++cell)
  {
    passed += areAllSlow ? 1 : weigh(cell);
    const auto ids = cells.GetIndices(cell);
    const IdComponent corners = ids.GetNumberOfComponents();
    while (corners > 0 &&
           static_cast<Float64>(seeds.size()) + 0.5 < passed / total * static_cast<Float64>(count))
    {
      Vec3f_64 sum(0);
      Float64 weights = 0;
      for (IdComponent i = 0; i < corners; ++i)
      {
        const Float64 weight =
          0.01 + MagnitudeSquared(ReduceProduct(Spread(std::ssize(seeds) * corners + i)));
        sum += weight * (points.Get(ids[i]) - points.Get(ids[0]));
        weights += weight;
      }
      seeds.push_back(points.Get(ids[0]) + sum / weights);
    }
  }
  return seeds;
}

/// The seeds that the options place. Empty if they leave that to the flow.
std::vector<Vec3f_64> PlaceSeeds(const Options& options)
{
  const FlowChoice& flow = options.Flow;
  const ShapeChoice& shape = options.Shape;
  if (flow.SeedLine.empty() && !shape.Ball && !shape.Block)
  {
    return flow.Seeds;
  }
  std::vector<Vec3f_64> seeds;
  for (Id index = 0; std::ssize(seeds) < flow.SeedCount; ++index)
  {
    if (!flow.SeedLine.empty())
    {
      const Float64 along =
        flow.SeedCount > 1 ? static_cast<Float64>(index) / static_cast<Float64>(flow.SeedCount - 1) : 0.5;
      seeds.push_back(flow.SeedLine[0] + along * (flow.SeedLine[1] - flow.SeedLine[0]));
    }
    else if (shape.Block)
    {
      seeds.push_back(shape.Block->MinCorner() +
                      Spread(index) * (shape.Block->MaxCorner() - shape.Block->MinCorner()));
    }
    else if (const Vec3f_64 offset = 2.0 * Spread(index) - 1.0; MagnitudeSquared(offset) <= 1)
    {
      seeds.push_back(shape.Ball->GetCenter() + shape.Ball->GetRadius() * offset);
    }
  }
  return seeds;
}

/// The median, over a sample of the cells, of the shortest edge at their first point. 0 if they have no
/// edges.
Float64 FindCellSize(const cont::DataSet& data)
{
  cont::Token token;
  const auto cells = ReadCells(data, token);
  const auto points = ReadPoints(data, token);
  std::vector<Float64> sizes;
  for (Id sample = 0; sample < 1000; ++sample)
  {
    const auto ids =
      cells.GetIndices(static_cast<Id>(Spread(sample)[0] * static_cast<Float64>(data.GetNumberOfCells())));
    Float64 nearest = Infinity64();
    for (IdComponent i = 1; i < ids.GetNumberOfComponents(); ++i)
    {
      const Float64 distance = Magnitude(points.Get(ids[i]) - points.Get(ids[0]));
      nearest = distance > 0 ? Min(nearest, distance) : nearest;
    }
    if (IsFinite(nearest))
    {
      sizes.push_back(nearest);
    }
  }
  std::sort(sizes.begin(), sizes.end());
  return sizes.empty() ? 0 : sizes[sizes.size() / 2];
}

/// Adds each of the filter's lines to its seed's path. Those that run upstream must come first.
void Extend(std::vector<Path>& paths, const cont::DataSet& lines, bool runUpstream)
{
  cont::Token token;
  const auto cells = ReadCells(lines, token);
  const auto points = ReadPoints(lines, token);
  const auto seeds =
    lines.GetCellField("id").GetData().AsArrayHandle<cont::ArrayHandle<Id>>().ReadPortal(token);
  for (Id line = 0; line < lines.GetNumberOfCells(); ++line)
  {
    Path& path = paths[static_cast<std::size_t>(seeds.Get(line))];
    const auto ids = cells.GetIndices(line);
    const IdComponent count = ids.GetNumberOfComponents();
    for (IdComponent i = path.empty() ? 0 : 1; i < count; ++i)
    {
      path.push_back(points.Get(ids[runUpstream ? count - 1 - i : i]));
    }
  }
}

cont::DataSet ToPolylines(const std::vector<Path>& paths, const std::string& coordinatesName)
{
  std::vector<Vec3f_64> points;
  std::vector<IdComponent> sizes;
  for (const Path& path : paths)
  {
    if (!path.empty())
    {
      points.insert(points.end(), path.begin(), path.end());
      sizes.push_back(static_cast<IdComponent>(path.size()));
    }
  }
  std::vector<Id> connectivity(points.size());
  std::iota(connectivity.begin(), connectivity.end(), 0);
  return cont::DataSetBuilderExplicit::Create(points, std::vector<UInt8>(sizes.size(), CELL_SHAPE_POLY_LINE),
                                              sizes, connectivity, coordinatesName);
}

/// Gives the lines the fields of `data`.
void Sample(const cont::DataSet& data, cont::DataSet& lines)
{
  filter::resampling::Probe probe;
  probe.SetGeometry(lines);
  for (const cont::Field& field : ListFields(probe.Execute(data)))
  {
    if (field.GetName() != "HIDDEN")
    {
      lines.AddField(field);
    }
  }
}

} // namespace

cont::DataSet TraceStreamlines(const cont::DataSet& data, const Options& options, Report& report)
{
  const FlowChoice& flow = options.Flow;
  const cont::Field velocity = ChooseField(data, options.Field, Need::Vectors, report);
  const cont::Field speed = ToScalars(data, velocity, {});
  const Float64 topSpeed = Describe(speed).Values.Max;
  const Float64 cellSize = data.GetNumberOfCells() > 0 ? FindCellSize(data) : 0;
  if (cellSize == 0)
  {
    throw std::runtime_error("streamlines need cells to flow through, but there are only points.");
  }
  if (topSpeed <= 0)
  {
    throw std::runtime_error(Quote(velocity.GetName()) +
                             " is zero or not finite everywhere, so nothing flows.");
  }

  std::vector<Vec3f_64> places = PlaceSeeds(options);
  if (places.empty())
  {
    places = SeedWhereFast(data, speed, topSpeed, flow.SeedCount);
  }
  std::vector<Particle> seeds;
  seeds.reserve(places.size());
  for (const Vec3f_64& place : places)
  {
    seeds.emplace_back(place, std::ssize(seeds));
  }
  const Float64 step = flow.StepSize.value_or(cellSize / 2 / topSpeed);
  report.Add("seeds", static_cast<Id>(seeds.size()));
  report.Add("step_size", step);

  filter::flow::Streamline streamline;
  streamline.SetActiveField(velocity.GetName(), velocity.GetAssociation());
  streamline.SetSeeds(seeds);
  streamline.SetNumberOfSteps(flow.Steps);
  std::vector<Path> paths(seeds.size());
  for (const bool isUpstream : { true, false })
  {
    if (flow.Direction != (isUpstream ? "forward" : "backward"))
    {
      streamline.SetStepSize(isUpstream ? -step : step);
      Extend(paths, streamline.Execute(data), isUpstream);
    }
  }

  cont::DataSet lines = ToPolylines(paths, data.GetCoordinateSystemName());
  Sample(data, lines);
  std::vector<Id> moved;
  for (const Particle& seed : seeds)
  {
    if (!paths[static_cast<std::size_t>(seed.GetID())].empty())
    {
      moved.push_back(seed.GetID());
    }
  }
  lines.AddCellField("seed", moved);
  if (moved.empty())
  {
    report.Warnings.push_back("The result is empty, since no seed moves. The data span " +
                              ToText(FindBounds(data)) + ".");
  }
  return lines;
}

} // namespace vtkmlike::cli
