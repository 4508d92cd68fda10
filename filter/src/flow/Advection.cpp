#include "../BuildCells.h"
#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/Streamline.h>

namespace vtkmlike::filter::flow
{

using namespace filter::internal;

namespace
{

struct Trace
{
  CellSearch Search;
  AnyPoints Velocities;
  bool IsInCells;
  const Particle* Seeds;
  Float64 Step;
  Id Steps;
  /// Where each seed's places start. It has one for its end, or one for every point of its path.
  const Id* Starts = nullptr;
  Vec3f_64* Places = nullptr;
  /// How many points each path has.
  Id* Lengths = nullptr;
  Vec3f_64 InverseSpacing = 1 / Search.Points.Spacing;

  /// In a uniform or rectilinear grid, by three rounds of linear interpolation.
  VTKMLIKE_INLINE bool SampleGrid(const Vec3f_64& point, Vec3f_64& velocity) const
  {
    Id3 place;
    Vec3f_64 t;
    if (!Search.FindAlong(0, point[0], place[0], t[0]) || !Search.FindAlong(1, point[1], place[1], t[1]) ||
        !Search.FindAlong(2, point[2], place[2], t[2]))
    {
      return false;
    }
    const Id3 strides = DenseStrides(Search.Points.Dimensions);
    const Id3 steps = strides * Min(Search.Points.Dimensions - 1, Id3(1));
    const auto mix = [](const Vec3f_64& a, const Vec3f_64& b, Float64 weight)
    { return a + weight * (b - a); };
    const auto line = [&](Id first)
    { return mix(Velocities.Get(first), Velocities.Get(first + steps[0]), t[0]); };
    const auto plane = [&](Id first) { return mix(line(first), line(first + steps[1]), t[1]); };
    velocity = mix(plane(Dot(place, strides)), plane(Dot(place, strides) + steps[2]), t[2]);
    return IsFinite(ReduceSum(velocity));
  }

  /// `cell` is tried first, and becomes the one that holds the point.
  VTKMLIKE_EXEC __attribute__((noinline, flatten)) bool Sample(const Vec3f_64& point,
                                                               Id& cell,
                                                               Vec3f_64& velocity) const
  {
    if (Search.HasAxes() && !IsInCells && Search.Cells.Count > 0)
    {
      return SampleGrid(point, velocity);
    }
    Vec3f_64 within;
    cell = Search.Find(point, within, cell);
    if (cell < 0)
    {
      return false;
    }
    const AnyIds ids = Search.Cells.GetIndices(cell);
    IsInCells ? void(velocity = Velocities.Get(cell))
              : void(exec::CellInterpolate(AtPoints<AnyPoints>{ Velocities, ids }, within,
                                           Search.Cells.GetCellShape(cell), velocity));
    return IsFinite(ReduceSum(velocity));
  }

  /// Asks for the velocities round a point of a uniform grid, which are seldom in a host processor's cache.
  VTKMLIKE_INLINE void Prefetch(const Vec3f_64& point) const
  {
    const AnyPoints& grid = Search.Points;
    if (grid.Layout == AnyPoints::Kind::Uniform && !IsInCells &&
        Velocities.Layout == AnyPoints::Kind::Explicit)
    {
      const Id3 strides = DenseStrides(grid.Dimensions);
      const Id first =
        Dot(Bins{ grid.Origin, InverseSpacing, Max(grid.Dimensions - 1, Id3(1)) }.Find(point), strides);
      const Id3 steps = strides * Min(grid.Dimensions - 1, Id3(1));
      for (int row = 0; row < 4; ++row)
      {
        const Id start = first + (row & 1) * steps[1] + (row >> 1) * steps[2];
        Velocities.Axes[0].Prefetch(start);
        Velocities.Axes[2].Prefetch(start + steps[0]);
      }
    }
  }

  struct Walker
  {
    Id Seed = -1;
    Id Points = 0;
    Vec3f_64 From;
    /// Where the velocity is needed next.
    Vec3f_64 Probe;
    Vec3f_64 Sum;
    Id Cell = -1;
  };

  /// One of a step's four stages. A point joins the path once it is known to be inside. False ends the path.
  VTKMLIKE_INLINE bool Advance(Walker& walker, int stage) const
  {
    Vec3f_64 velocity;
    if (!Sample(walker.Probe, walker.Cell, velocity))
    {
      return false;
    }
    if (stage == 0)
    {
      walker.From = walker.Probe;
      Places[Min(Starts[walker.Seed] + walker.Points, Starts[walker.Seed + 1] - 1)] = walker.From;
      Lengths[walker.Seed] = ++walker.Points;
      walker.Sum = 0;
    }
    walker.Sum += velocity * (stage == 0 || stage == 3 ? 1.0 : 2.0);
    walker.Probe =
      walker.From + (stage == 3 ? walker.Sum * (Step / 6) : velocity * (stage == 2 ? Step : Step / 2));
    return stage > 0 || (walker.Points <= Steps && velocity != Vec3f_64(0));
  }
};

/// A stage has to wait for the one before it, so a host thread takes several particles in turn.
template <int Lanes>
struct TraceGroup : Trace
{
  Id Count;

