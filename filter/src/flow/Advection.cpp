// Runs the walkers in rounds, and makes their steps into a data set.
#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "Walker.h"
#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/exec/ParametricCoordinates.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/Streamline.h>

namespace vtkmlike::filter::internal
{

Flow ReadFlow(Launch& launch, const DataSet& data, const cont::Field& field)
{
  AnyPoints velocities = ReadPoints(launch, field.GetData());
  if (field.GetData().GetNumberOfComponentsFlat() == 2)
  {
    velocities.Axes[2] = { reinterpret_cast<const char*>(Zeros<Float32>(launch, 1)), 0, ScalarType::Float32 };
  }
  return { velocities, field.IsCellField(), ReadOrNull(launch, ClassifyCells(launch.GetDevice(), data)) };
}

} // namespace vtkmlike::filter::internal

namespace vtkmlike::filter::flow
{

using namespace filter::internal;

namespace
{

/// Bit d for a cell of dimension d.
struct DimensionBit
{
  AnyCells Cells;

  VTKMLIKE_EXEC Int32 operator()(Id cell) const
  {
    return 1 << Max(DimensionOf(Cells.GetCellShape(cell).Id), 0);
  }
};

struct IsSolid
{
  AnyCells Cells;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const { return DimensionOf(Cells.GetCellShape(cell).Id) == 3; }
};

/// In the order in which they take seeds.
std::vector<std::unique_ptr<Stepper>> MakeSteppers(Launch& launch,
                                                   const cont::CellSet& cells,
                                                   const cont::CoordinateSystem& coordinates,
                                                   const Flow& flow,
                                                   const Rules& rules)
{
  constexpr Int32 flat = 1 << 2;
  constexpr Int32 solid = 1 << 3;
  const AnyCells read = ReadCells(launch, cells);
  const Id differing = read.Shapes != nullptr ? read.Count : Min(read.Count, Id{ 1 });
  const Int32 kinds =
    Reduce(launch, cont::make_ArrayHandleImplicit(DimensionBit{ read }, differing), 0, BitwiseOr{});
  const bool hasSurface = (kinds & flat) != 0 && !IsAxisAligned(cells, coordinates.GetData());

  std::vector<std::unique_ptr<Stepper>> steppers;
  if (kinds > solid)
  {
    const ArrayHandle<Id> solids = FindFlagged(launch, Tabulate(launch, read.Count, IsSolid{ read }));
    steppers.push_back(
      MakeVolumeStepper(launch, SelectCells(cells, solids), Read(launch, solids), coordinates, flow, rules));
  }
  else if (!hasSurface)
  {
    steppers.push_back(MakeVolumeStepper(launch, cells, nullptr, coordinates, flow, rules));
  }
  if (hasSurface)
  {
    steppers.push_back(MakeSurfaceStepper(launch, cells, coordinates, flow, rules));
  }
  return steppers;
}

/// The walkers are one for each seed forward if that way is traced, and then likewise backward.
struct Paths
{
  const Particle* Seeds;
  Id SeedCount;
  Id Forward;
  Id Count;
  Walker* Walkers;

  VTKMLIKE_INLINE Id GetStepsBack(Id seed) const
  {
    return Count > Forward ? Walkers[Forward + seed].Steps : 0;
  }
  VTKMLIKE_INLINE Id GetSteps(Id seed) const
  {
    return GetStepsBack(seed) + (Forward > 0 ? Walkers[seed].Steps : 0);
  }
};

struct MakeWalker : Paths
{
  Float64 Sign;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Walkers[index] = { Seeds[index % SeedCount].GetPosition(), index < Forward ? Sign : -Sign };
  }
};

struct EndOfWalker
{
  const Walker* Walkers;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const { return static_cast<UInt8>(Walkers[index].End); }
};

struct EndsOfSeed : Paths
{
  VTKMLIKE_EXEC Vec<UInt8, 2> operator()(Id seed) const
  {
    return { static_cast<UInt8>(Forward > 0 ? Walkers[seed].End : Ending::None),
             static_cast<UInt8>(Count > Forward ? Walkers[Forward + seed].End : Ending::None) };
  }
};

struct IsOnItsWay
{
  const Walker* Walkers;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const { return Walkers[index].End == Ending::None; }
};

std::vector<Round> Walk(Launch& launch,
                        const std::vector<std::unique_ptr<Stepper>>& steppers,
                        const Paths& paths,
                        Id mostSteps,
                        bool keepsPlaces,
                        bool keepsCells)
{
  for (const auto& stepper : steppers)
  {
    stepper->Start(launch, paths.Walkers, paths.Count);
  }
  std::vector<Round> rounds;
  Id room = keepsPlaces ? Clamp((Id{ 1 } << 22) / Max(paths.Count, Id{ 1 }), 4, 256) : mostSteps;
  for (Id done = 0; done < mostSteps; done += room, room *= 2)
  {
    const ArrayHandle<Id> active =
      FindFlagged(launch, Tabulate(launch, paths.Count, IsOnItsWay{ paths.Walkers }));
    Round round{ paths.Walkers, Read(launch, active), active.GetNumberOfValues(), done,
                 Min(room, mostSteps - done) };
    if (round.Count == 0)
    {
      break;
    }
    if (keepsPlaces)
    {
      round.Places = Scratch<Vec3f_64>(launch, round.Count * round.Room);
      round.Cells = keepsCells ? Scratch<Id>(launch, round.Count * round.Room) : nullptr;
      rounds.push_back(round);
    }
    for (const auto& stepper : steppers)
    {
      stepper->Advance(launch, round);
    }
  }
  return rounds;
}

struct CountPoints : Paths
{
  bool AreLines;

