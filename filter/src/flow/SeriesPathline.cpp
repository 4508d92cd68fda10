// Runs a Pathline over each interval of a series. A *stretch* is what one interval adds to the lines.
#include "../FieldMaps.h"
#include "Paths.h"
#include "Tracer.h"
#include <vtkmlike/cont/MergePartitionedDataSet.h>
#include <vtkmlike/filter/flow/Pathline.h>
#include <vtkmlike/filter/flow/SeriesPathline.h>
#include <vtkmlike/filter/resampling/Probe.h>

namespace vtkmlike::filter::flow
{

using namespace filter::internal;

namespace
{

constexpr const char* LineCoordinates = "coordinates";

/// How far a seed has come. While it goes on, its Ending is Time.
struct SeedProgress
{
  Vec3f_64 Position;
  Id Steps;
  /// In its last step.
  Float64 Speed;
};

struct StartProgress : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn seed, FieldOut ending, FieldOut);

  VTKMLIKE_EXEC void operator()(const Particle& seed, UInt8& ending, SeedProgress& progress) const
  {
    ending = static_cast<UInt8>(Ending::Time);
    progress = { seed.GetPosition(), 0, 0 };
  }
};

struct HasTimeLeft : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn ending, FieldOut);

  VTKMLIKE_EXEC void operator()(UInt8 ending, UInt8& has) const
  {
    has = ending == static_cast<UInt8>(Ending::Time);
  }
};

/// The particle's id is its seed's index.
struct ResumeSeed : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn seed, WholeArrayIn progress, FieldOut);

  Float64 Time;

  VTKMLIKE_EXEC void operator()(Id seed, const auto& progress, Particle& particle) const
  {
    particle = Particle(progress.Get(seed).Position, seed, progress.Get(seed).Steps, {}, Time);
  }
};

struct PutEnding : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn seed, FieldIn ending, WholeArrayInOut endings);

  VTKMLIKE_EXEC void operator()(Id seed, UInt8 ending, const auto& endings) const
  {
    endings.Set(seed, ending);
  }
};

/// How often the flow would cross a cell in `Duration`.
struct CountCrossings : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn cell, WholeCellSetIn<>, AsPoint<WholeArrayIn>, ExecObject, FieldOut);

  Float64 Duration;

  VTKMLIKE_EXEC void operator()(
    Id cell, const AnyCells& cells, const AnyPoints& points, const Flow& flow, Float32& crossings) const
  {
    const AnyIds ids = cells.GetIndices(cell);
    Vec3f_64 low(Infinity64());
    Vec3f_64 high(NegativeInfinity64());
    Float64 speed = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const Vec3f_64 corner = AnyPoints::GetSlowly(points, ids[i]);
      low = Min(low, corner);
      high = Max(high, corner);
      speed = Max(speed, Norm(flow.Velocities.Get(flow.IsInCells ? cell : ids[i])));
    }
    const Float64 width = Max(Max(high[0] - low[0], high[1] - low[1]), high[2] - low[2]);
    const bool counts = width > 0 && IsFinite(speed) && !flow.Is(cell, CellClassification::Hidden);
    crossings = counts ? static_cast<Float32>(Min(speed * Duration / width, 1e30)) : 0;
  }
};

/// What the points of a stretch are. A point's `Rank` is its place in its seed's line, or -1 if the stretch
/// before has it too.
struct StretchPoint
{
  Id Seed;
  Id Rank;
};

