// Runs the walkers in rounds, and gives their paths the input's fields.
#include "../FieldMaps.h"
#include "../Labels.h"
#include "Legs.h"
#include "Paths.h"
#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/cont/ArrayHandleExtractComponent.h>
#include <vtkmlike/exec/ParametricCoordinates.h>

namespace vtkmlike::filter::flow
{

using namespace filter::internal;

namespace
{

struct MakeWalker : WorkletMapField
{
  using ControlSignature = void(FieldIn index, WholeArrayIn seeds, FieldOut);

  Rules Limits;
  Id Forward;
  Float64 Sign;

  VTKMLIKE_EXEC void operator()(Id index, const auto& seeds, Walker& walker) const
  {
    walker = Limits.MakeWalker(seeds.Get(index % seeds.GetNumberOfValues()), index < Forward ? Sign : -Sign);
  }
};

struct NotePlace : WorkletMapField
{
  using ControlSignature = void(FieldIn seed, WholeArrayIn walkers, FieldOut place, FieldOut cell);

  VTKMLIKE_EXEC void operator()(Id seed, const auto& walkers, Vec3f_64& place, Id& cell) const
  {
    place = walkers.Get(seed).Position;
    cell = walkers.Get(seed).Source;
  }
};

/// The first round holds step 0: where each seed's line starts, or where its particle ends.
std::vector<Round> Walk(
  const Tracer& tracer, const ArrayHandle<Walker>& walkers, Id seeds, bool keepsPaths, bool keepsCells)
{
  tracer.Start(walkers);
  std::vector<Round> rounds{ { {}, walkers, CountUp(seeds), -1, 1 } };
  const auto notePlaces = [&]
  { Invoke(NotePlace{}, rounds[0].Active, walkers, rounds[0].Places, rounds[0].Cells); };
  notePlaces();
  const Id mostSteps = tracer.Land.Limits.MostSteps;
  Id room = keepsPaths ? Clamp((1 << 22) / Max(walkers.GetNumberOfValues(), Id{ 1 }), 4, 256) : mostSteps;
  for (Id done = 0; done < mostSteps; done += room, room *= 2)
  {
    const Round round{ {}, walkers, FindMoving(walkers), done, Min(room, mostSteps - done) };
    const Id slots = round.Active.GetNumberOfValues() * round.Room;
    if (slots == 0)
    {
      break;
    }
    round.Places.Allocate(keepsPaths ? slots : 0);
    round.Cells.Allocate(keepsPaths && keepsCells ? slots : 0);
    rounds.push_back(round);
    tracer.Advance(round);
  }
  if (!keepsPaths)
  {
    notePlaces();
  }
  return rounds;
}

/// Replaces a point's place by its parametric coordinates, and returns the nearest of its cell's points.
struct PlaceInCell : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn cell, FieldInOut, WholeCellSetIn<>, AsPoint<WholeArrayIn>, FieldOut);
  using ExecutionSignature = _5(_1, _2, _3, _4);

  VTKMLIKE_EXEC Id operator()(Id cell, Vec3f_64& within, const AnyCells& cells, const AnyPoints& points) const
  {
    if (cell < 0)
    {
      return -1;
    }
    const AnyIds ids = cells.GetIndices(cell);
    const CellPoints corners(points, ids);
    const CellShapeTagGeneric shape = cells.GetCellShape(cell);
    const Vec3f_64 place = within;
    IdComponent nearest = 0;
    for (IdComponent i = 1; i < ids.Count; ++i)
    {
      nearest = Norm(corners[i] - place) < Norm(corners[nearest] - place) ? i : nearest;
    }
    if (exec::WorldCoordinatesToParametricCoordinates(corners, place, shape, within) != ErrorCode::Success)
    {
      exec::ParametricCoordinatesPoint(ids.Count, nearest, shape, within);
    }
    return ids[nearest];
  }
};

/// Some of the input's point and cell fields, as point fields at places in its `found` cells. The places are
/// overwritten.
std::vector<cont::Field> SampleAlongPaths(const DataSet& input,
                                          const UnknownArrayHandle& coordinates,
                                          const std::vector<cont::Field>& fields,
                                          const ArrayHandle<Id>& found,
                                          const ArrayHandle<Vec3f_64>& within)
{
  const cont::CellSet& cells = input.GetCellSet();
  const auto nearest = Compute<Id>(PlaceInCell{}, found, within, cells, coordinates);
  constexpr auto points = cont::Field::Association::Points;
  DataSet named;
  named.AddPointField(PathCoordinates, found);
  std::vector<cont::Field> sampled;
  for (const cont::Field& field : fields)
  {
    // A point field keeps its name, whichever comes first.
    const bool keepsName = field.IsPointField() && field.GetName() != PathCoordinates;
    const std::string name = keepsName
      ? field.GetName()
      : named.MakeUnusedName(input.MakeUnusedName(field.GetName(), points), points);
    cont::Field values = field;
    if (field.IsPointField())
    {
      values.SetName(name);
      values.SetData(field.IsLabel() ? Gather(field.GetData(), nearest)
                                     : Sample(field.GetData(), cells, found, within, Nan64()));
    }
    else
    {
      values = AsLabels(cont::Field(name, points, Gather(field.GetData(), found, Nan64())), field.IsLabel());
      values.SetComponentNames(field.GetComponentNames());
      for (const cont::Field::Role role : { cont::Field::Role::Scalars, cont::Field::Role::Vectors })
      {
        values.SetRole(role, field.HasRole(role) && input.FindField(role, points) == nullptr);
      }
    }
    named.AddPointField(name, found);
    sampled.push_back(values);
  }
  return sampled;
}