  VTKMLIKE_EXEC void operator()(Id group) const
  {
    Walker walkers[static_cast<std::size_t>(Lanes)];
    int left = 0;
    for (Id seed = group * Lanes; seed < Count && left < Lanes; ++seed)
    {
      Places[Starts[seed]] = Seeds[seed].GetPosition();
      Lengths[seed] = 1;
      walkers[left++] = { seed, 0, 0, Seeds[seed].GetPosition(), 0, {} };
    }
    for (int stage = 0; left > 0; stage = (stage + 1) % 4)
    {
      for (int lane = left - 1; lane >= 0; --lane)
      {
        if (!Advance(walkers[lane], stage))
        {
          walkers[lane] = walkers[--left];
        }
        else if (Lanes > 1 && stage % 2 == 0)
        {
          Prefetch(walkers[lane].Probe);
        }
      }
    }
  }
};

struct Multiple
{
  Id Factor;

  VTKMLIKE_EXEC Id operator()(Id index) const { return index * Factor; }
};

struct WritePath
{
  const Id* Lengths;
  const Id* Starts;
  bool IsLine;

  VTKMLIKE_EXEC void operator()(Id seed, CellWriter& writer) const
  {
    if (!IsLine || Lengths[seed] > 1)
    {
      writer.Begin(IsLine ? CELL_SHAPE_POLY_LINE : CELL_SHAPE_VERTEX, seed);
      for (Id i = 0; i < (IsLine ? Lengths[seed] : 1); ++i)
      {
        writer.Add(Starts[seed] + i);
      }
    }
  }
};

/// Gathers a point, and returns its new id.
struct PackPoint
{
  const Vec3f_64* Places;
  const Id* Ids;
  AnyReals Points;

  VTKMLIKE_EXEC Id operator()(Id index) const
  {
    Points.Set(index, Places[Ids[index]]);
    return index;
  }
};

struct IdOfSeed
{
  const Particle* Seeds;

  VTKMLIKE_EXEC Id operator()(Id seed) const { return Seeds[seed].GetID(); }
};

} // namespace

DataSet FilterParticleAdvection::Advect(const DataSet& input, bool keepsPaths) const
{
  const bool isInCells = GetFieldFromDataSet(input).IsCellField();
  const cont::Field& field = RequireField(input, isInCells ? Association::Cells : Association::Points, 3);
  if (StepSize == 0 || !IsFinite(StepSize) || NumberOfSteps < 1 || NumberOfSteps >= (Id{ 1 } << 31) - 1)
  {
    throw cont::ErrorFilterExecution(
      "A flow filter needs a finite step size other than 0, and from 1 to 2^31 - 2 steps.");
  }
  const cont::CoordinateSystem coordinates = input.GetCoordinateSystem(GetActiveCoordinateSystemIndex());
  cont::CellLocatorGeneral locator;
  locator.SetCellSet(input.GetCellSet());
  locator.SetCoordinates(coordinates);

  FilterLaunch launch(keepsPaths ? "Streamline" : "ParticleAdvection");
  const Id seeds = Seeds.GetNumberOfValues();
  Trace trace{ locator.PrepareForExecution(launch.GetDevice(), launch.GetToken()).GetSearch(),
               ReadPoints(launch, field.GetData()),
               isInCells,
               Read(launch, Seeds),
               StepSize,
               NumberOfSteps };
  const auto run = [&](const ArrayHandle<Id>& starts, Id places)
  {
    trace.Starts = Read(launch, starts);
    trace.Places = Scratch<Vec3f_64>(launch, places);
    const ArrayHandle<Id> lengths;
    trace.Lengths = Write(launch, lengths, seeds);
    constexpr int lanes = 8;
    launch.IsOnCuda() ? ForEach(launch, seeds, TraceGroup<1>{ trace, seeds })
                      : ForEach(launch, DivideUp(seeds, lanes), TraceGroup<lanes>{ trace, seeds });
    return lengths;
  };
  // Where room for every step would take gigabytes, a first run only finds how long the paths are.
  const bool hasRoom = keepsPaths && seeds <= (Id{ 1 } << 26) / (NumberOfSteps + 1);
  const Id room = hasRoom ? NumberOfSteps + 1 : 1;
  ArrayHandle<Id> lengths = run(Tabulate(launch, seeds + 1, Multiple{ room }), seeds * room);
  if (keepsPaths && !hasRoom)
  {
    const ArrayHandle<Id> starts;
    lengths = run(starts, ToOffsets(launch, lengths, starts));
  }
  NewCells cells = BuildCells(launch, seeds, WritePath{ Read(launch, lengths), trace.Starts, keepsPaths },
                              keepsPaths ? CELL_SHAPE_EMPTY : CELL_SHAPE_VERTEX);

  const Id count = cells.Data.Connectivity.GetNumberOfValues();
  UnknownArrayHandle points;
  cells.Data.Connectivity =
    Tabulate(launch, count,
             PackPoint{ trace.Places, Read(launch, cells.Data.Connectivity),
                        WriteReals(launch, points, count, 3, IsDouble(coordinates.GetData())) });
  const auto passWhole = [](DataSet& result, const cont::Field& other)
  {
    if (other.IsWholeDataSetField())
    {
      result.AddField(other);
    }
  };
  DataSet result =
    CreateResultCoordinateSystem(input, cells.Over(count), { coordinates.GetName(), points }, passWhole);
  const ArrayHandle<Id> ids;
  Map(launch, IdOfSeed{ trace.Seeds }, ids, cells.Sources);
  result.AddCellField("id", ids);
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
  return Advect(input, false);
}

DataSet Streamline::DoExecute(const DataSet& input)
{
  return Advect(input, true);
}

} // namespace vtkmlike::filter::flow
