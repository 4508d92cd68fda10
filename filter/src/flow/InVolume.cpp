// Runge-Kutta steps through the cells that a locator finds.
#include "VolumeFlow.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// The ExecObject that gives a VolumeFlow.
struct LocatedCells : Terrain
{
  ArrayHandle<Id> Sources;
  cont::CellLocatorGeneral Locator{};

  VolumeFlow PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { Locator.PrepareForExecution(device, token).GetSearch(), Sources.PrepareForInput(device, token),
             Field.PrepareForExecution(device, token), Limits };
  }
};

struct StartInVolume : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldInOut walker, ExecObject volume);

  VTKMLIKE_EXEC void operator()(Walker& walker, const VolumeFlow& flow) const
  {
    const AnyPoints& points = flow.Search.Points;
    Vec3f_64 place = walker.Position;
    for (IdComponent axis = 0; axis < 3 && flow.IsFlatGrid; ++axis)
    {
      place[axis] = points.Dimensions[axis] == 1 ? points.GetAlong(axis, 0) : place[axis];
    }
    Vec3f_64 velocity;
    HeldCell held;
    const Ending bar = flow.SampleOnce(place, walker.Cell, held, velocity);
    if (bar == Ending::None &&
        (!flow.IsFlatGrid || Norm(place - walker.Position) <= flow.FindWidth(walker.Cell, Vec3f_64(0)) / 2))
    {
      walker.Position = place;
      walker.Source = flow.GetSource(walker.Cell);
      walker.End = Ending::None;
    }
    else if (bar == Ending::Hidden || bar == Ending::NotFinite)
    {
      walker.End = bar;
    }
  }
};

/// A walker within a step.
struct Lane
{
  bool IsBusy;
  Id Item;
  Walker Who;
  /// Where the velocity is needed next, and the cell that held the last such place.
  Vec3f_64 Probe;
  Id Cell;
  /// 0 at the start of a round, 1 to 3 for the inner stages, and 4 at the step's end.
  int Stage = 0;
  /// The rate at the step's start, and the weighted sum of the stages'.
  Vec3f_64 First{};
  Vec3f_64 Sum{};
  Float64 Width = 0;
  Float64 Step = 0;
  HeldCell Held{};
};

/// A stage has to wait for the one before it, so a host thread takes several walkers in turn.
template <int Lanes>
struct AdvanceInVolume : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn item, ExecObject round, ExecObject volume);

  Rules Limits;
  /// Of each 32 items, those with walkers. A warp waits for its slowest search, so it pays to fill few.
  Id PerWarp = 32;

  VTKMLIKE_INLINE void BeginStep(Lane& lane) const
  {
    const Walker& walker = lane.Who;
    lane.Step = Limits.SuitCells() ? walker.Share * lane.Width / 2 : Limits.StepSize;
    if (Limits.MostLength < Infinity64())
    {
      lane.Step = Min(lane.Step, (Limits.MostLength - walker.Length) / Norm(lane.First));
    }
    lane.Sum = lane.First;
    lane.Probe = walker.Position + lane.First * (lane.Step / 2);
    lane.Stage = 1;
  }

  /// Takes one stage. Returns whether the walker has more to do in this round.
  VTKMLIKE_INLINE bool Advance(const VolumeFlow& flow, const Round::OnDevice& round, Lane& lane) const
  {
    Walker& walker = lane.Who;
    Vec3f_64 velocity(0);
    const Ending bar = flow.Sample(lane.Probe, lane.Cell, lane.Held, velocity);
    const Vec3f_64 rate = Limits.ToRate(walker, velocity);
    if (Limits.SuitCells() && lane.Stage > 0 && walker.Share > LeastShare &&
        (bar != Ending::None || MagnitudeSquared(rate - lane.First) > MostChange * MostChange))
    {
      walker.Share /= 2;
      BeginStep(lane);
      return true;
    }
    if (bar != Ending::None)
    {
      const Id steps = walker.Steps;
      if (walker = flow.EndBefore(walker, lane.Probe, bar); walker.Steps > steps)
      {
        round.Record(lane.Item, walker, flow.GetSource(walker.Cell));
      }
      return false;
    }
    if (lane.Stage > 0 && lane.Stage < 4)
    {
      lane.Sum += rate * (lane.Stage == 3 ? 1.0 : 2.0);
      lane.Probe = walker.Position +
        (lane.Stage == 3 ? lane.Sum * (lane.Step / 6) : rate * (lane.Stage == 2 ? lane.Step : lane.Step / 2));
      ++lane.Stage;
      return true;
    }
    if (lane.Stage == 4)
    {
      if (Limits.SuitCells() && MagnitudeSquared(rate - lane.First) < MostChange * MostChange / 4)
      {
        walker.Share = Min(2 * walker.Share, 1.0);
      }
      walker.Cell = lane.Cell;
      Limits.Move(walker, lane.Probe, lane.Width);
      round.Record(lane.Item, walker, flow.GetSource(walker.Cell));
    }
    if (walker.End == Ending::None && rate == Vec3f_64(0))
    {
      walker.End = Ending::Stalled;
    }
    lane.First = rate;
    lane.Width = Limits.SuitCells() ? flow.FindWidth(lane.Cell, rate) : 0;
    BeginStep(lane);
    return round.GoesOn(walker);
  }

  VTKMLIKE_EXEC void operator()(Id item, const Round::OnDevice& round, const VolumeFlow& flow) const
  {
    Lane lanes[static_cast<std::size_t>(Lanes)]{};
    const Id first = (item / 32 * PerWarp + item % 32) * Lanes;
    for (int i = 0; i < Lanes && item % 32 < PerWarp && first + i < round.Active.GetNumberOfValues(); ++i)
    {
      const Walker walker = round.Get(first + i);
      lanes[i] = { !walker.IsOnSurface, first + i, walker, walker.Position, walker.Cell };
    }
    for (bool isAnyBusy = true; isAnyBusy;)
    {
      isAnyBusy = false;
      for (Lane& lane : lanes)
      {
        if (lane.IsBusy && !Advance(flow, round, lane))
        {
          lane.IsBusy = false;
          round.Set(lane.Item, lane.Who);
        }
        if (Lanes > 1 && lane.IsBusy && lane.Stage % 2 == 1)
        {
          flow.Prefetch(lane.Probe);
        }
        isAnyBusy |= lane.IsBusy;
      }
    }
  }
};

} // namespace

Stepper EnterVolume(const Terrain& terrain, const ArrayHandle<Id>& chosen, const ArrayHandle<Walker>& walkers)
{
  LocatedCells volume{ terrain, chosen };
  const bool takesAll = chosen.GetNumberOfValues() == 0;
  volume.Locator.SetCellSet(takesAll ? terrain.Cells : SelectCells(terrain.Cells, chosen));
  volume.Locator.SetCoordinates(terrain.Coordinates);
  Invoke(StartInVolume{}, walkers, volume);
  return [volume](const Round& round)
  {
    const Id count = round.Active.GetNumberOfValues();
    if (Invoke.GetDevice() != cont::DeviceAdapterTagCuda{})
    {
      return Invoke(AdvanceInVolume<8>{ {}, volume.Limits }, ArrayHandleIndex(count / 8 + 1), round, volume);
    }
    // A large GPU runs about 1,024 of these warps at once.
    const AdvanceInVolume<1> advance{ {}, volume.Limits, Min(count / 1024 + 1, Id{ 32 }) };
    Invoke(advance, ArrayHandleIndex(32 * ((count - 1) / advance.PerWarp + 1)), round, volume);
  };
}

} // namespace vtkmlike::filter::internal