struct FollowStretch : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn line,
                                FieldIn seed,
                                WholeCellSetIn<>,
                                AsPoint<WholeArrayIn>,
                                WholeArrayIn endings,
                                WholeArrayInOut progress,
                                WholeArrayOut times,
                                WholeArrayOut owners);

  Float64 From;
  Float64 To;
  /// Its sign is that of `To - From`.
  Float64 Step;

  VTKMLIKE_EXEC void operator()(Id line,
                                Id seed,
                                const AnyCells& lines,
                                const AnyPoints& points,
                                const auto& endings,
                                const auto& progress,
                                const auto& times,
                                const auto& owners) const
  {
    const AnyIds ids = lines.GetIndices(line);
    const auto ending = static_cast<Ending>(endings.Get(seed));
    SeedProgress own = progress.Get(seed);
    Float64 time = From;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const Vec3f_64 place = AnyPoints::GetSlowly(points, ids[i]);
      const Float64 length = Norm(place - own.Position);
      const bool isLast = i + 1 == ids.Count;
      const Float64 before = time;
      time = isLast && ending == Ending::Time ? To : Clamp(From + i * Step, Min(From, To), Max(From, To));
      if (isLast && ending != Ending::Time && ending != Ending::Steps &&
          length < own.Speed * Abs(time - before))
      {
        time = before + CopySign(length / own.Speed, Step);
      }
      own.Speed = time != before ? length / Abs(time - before) : own.Speed;
      own.Position = place;
      times.Set(ids[i], time);
      owners.Set(ids[i], StretchPoint{ seed, i == 0 && own.Steps > 0 ? -1 : own.Steps + i });
    }
    own.Steps += ids.Count - 1;
    progress.Set(seed, own);
  }
};

/// Where a point lies between its samples of the two steps, of which the later follow all the earlier.
struct WeighSteps : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn point, FieldIn time, FieldIn isOutsideLater, FieldOut);

  Float64 From;
  Float64 To;
  Id Points;

  VTKMLIKE_EXEC void operator()(Id point, Float64 time, UInt8 isOutsideLater, EdgePoint& edge) const
  {
    edge = { point, isOutsideLater != 0 ? point : Points + point, (time - From) / (To - From) };
  }
};

struct MeasureLine : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn progress, FieldIn ending, FieldOut ends, FieldOut points);

  bool IsForward;

  VTKMLIKE_EXEC void operator()(const SeedProgress& progress,
                                UInt8 ending,
                                Vec<UInt8, 2>& ends,
                                Id& points) const
  {
    ends = Vec<UInt8, 2>(0);
    ends[IsForward ? 0 : 1] = ending;
    points = progress.Steps + (progress.Steps > 0 ? 1 : 0);
  }
};

/// Gives each point of the lines its time, and its index among all stretches' points. This stretch's start at
/// `First`.
struct OrderStretch : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn point,
                                FieldIn owner,
                                FieldIn time,
                                WholeArrayIn starts,
                                WholeArrayOut times,
                                WholeArrayOut order);

  Id First;

  VTKMLIKE_EXEC void operator()(Id point,
                                const StretchPoint& owner,
                                Float64 time,
                                const Ids& starts,
                                const auto& times,
                                const auto& order) const
  {
    if (owner.Rank >= 0)
    {
      times.Set(starts.Get(owner.Seed) + owner.Rank, time);
      order.Set(starts.Get(owner.Seed) + owner.Rank, First + point);
    }
  }
};

/// The points and point fields of `lines`, which were sampled in the earlier step. Each field that the later
/// step has too is blended with that by `weigh`.
DataSet BlendSteps(const DataSet& lines,
                   const DataSet& later,
                   const FieldSelection& fields,
                   const WeighSteps& weigh,
                   const ArrayHandle<Float64>& times)
{
  DataSet blended;
  blended.CopyStructure(lines);
  resampling::Probe probe;
  probe.SetGeometry(blended);
  probe.SetFieldsToPass(fields);
  const DataSet probed = probe.Execute(later);
  // A probe's last two fields mark the points and the cells that are outside.
  const auto outside =
    probed.GetField(probed.GetNumberOfFields() - 2).GetData().AsArrayHandle<ArrayHandle<UInt8>>();
  const auto edges = Compute<EdgePoint>(weigh, ArrayHandleIndex(weigh.Points), times, outside);

  std::vector<DataSet> both(2, blended);
  for (IdComponent index = 0; index < lines.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = lines.GetField(index);
    const std::string& name = field.GetName();
    if (field.IsPointField() && !lines.HasCoordinateSystem(name))
    {
      const bool isInBoth = probed.HasPointField(name) &&
        probed.GetPointField(name).GetData().GetNumberOfComponentsFlat() ==
          field.GetData().GetNumberOfComponentsFlat();
      blended.AddField(field);
      both[0].AddField(field);
      both[1].AddField(isInBoth ? probed.GetPointField(name) : field);
    }
  }
  const DataSet joined = cont::MergePartitionedDataSet(cont::PartitionedDataSet(both));
  for (IdComponent index = 0; index < both[0].GetNumberOfFields(); ++index)
  {
    if (cont::Field field = both[0].GetField(index); !lines.HasCoordinateSystem(field.GetName()))
    {
      field.SetData(Interpolate(joined.GetPointField(field.GetName()).GetData(), edges, {}, field.IsLabel()));
      blended.AddField(field);
    }
  }
  return blended;
}