/// The paths through a mesh that is not split, without leaving the device. Each seed has a line, which is
/// empty if it does not move.
Traces TraceWhole(const Tracer& tracer, const Journey& journey)
{
  const Id seeds = journey.Seeds.GetNumberOfValues();
  const bool samples = static_cast<bool>(journey.Sample);
  const MakeWalker makeWalker{ {}, tracer.Land.Limits, journey.Forward, journey.Sign };
  const auto walkers = Compute<Walker>(makeWalker, ArrayHandleIndex(journey.Walkers), journey.Seeds);
  std::vector<Round> rounds = Walk(tracer, walkers, seeds, journey.KeepsPaths, samples);

  Traces traces;
  Lines& lines = traces.Parts.emplace_back();
  lines.Seeds = rounds[0].Active;
  const OfPaths paths{ {}, journey.Forward, journey.KeepsPaths };
  const Id count =
    ToOffsets(Compute<Id>(MeasurePath{ paths }, ArrayHandleIndex(seeds), walkers, traces.Ends, lines.Behind),
              lines.Starts);
  // Gives an array the points' places, or if it is of ids their cells.
  const auto arrange = [&](auto values)
  {
    values.Allocate(count);
    for (const Round& round : rounds)
    {
      Invoke(PutStep{ paths }, ArrayHandleIndex(round.Places.GetNumberOfValues()), round, lines.Starts,
             values);
    }
    return values;
  };
  lines.Points = IsDouble(tracer.Land.Coordinates.GetData())
    ? UnknownArrayHandle(arrange(ArrayHandle<Vec3f_64>()))
    : arrange(ArrayHandle<Vec3f_32>());
  if (samples)
  {
    const ArrayHandle<Id> found = arrange(ArrayHandle<Id>());
    const ArrayHandle<Vec3f_64> places = arrange(ArrayHandle<Vec3f_64>());
    rounds.clear();
    lines.Fields = journey.Sample(0, found, places);
  }
  return traces;
}

/// Each cell's source is its line.
MadeCells ConnectPaths(const Lines& lines, bool areLines, bool isSurface)
{
  const Id points = lines.Points.GetNumberOfValues();
  const WritePath write{ {}, areLines ? CELL_SHAPE_POLY_LINE : CELL_SHAPE_VERTEX };
  MadeCells made = MakeCells(points, areLines ? CELL_SHAPE_EMPTY : CELL_SHAPE_VERTEX, write,
                             ArrayHandleIndex(lines.Seeds.GetNumberOfValues()), lines.Starts);
  if (isSurface)
  {
    const ArrayHandleIndex gaps(Max(made.Sources.GetNumberOfValues() - 1, Id{ 0 }));
    made =
      MakeCells(points, CELL_SHAPE_TRIANGLE, SweepPaths{}, gaps, made.Sources, lines.Starts, lines.Behind);
  }
  return made;
}

void RequireTimeStep(const cont::PartitionedDataSet& next, Id partitions, const Rules& rules)
{
  if (!rules.IsUnsteady() || !IsFinite(rules.NextTime - rules.PreviousTime) || rules.SuitCells())
  {
    throw cont::ErrorFilterExecution(
      "An unsteady flow needs SetStepSize, SetPreviousTime, and SetNextTime with a later, finite time.");
  }
  // A rank without a piece has no partition.
  if (partitions > 0 && next.GetNumberOfPartitions() != partitions)
  {
    throw cont::ErrorFilterExecution("An unsteady flow needs SetNextDataSet with the input's " +
                                     std::to_string(partitions) + " partitions, but has " +
                                     std::to_string(next.GetNumberOfPartitions()) + ".");
  }
  std::ranges::for_each(next, &DataSet::CheckSizes);
}

} // namespace

