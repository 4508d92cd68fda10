// Runs a Pathline over each interval of a series.
#include "Paths.h"
#include "Stretches.h"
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
    lines.AddCoordinateSystem(PathCoordinates,
                              count > 0 ? Gather(all.GetCoordinateSystem().GetData(), order)
                                        : UnknownArrayHandle(ArrayHandle<Vec3f_32>()));
    const auto points = cont::Field::Association::Points;
    lines.AddPointField(all.MakeUnusedName("time", points), times);
    for (IdComponent index = 0; index < all.GetNumberOfFields(); ++index)
    {
      if (cont::Field field = all.GetField(index); field.IsPointField() && field.GetName() != PathCoordinates)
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
      StepSize ? CopySign(*StepSize, to - from) : (to - from) / Clamp(Ceil(2 * crossings), 4.0, 1e15);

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
  AddSeedFields(result, made.Sources, Compute<Id>(GetSeedId{}, Seeds), ends);
  return result;
}

} // namespace vtkmlike::filter::flow
