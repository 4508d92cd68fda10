// Runs the walkers in rounds, and gives their paths the input's fields.
#include "../FieldMaps.h"
#include "Paths.h"
#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/cont/ArrayHandleExtractComponent.h>
#include <vtkmlike/exec/ParametricCoordinates.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/Streamline.h>

namespace vtkmlike::filter::flow
{

using namespace filter::internal;

namespace
{

struct HasDimension : WorkletMapField
{
  using ControlSignature = void(FieldIn cell, WholeCellSetIn<> cells, FieldOut);

  IdComponent Dimension;

  VTKMLIKE_EXEC void operator()(Id cell, const AnyCells& cells, UInt8& has) const
  {
    has = DimensionOf(cells.GetCellShape(cell).Id) == Dimension;
  }
};

/// Puts the walkers into cells. Solids take them before surfaces do.
std::vector<Stepper> Enter(const Terrain& terrain, const ArrayHandle<Walker>& walkers)
{
  // Unless the shapes are listed, the first cell stands for all.
  const cont::CellSet& cells = terrain.Cells;
  const bool areListed = cells.GetData().Layout == CellData::Kind::Explicit;
  const ArrayHandleIndex differing(areListed ? cells.GetNumberOfCells() : Id{ cells.GetNumberOfCells() > 0 });
  const auto find = [&](int dimension) { return FindWhere(HasDimension{ {}, dimension }, differing, cells); };
  const ArrayHandle<Id> solids = find(3);
  const bool areAllSolid = solids.GetNumberOfValues() == differing.GetNumberOfValues();
  const bool hasSurface =
    !areAllSolid && find(2).GetNumberOfValues() > 0 && !IsAxisAligned(cells, terrain.Coordinates.GetData());

  std::vector<Stepper> steppers;
  if (solids.GetNumberOfValues() > 0 || !hasSurface)
  {
    steppers.push_back(EnterVolume(terrain, areAllSolid ? ArrayHandle<Id>() : solids, walkers));
  }
  if (hasSurface)
  {
    steppers.push_back(EnterSurface(terrain, walkers));
  }
  return steppers;
}

struct MakeWalker : WorkletMapField
{
  using ControlSignature = void(FieldIn index, WholeArrayIn seeds, FieldOut);

  Id Forward;
  Float64 Sign;