struct Stretches
{
  cont::PartitionedDataSet Points;
  std::vector<ArrayHandle<Float64>> Times;
  std::vector<ArrayHandle<StretchPoint>> Owners;

  /// One line for each seed that has points, of which `starts` gives the first. `cells` are those lines.
  DataSet Join(const ArrayHandle<Id>& starts, Id count, const cont::CellSet& cells) const
  {
    const ArrayHandle<Id> order;
    order.Allocate(count);
    const ArrayHandle<Float64> times;
    times.Allocate(count);
    Id first = 0;
    for (std::size_t at = 0; at < Owners.size(); ++at)
    {
      const Id size = Owners[at].GetNumberOfValues();
      Invoke(OrderStretch{ {}, first }, ArrayHandleIndex(size), Owners[at], Times[at], starts, times, order);
      first += size;
    }

    const DataSet all = cont::MergePartitionedDataSet(Points);
    DataSet lines;
    lines.SetCellSet(cells);
    lines.AddCoordinateSystem(LineCoordinates,
                              count > 0 ? Gather(all.GetCoordinateSystem().GetData(), order)
                                        : UnknownArrayHandle(ArrayHandle<Vec3f_32>()));
    const auto points = cont::Field::Association::Points;
    lines.AddPointField(all.MakeUnusedName("time", points), times);
    for (IdComponent index = 0; index < all.GetNumberOfFields(); ++index)
    {
      if (cont::Field field = all.GetField(index); field.IsPointField() && field.GetName() != LineCoordinates)
      {
        field.SetData(Gather(field.GetData(), order));
        lines.AddField(field);
      }
    }
    return lines;
  }
};

void RequireTimes(const std::vector<Float64>& times, const std::optional<Float64>& stepSize)
{
  bool areSound = times.size() > 1 && IsFinite(times.back() - times.front()) && stepSize.value_or(1) > 0;
  for (std::size_t at = 1; areSound && at < times.size(); ++at)
  {
    areSound = times[1] > times[0] ? times[at] > times[at - 1] : times[at] < times[at - 1];
  }
  if (!areSound)
  {
    throw cont::ErrorFilterExecution(
      "Pathlines need two or more finite times that ascend or descend, and a step size above 0.");
  }
}

} // namespace