cont::PartitionedDataSet FilterParticleAdvection::Advect(const cont::PartitionedDataSet& input,
                                                         Product product,
                                                         Direction direction,
                                                         const TimeStep* later)
{
  if (StepSize == 0 || !IsFinite(GetStepSize()) || NumberOfSteps.value_or(1) < 1 ||
      GetNumberOfSteps() > StepLimit || !(MaximumLength.value_or(1) > 0))
  {
    throw cont::ErrorFilterExecution(
      "A flow filter needs a finite step size other than 0, from 1 to 2^31 - 2 steps, and a length above 0.");
  }
  Peers& peers = GetPeers();
  const Id partitions = input.GetNumberOfPartitions();
  const Id seeds = Seeds.GetNumberOfValues();
  const Id ways = direction == Direction::Both ? 2 : 1;
  UsedLength = MaximumLength.value_or(Infinity64());
  if (!MaximumLength && !NumberOfSteps && later == nullptr)
  {
    std::vector<Bounds> own(1);
    std::ranges::for_each(
      input, [&](const DataSet& part) { own[0].Include(FindFiniteBounds(GetCoordinates(part))); });
    std::ranges::for_each(peers.Gather(own), [&](const Bounds& other) { own[0].Include(other); });
    UsedLength = 10 * FindDiagonal(own[0]);
  }
  const Id steps = NumberOfSteps.value_or(Max((Id{ 1 } << 27) / Max(ways * seeds, Id{ 1 }), Id{ 10000 }));
  Rules rules{ .StepSize = Abs(GetStepSize()),
               .MostSteps = Min(steps, StepLimit / ways),
               .MostLength = UsedLength,
               .EndsIdling = (!StepSize || !NumberOfSteps) && later == nullptr,
               .IsEuler = IsEuler };
  if (later != nullptr)
  {
    rules.PreviousTime = later->PreviousTime;
    rules.NextTime = later->NextTime;
    RequireTimeStep(later->Data, partitions, rules);
  }
  const auto terrainOf = [&](const DataSet& data)
  { return MakeTerrain(data, GetActiveCoordinateSystemIndex(), RequireVelocity(data), rules); };
  std::vector<Tracer> tracers;
  for (Id index = 0; index < partitions; ++index)
  {
    const Terrain terrain = terrainOf(input.GetPartition(index));
    tracers.emplace_back(later != nullptr ? JoinTimes(terrain, terrainOf(later->Data.GetPartition(index)))
                                          : terrain);
  }

  Journey journey{ .Seeds = Seeds,
                   .Walkers = ways * seeds,
                   .Forward = direction == Direction::Backward ? 0 : seeds,
                   .Sign = GetStepSize() < 0 ? -1.0 : 1.0,
                   .KeepsPaths = product != Product::Ends,
                   .KeepsWhole = product == Product::Surface };
  if (SampleFields)
  {
    journey.Sample = [&](Id partition, const ArrayHandle<Id>& found, const ArrayHandle<Vec3f_64>& places)
    {
      const DataSet& data = input.GetPartition(partition);
      std::vector<cont::Field> fields;
      for (IdComponent index = 0; index < data.GetNumberOfFields(); ++index)
      {
        const cont::Field& field = data.GetField(index);
        if (IsPassed(data, field) && !field.HasRole(cont::Field::Role::Ghosts) &&
            (field.IsCellField() || (field.IsPointField() && !data.HasCoordinateSystem(field.GetName()))))
        {
          fields.push_back(field);
        }
      }
      std::vector<cont::Field> sampled = SampleAlongPaths(data, GetCoordinates(data), fields, found, places);
      std::ranges::for_each(sampled, [](cont::Field& field) { field.SetData(ToStored(field.GetData())); });
      return sampled;
    };
  }
  const Traces traces = peers.Ranks == 1 && partitions == 1
    ? TraceWhole(tracers[0], journey)
    : TraceAcross(Crossing(peers, tracers, rules), journey);
  tracers.clear();

  const ArrayHandle<Id> ids = Compute<Id>(GetSeedId{}, Seeds);
  const auto isEmpty = [](const Lines& lines) { return lines.Points.GetNumberOfValues() == 0; };
  const bool areAllEmpty = std::ranges::all_of(traces.Parts, isEmpty);
  cont::PartitionedDataSet results;
  for (Id index = 0; index < partitions; ++index)
  {
    const Lines& lines = traces.Parts[static_cast<std::size_t>(index)];
    if (areAllEmpty ? index > 0 : isEmpty(lines))
    {
      continue;
    }
    const MadeCells made = ConnectPaths(lines, journey.KeepsPaths, product == Product::Surface);
    DataSet result =
      CreateResultCoordinateSystem(input.GetPartition(index), made.Over(lines.Points.GetNumberOfValues()),
                                   { PathCoordinates, lines.Points }, PassWholeField);
    std::ranges::for_each(lines.Fields, [&](const cont::Field& field) { result.AddField(field); });
    AddSeedFields(result, Pick(lines.Seeds, made.Sources), ids, traces.Ends);
    results.AppendPartition(result);
  }
  PassFieldsOfAll(input, results);

  for (const IdComponent way : { 0, 1 })
  {
    Endings[way] = {};
    if (direction != (way == 0 ? Direction::Backward : Direction::Forward))
    {
      cont::ArrayCopy(cont::make_ArrayHandleExtractComponent(traces.Ends, way), Endings[way]);
    }
  }
  return results;
}

} // namespace vtkmlike::filter::flow