  VTKMLIKE_EXEC void operator()(Id index, const auto& seeds, Walker& walker) const
  {
    walker = { seeds.Get(index % seeds.GetNumberOfValues()).GetPosition(), index < Forward ? Sign : -Sign };
  }
};

struct IsOnItsWay : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(const Walker& walker, UInt8& is) const { is = walker.End == Ending::None; }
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
  const Terrain& terrain, const ArrayHandle<Walker>& walkers, Id seeds, bool keepsPaths, bool keepsCells)
{
  const std::vector<Stepper> steppers = Enter(terrain, walkers);
  std::vector<Round> rounds{ { {}, walkers, CountUp(seeds), -1, 1 } };
  const auto notePlaces = [&]
  { Invoke(NotePlace{}, rounds[0].Active, walkers, rounds[0].Places, rounds[0].Cells); };
  notePlaces();
  const Id mostSteps = terrain.Limits.MostSteps;
  Id room = keepsPaths ? Clamp((1 << 22) / Max(walkers.GetNumberOfValues(), Id{ 1 }), 4, 256) : mostSteps;
  for (Id done = 0; done < mostSteps; done += room, room *= 2)
  {
    const Round round{ {}, walkers, FindWhere(IsOnItsWay{}, walkers), done, Min(room, mostSteps - done) };
    const Id slots = round.Active.GetNumberOfValues() * round.Room;
    if (slots == 0)
    {
      break;
    }
    round.Places.Allocate(keepsPaths ? slots : 0);
    round.Cells.Allocate(keepsPaths && keepsCells ? slots : 0);
    rounds.push_back(round);
    for (const Stepper& advance : steppers)
    {
      advance(round);
    }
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

} // namespace

DataSet FilterParticleAdvection::Advect(const DataSet& input, Direction direction, bool keepsPaths)
{
  const cont::Field& active = GetFieldFromDataSet(input);
  const cont::Field& field =
    RequireField(input, active.IsCellField() ? Association::Cells : Association::Points,
                 active.GetData().GetNumberOfComponentsFlat() == 2 ? 2 : 3);
  constexpr Id stepLimit = (Id{ 1 } << 31) - 2;
  if (StepSize == 0 || !IsFinite(GetStepSize()) || NumberOfSteps.value_or(1) < 1 ||
      GetNumberOfSteps() > stepLimit || !(MaximumLength.value_or(1) > 0))
  {
    throw cont::ErrorFilterExecution(
      "A flow filter needs a finite step size other than 0, from 1 to 2^31 - 2 steps, and a length above 0.");
  }
  const cont::CoordinateSystem coordinates = input.GetCoordinateSystem(GetActiveCoordinateSystemIndex());
  const Id seeds = Seeds.GetNumberOfValues();
  const Id ways = direction == Direction::Both ? 2 : 1;
  const Id forward = direction == Direction::Backward ? 0 : seeds;
  const MakeWalker makeWalker{ {}, forward, GetStepSize() < 0 ? -1.0 : 1.0 };
  const auto walkers = Compute<Walker>(makeWalker, ArrayHandleIndex(ways * seeds), Seeds);

  UsedLength = MaximumLength.value_or(Infinity64());
  if (!MaximumLength && !NumberOfSteps)
  {
    const std::vector<Range> box = FindFiniteRanges(coordinates.GetData());
    UsedLength = 10 * Norm({ box[0].Length(), box[1].Length(), box[2].Length() });
  }
  const Id steps = NumberOfSteps.value_or(Max((Id{ 1 } << 27) / Max(ways * seeds, Id{ 1 }), Id{ 10000 }));
  const Rules rules{ .StepSize = Abs(GetStepSize()),
                     .MostSteps = Min(steps, stepLimit / ways),
                     .MostLength = UsedLength,
                     .EndsIdling = !StepSize || !NumberOfSteps };
  const cont::CellSet& cells = input.GetCellSet();
  const Terrain terrain{ {}, cells, coordinates, { Invoke.GetDevice(), input, field }, rules };
  std::vector<Round> rounds = Walk(terrain, walkers, seeds, keepsPaths, SampleFields);

  const OfPaths paths{ {}, forward, keepsPaths };
  const ArrayHandleIndex eachSeed(seeds);
  const ArrayHandle<Vec<UInt8, 2>> ends;
  const ArrayHandle<Id> starts;
  const Id count = ToOffsets(Compute<Id>(MeasurePath{ paths }, eachSeed, walkers, ends), starts);
  // Gives an array the points' places, or if it is of ids their cells.
  const auto arrange = [&](auto values)
  {
    values.Allocate(count);
    for (const Round& round : rounds)
    {
      Invoke(PutStep{ paths }, ArrayHandleIndex(round.Places.GetNumberOfValues()), round, starts, values);
    }
    return values;
  };
  const UnknownArrayHandle points = IsDouble(coordinates.GetData())
    ? UnknownArrayHandle(arrange(ArrayHandle<Vec3f_64>()))
    : arrange(ArrayHandle<Vec3f_32>());
  const ArrayHandle<Id> found = SampleFields ? arrange(ArrayHandle<Id>()) : ArrayHandle<Id>();
  const ArrayHandle<Vec3f_64> within =
    SampleFields ? arrange(ArrayHandle<Vec3f_64>()) : ArrayHandle<Vec3f_64>();
  rounds.clear();
  const auto nearest = Compute<Id>(PlaceInCell{}, found, within, cells, coordinates.GetData());
  const auto pass = [&](DataSet& result, const cont::Field& other)
  {
    if (other.IsWholeDataSetField())
    {
      result.AddField(other);
    }
    if (!SampleFields || other.HasRole(cont::Field::Role::Ghosts) ||
        !(other.IsCellField() || (other.IsPointField() && !input.HasCoordinateSystem(other.GetName()))))
    {
      return;
    }
    if (other.IsPointField())
    {
      cont::Field values = other;
      values.SetData(other.IsLabel() ? Gather(other.GetData(), nearest)
                                     : Sample(other.GetData(), cells, found, within, Nan64()));
      result.AddField(values);
      return;
    }
    // A point field keeps its name, whichever comes first.
    const std::string name =
      result.MakeUnusedName(input.MakeUnusedName(other.GetName(), Association::Points), Association::Points);
    cont::Field values(name, Association::Points, Gather(other.GetData(), found, Nan64()));
    values.SetComponentNames(other.GetComponentNames());
    for (const cont::Field::Role role : { cont::Field::Role::Scalars, cont::Field::Role::Vectors })
    {
      values.SetRole(role, other.HasRole(role) && input.FindField(role, Association::Points) == nullptr);
    }
    result.AddField(values);
  };
  const MadeCells made =
    MakeCells(count, keepsPaths ? CELL_SHAPE_EMPTY : CELL_SHAPE_VERTEX, WritePath{ paths }, eachSeed, starts);
  DataSet result =
    CreateResultCoordinateSystem(input, made.Over(count), { coordinates.GetName(), points }, pass);

  for (const IdComponent way : { 0, 1 })
  {
    Endings[way] = {};
    if (direction != (way == 0 ? Direction::Backward : Direction::Forward))
    {
      cont::ArrayCopy(cont::make_ArrayHandleExtractComponent(ends, way), Endings[way]);
    }
  }
  result.AddCellField("id", Pick(Compute<Id>(GetSeedId{}, Seeds), made.Sources));
  cont::Field ending("ending", Association::Cells, Gather(ends, made.Sources));
  ending.SetComponentNames({ "forward", "backward" });
  result.AddField(ending);
  return result;
}

cont::PartitionedDataSet FilterParticleAdvection::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  if (input.GetNumberOfPartitions() > 1)
  {
    throw cont::ErrorFilterExecution("A flow filter takes one partition, but was given " +
                                     std::to_string(input.GetNumberOfPartitions()) + ".");
  }
  return Filter::DoExecutePartitions(input);
}

DataSet ParticleAdvection::DoExecute(const DataSet& input)
{
  return Advect(input, Direction::Forward, false);
}

DataSet Streamline::DoExecute(const DataSet& input)
{
  return Advect(input, Way, true);
}

} // namespace vtkmlike::filter::flow