cont::PartitionedDataSet SeriesPathline::DoExecutePartitions(const cont::PartitionedDataSet&)
{
  RequireTimes(Times, StepSize);
  const bool isForward = Times[1] > Times[0];
  const Float64 duration = Abs(Times.back() - Times.front());
  const Id seeds = Seeds.GetNumberOfValues();
  Endings = ArrayHandle<UInt8>();
  const auto progress = Compute<SeedProgress>(StartProgress{}, Seeds, Endings);

  // The most cells that a step's flow would cross in the whole duration.
  const auto countCrossings = [&](const DataSet& data)
  {
    const FlowField field(Invoke.GetDevice(), data, RequireVelocity(data));
    const ArrayHandleIndex cells(StepSize ? 0 : data.GetNumberOfCells());
    const CountCrossings count{ {}, duration };
    return FindFiniteRanges(Compute<Float32>(count, cells, data.GetCellSet(), GetCoordinates(data), field))[0]
      .Max;
  };
  Stretches stretches;
  DataSet next = Read(0);
  Float64 nextCrossings = countCrossings(next);
  for (std::size_t step = 1; step < Times.size(); ++step)
  {
    const ArrayHandle<Id> moving = FindWhere(HasTimeLeft{}, Endings);
    if (moving.GetNumberOfValues() == 0)
    {
      break;
    }
    const Float64 from = Times[step - 1];
    const Float64 to = Times[step];
    const DataSet previous = next;
    const Float64 previousCrossings = nextCrossings;
    next = Read(static_cast<Id>(step));
    nextCrossings = countCrossings(next);
    const Float64 crossings = Max(previousCrossings, nextCrossings) * (Abs(to - from) / duration);
    const Float64 stride =
      StepSize ? CopySign(*StepSize, to - from) : (to - from) / Clamp(Ceil(2 * crossings), 4.0, 1000.0);

    const DataSet& earlier = isForward ? previous : next;
    const DataSet& later = isForward ? next : previous;
    Pathline pathline;
    pathline.SetActiveField(GetActiveFieldName(), GetActiveFieldAssociation());
    pathline.SetUseCoordinateSystemAsField(GetUseCoordinateSystemAsField());
    pathline.SetActiveCoordinateSystem(GetActiveCoordinateSystemIndex());
    pathline.SetFieldsToPass(GetFieldsToPass());
    pathline.SetSampleFields(SampleFields);
    pathline.SetSeeds(Compute<Particle>(ResumeSeed{ {}, from }, moving, progress));
    pathline.SetStepSize(stride);
    pathline.SetNumberOfSteps(NumberOfSteps.value_or(Max((Id{ 1 } << 27) / seeds, Id{ 10000 })));
    pathline.SetPreviousTime(Min(from, to));
    pathline.SetNextTime(Max(from, to));
    pathline.SetNextDataSet(later);
    const DataSet lines = pathline.Execute(earlier);
    Invoke(PutEnding{}, moving, pathline.GetForwardEndings(), Endings);

    const Id points = lines.GetNumberOfPoints();
    if (points == 0)
    {
      continue;
    }
    const ArrayHandle<Float64>& times = stretches.Times.emplace_back();
    times.Allocate(points);
    stretches.Owners.emplace_back().Allocate(points);
    Invoke(FollowStretch{ {}, from, to, stride }, ArrayHandleIndex(lines.GetNumberOfCells()),
           lines.GetCellField("id").GetData().AsArrayHandle<ArrayHandle<Id>>(), lines.GetCellSet(),
           lines.GetCoordinateSystem().GetData(), Endings, progress, times, stretches.Owners.back());
    const WeighSteps weigh{ {}, Min(from, to), Max(from, to), points };
    stretches.Points.AppendPartition(SampleFields ? BlendSteps(lines, later, GetFieldsToPass(), weigh, times)
                                                  : lines);
  }
  next.Clear();

  const ArrayHandle<Vec<UInt8, 2>> ends;
  const ArrayHandle<Id> starts;
  const Id count = ToOffsets(Compute<Id>(MeasureLine{ {}, isForward }, progress, Endings, ends), starts);
  const MadeCells made = MakeCells(count, CELL_SHAPE_EMPTY, WritePath{ {}, CELL_SHAPE_POLY_LINE },
                                   ArrayHandleIndex(seeds), starts);
  DataSet result = stretches.Join(starts, count, made.Over(count));
  cont::Field id("id", Association::Cells, Pick(Compute<Id>(GetSeedId{}, Seeds), made.Sources));
  cont::Field ending("ending", Association::Cells, Gather(ends, made.Sources));
  ending.SetComponentNames({ "forward", "backward" });
  for (cont::Field* const field : { &id, &ending })
  {
    field->SetRole(cont::Field::Role::Labels);
    result.AddField(*field);
  }
  return result;
}

} // namespace vtkmlike::filter::flow