  VTKMLIKE_EXEC Id operator()(Id seed) const { return AreLines ? GetSteps(seed) + (GetSteps(seed) > 0) : 1; }
};

struct WriteCell : WorkletMapField
{
  using ControlSignature = void(FieldIn, CellsOut);
  const Id* Starts;
  UInt8 Shape;

  VTKMLIKE_EXEC void operator()(Id seed, exec::CellWriter& writer) const
  {
    if (Starts[seed] < Starts[seed + 1])
    {
      writer.Begin(Shape, seed);
      for (Id point = Starts[seed]; point < Starts[seed + 1]; ++point)
      {
        writer.Add(point);
      }
    }
  }
};

/// The result's points. Each seed's start at `Starts`.
struct Output : Paths
{
  const Id* Starts;
  AnyReals Points;
  /// For sampling the fields, or null: the points as doubles, and their cells.
  Vec3f_64* Places;
  Id* Cells;

  VTKMLIKE_INLINE void Put(Id point, const Vec3f_64& place, Id cell) const
  {
    Points.Set(point, place);
    if (Cells != nullptr)
    {
      Places[point] = place;
      Cells[point] = cell;
    }
  }
};

/// A line's point at its seed, or a particle's only one.
struct PutSeed : Output
{
  bool AreLines;

  VTKMLIKE_EXEC void operator()(Id seed) const
  {
    const Walker& walker = Walkers[seed];
    if (!AreLines)
    {
      Put(seed, walker.Position, walker.Source);
    }
    else if (GetSteps(seed) > 0)
    {
      Put(Starts[seed] + GetStepsBack(seed), walker.Start, walker.StartCell);
    }
  }
};

struct PutSteps : Output
{
  Round Turn;

  VTKMLIKE_EXEC void operator()(const Id3& at) const
  {
    const Id walker = Turn.Active[at[1]];
    if (const Id step = Turn.Done + at[0] + 1; step <= Walkers[walker].Steps)
    {
      const Id seed = walker < Forward ? walker : walker - Forward;
      const Id slot = at[1] * Turn.Room + at[0];
      Put(Starts[seed] + GetStepsBack(seed) + (walker < Forward ? step : -step), Turn.Places[slot],
          Turn.Cells != nullptr ? Turn.Cells[slot] : -1);
    }
  }
};

/// Replaces a point's place by its parametric coordinates, and returns the nearest of its cell's points.
struct PlaceInCell
{
  AnyCells Cells;
  AnyPoints Points;
  const Id* Found;
  Vec3f_64* Places;

  VTKMLIKE_EXEC Id operator()(Id point) const
  {
    if (Found[point] < 0)
    {
      return -1;
    }
    const AnyIds ids = Cells.GetIndices(Found[point]);
    const CellPoints corners(Points, ids);
    const CellShapeTagGeneric shape = Cells.GetCellShape(Found[point]);
    const Vec3f_64 place = Places[point];
    IdComponent nearest = 0;
    for (IdComponent i = 1; i < ids.Count; ++i)
    {
      nearest = Norm(corners[i] - place) < Norm(corners[nearest] - place) ? i : nearest;
    }
    if (exec::WorldCoordinatesToParametricCoordinates(corners, place, shape, Places[point]) !=
        ErrorCode::Success)
    {
      exec::ParametricCoordinatesPoint(ids.Count, nearest, shape, Places[point]);
    }
    return ids[nearest];
  }
};

struct IdOfSeed
{
  const Particle* Seeds;

  VTKMLIKE_EXEC Id operator()(Id seed) const { return Seeds[seed].GetID(); }
};

Float64 FindDiagonal(Launch& launch, const UnknownArrayHandle& coordinates)
{
  const std::vector<Range> ranges = ComputeRanges(launch, coordinates, true);
  return Norm({ ranges[0].Length(), ranges[1].Length(), ranges[2].Length() });
}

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
  FilterLaunch launch(keepsPaths ? "Streamline" : "ParticleAdvection");
  const Id seeds = Seeds.GetNumberOfValues();
  const Id ways = direction == Direction::Both ? 2 : 1;
  const Paths paths{ Read(launch, Seeds), seeds, direction == Direction::Backward ? 0 : seeds, ways * seeds,
                     Scratch<Walker>(launch, ways * seeds) };
  ForEach(launch, paths.Count, MakeWalker{ paths, GetStepSize() < 0 ? -1.0 : 1.0 });

  UsedLength = MaximumLength.value_or(Infinity64());
  if (!MaximumLength && !NumberOfSteps)
  {
    UsedLength = 10 * FindDiagonal(launch, coordinates.GetData());
  }
  const Id steps = NumberOfSteps.value_or(Max((Id{ 1 } << 27) / Max(paths.Count, Id{ 1 }), Id{ 10000 }));
  const Rules rules{ .StepSize = Abs(GetStepSize()),
                     .MostSteps = Min(steps, stepLimit / ways),
                     .MostLength = UsedLength,
                     .EndsIdling = !StepSize || !NumberOfSteps };
  const std::vector<Round> rounds =
    Walk(launch, MakeSteppers(launch, input.GetCellSet(), coordinates, ReadFlow(launch, input, field), rules),
         paths, rules.MostSteps, keepsPaths, SampleFields);

  const ArrayHandle<Id> starts;
  const Id count = ToOffsets(launch, Tabulate(launch, seeds, CountPoints{ paths, keepsPaths }), starts);
  UnknownArrayHandle points;
  const ArrayHandle<Vec3f_64> places;
  const ArrayHandle<Id> found;
  const Output output{ paths, Read(launch, starts),
                       WriteReals(launch, points, count, 3, IsDouble(coordinates.GetData())),
                       SampleFields ? Write(launch, places, count) : nullptr,
                       SampleFields ? Write(launch, found, count) : nullptr };
  ForEach(launch, seeds, PutSeed{ output, keepsPaths });
  for (const Round& round : rounds)
  {
    ForEachInGrid(launch, { round.Room, round.Count, 1 }, PutSteps{ output, round });
  }
  const MadeCells cells =
    MakeCells(count, keepsPaths ? CELL_SHAPE_EMPTY : CELL_SHAPE_VERTEX,
              WriteCell{ {}, output.Starts, keepsPaths ? CELL_SHAPE_POLY_LINE : CELL_SHAPE_VERTEX },
              ArrayHandleIndex(seeds));

  const AnyCells sampled = ReadCells(launch, input.GetCellSet());
  const ArrayHandle<Id> nearest =
    Tabulate(launch, SampleFields ? count : 0,
             PlaceInCell{ sampled, ReadPoints(launch, coordinates.GetData()), output.Cells, output.Places });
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
      values.SetData(other.IsLabel() ? Gather(launch, other.GetData(), nearest)
                                     : Sample(other.GetData(), input.GetCellSet(), found, places, Nan64()));
      result.AddField(values);
      return;
    }
    // A point field keeps its name, whichever comes first.
    const std::string name =
      result.MakeUnusedName(input.MakeUnusedName(other.GetName(), Association::Points), Association::Points);
    cont::Field values(name, Association::Points, Gather(launch, other.GetData(), found, Nan64()));
    values.SetComponentNames(other.GetComponentNames());
    for (const cont::Field::Role role : { cont::Field::Role::Scalars, cont::Field::Role::Vectors })
    {
      values.SetRole(role, other.HasRole(role) && input.FindField(role, Association::Points) == nullptr);
    }
    result.AddField(values);
  };
  DataSet result =
    CreateResultCoordinateSystem(input, cells.Over(count), { coordinates.GetName(), points }, pass);

  const ArrayHandle<Id> ids;
  Map(launch, IdOfSeed{ paths.Seeds }, ids, cells.Sources);
  result.AddCellField("id", ids);
  Endings[0] = Tabulate(launch, paths.Forward, EndOfWalker{ paths.Walkers });
  Endings[1] = Tabulate(launch, paths.Count - paths.Forward, EndOfWalker{ paths.Walkers + paths.Forward });
  const ArrayHandle<Vec<UInt8, 2>> pairs;
  Map(launch, EndsOfSeed{ paths }, pairs, cells.Sources);
  cont::Field ending = cont::make_FieldCell("ending", pairs);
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
