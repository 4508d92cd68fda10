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
  /// Those of Terrain::Later, and room for their VolumeFlow, which would double the size of every launch.
  std::shared_ptr<const LocatedCells> Next{};
  ArrayHandle<VolumeFlow> NextOnDevice{};

  VolumeFlow PrepareOwn(cont::DeviceAdapterId device, cont::Token& token, const VolumeFlow* later) const
  {
    return { Locator.PrepareForExecution(device, token).GetSearch(), Sources.PrepareForInput(device, token),
             Field.PrepareForExecution(device, token), Limits, later };
  }

  VolumeFlow PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    if (!Next)
    {
      return PrepareOwn(device, token, nullptr);
    }
    const VolumeFlow later = Next->PrepareOwn(device, token, nullptr);
    NextOnDevice.Allocate(1);
    NextOnDevice.WritePortal().Set(0, later);
    return PrepareOwn(device, token, NextOnDevice.PrepareForInput(device, token).GetArray());
  }
};

LocatedCells LocateCells(const Terrain& terrain, const ArrayHandle<Id>& chosen)
{
  LocatedCells volume{ terrain, chosen };
  const bool takesAll = chosen.GetNumberOfValues() == 0;
  volume.Locator.SetCellSet(takesAll ? terrain.Cells : SelectCells(terrain.Cells, chosen));
  volume.Locator.SetCoordinates(terrain.Coordinates);
  return volume;
}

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
    const Ending bar = flow.SampleOnce(walker, place, velocity);
    if (bar == Ending::None &&
        (!flow.IsFlatGrid || Norm(place - walker.Position) <= flow.FindWidth(walker.Cell, Vec3f_64(0)) / 2))
    {
      walker.Position = place;
      walker.Source = flow.GetSource(walker.Cell);
      walker.End = flow.Limits.Admit(walker);
    }
    else if (bar == Ending::Hidden || bar == Ending::NotFinite)
    {
      walker.End = bar;
    }
  }
};

/// The state of one walker while a thread takes its steps.
struct Lane : Stride
{
  bool IsTaken;
  bool IsBusy;
  Id Item;
  Walker Who;
  /// The cell that held the last probe, and the same among the next time's cells, if those are others.
  Id Cell;
  Id LaterCell = -1;
  HeldCell Held{};
  /// Among partitions: whether it has taken no sample here yet, and whether all were in duplicate cells. It
  /// was then sent here because no partition owns that place.
  bool IsNew = true;
  bool IsInDuplicates = true;
  /// What its last probe met, if that ends its path.
  Ending Obstacle = Ending::None;
};

/// A stage has to wait for the one before it, so a host thread takes this many walkers in turn.
constexpr int HostLanes = 8;

/// Without `IsGeneral` it is for a steady flow in one partition, and has no code for anything else.
template <bool IsGeneral>
struct AdvanceInVolume : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn item, ExecObject round, ExecObject volume);

  Rules Limits;
  /// Of each 32 items, those with walkers. A warp waits for its slowest search, so it pays to fill few.
  Id PerWarp = 32;

  VTKMLIKE_INLINE Ending Sample(const VolumeFlow& flow, Lane& lane, Vec3f_64& velocity) const
  {
    if constexpr (IsGeneral)
    {
      if (lane.Bar != Ending::None)
      {
        return lane.Bar;
      }
      const Float64 duration = lane.Stage == 0 ? 0 : (lane.Stage < 3 ? lane.Step / 2 : lane.Step);
      const Float64 phase = Limits.IsUnsteady() ? Limits.FindPhase(lane.Who, duration) : 0;
      const Ending bar = flow.SampleOwn<true>(lane.Probe, phase, lane.Cell, lane.Held, velocity);
      return flow.MixLater(bar, lane.Probe, phase, lane.LaterCell, velocity);
    }
    else
    {
      return flow.SampleOwn<false>(lane.Probe, 0, lane.Cell, lane.Held, velocity);
    }
  }

  /// Whether the probe, which has just been sampled, is to be offered to the other partitions.
  VTKMLIKE_INLINE static bool HandsOver(const VolumeFlow& flow, Lane& lane, Ending bar)
  {
    if (bar != Ending::None)
    {
      // If the probe for which it was sent here is barred, offering that again would never end.
      lane.Who.End = lane.IsNew ? bar : Ending::None;
      return true;
    }
    const bool isDuplicate = flow.Field.Is(flow.GetSource(lane.Cell), CellClassification::Ghost);
    lane.IsNew = false;
    lane.IsInDuplicates = lane.IsInDuplicates && isDuplicate;
    return isDuplicate && !lane.IsInDuplicates && lane.Stage == 4;
  }

  /// Takes one stage. Returns whether the walker has more to do in this round.
  VTKMLIKE_INLINE bool Advance(const VolumeFlow& flow, const Round::OnDevice& round, Lane& lane) const
  {
    Walker& walker = lane.Who;
    Vec3f_64 velocity(0);
    const Ending bar = Sample(flow, lane, velocity);
    const bool isSplit = IsGeneral && round.IsSplit();
    const bool isUnsteady = IsGeneral && Limits.IsUnsteady();
    if (isSplit && lane.Bar == Ending::None && HandsOver(flow, lane, bar))
    {
      return false;
    }
    const Vec3f_64 rate = Limits.ToRate(walker, velocity);
    if (Limits.CanHalve(walker, lane) &&
        (bar != Ending::None || MagnitudeSquared(rate - lane.First) > MostChange * MostChange))
    {
      Limits.Halve(walker, lane);
      return true;
    }
    if (bar != Ending::None)
    {
      lane.Obstacle = bar;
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
      if (isUnsteady)
      {
        Limits.PassTime(walker, lane.Step);
      }
      walker.Cell = lane.Cell;
      Limits.Move(walker, lane.Probe, lane.Width);
      round.Record(lane.Item, walker, flow.GetSource(walker.Cell));
    }
    if (walker.End == Ending::None && rate == Vec3f_64(0) && !isUnsteady)
    {
      walker.End = Ending::Stalled;
    }
    lane.First = rate;
    lane.Width = Limits.SuitCells() ? flow.FindWidth(lane.Cell, rate) : 0;
    Limits.BeginStep(walker, lane);
    return round.GoesOn(walker);
  }

  /// The search for an obstacle's edge costs as much as many steps. It comes after the loop over those, so
  /// that the threads of a warp search together.
  VTKMLIKE_INLINE static void Finish(const VolumeFlow& flow, const Round::OnDevice& round, Lane& lane)
  {
    Walker& walker = lane.Who;
    const bool isSplit = IsGeneral && round.IsSplit();
    if (lane.Obstacle != Ending::None)
    {
      const Id steps = walker.Steps;
      walker = flow.EndBefore(walker, isSplit ? lane.Reached : walker.Position, lane.Probe, lane.Obstacle);
      if (walker.Steps > steps)
      {
        round.Record(lane.Item, walker, flow.GetSource(walker.Cell));
      }
    }
    round.Set(lane.Item, walker);
    if (isSplit)
    {
      round.Strides.Set(lane.Item, static_cast<const Stride&>(lane));
    }
  }

  VTKMLIKE_EXEC void operator()(Id item, const Round::OnDevice& round, const VolumeFlow& flow) const
  {
    constexpr int count = intrinsic::IsOnGpu ? 1 : HostLanes;
    const bool isSplit = IsGeneral && round.IsSplit();
    Lane lanes[count]{};
    const Id first = (item / 32 * PerWarp + item % 32) * count;
    for (int i = 0; i < count && item % 32 < PerWarp && first + i < round.Active.GetNumberOfValues(); ++i)
    {
      const Walker walker = round.Get(first + i);
      const Stride stride = isSplit ? round.Strides.Get(first + i) : Stride{ walker.Position };
      lanes[i] = { stride, !walker.IsOnSurface, !walker.IsOnSurface, first + i, walker, walker.Cell };
    }
    for (bool isAnyBusy = true; isAnyBusy;)
    {
      isAnyBusy = false;
      for (Lane& lane : lanes)
      {
        lane.IsBusy = lane.IsBusy && Advance(flow, round, lane);
        if (!intrinsic::IsOnGpu && lane.IsBusy && lane.Stage % 2 == 1)
        {
          flow.Prefetch<IsGeneral>(lane.Probe);
        }
        isAnyBusy |= lane.IsBusy;
      }
    }
    for (Lane& lane : lanes)
    {
      if (lane.IsTaken)
      {
        Finish(flow, round, lane);
      }
    }
  }
};

template <bool IsGeneral>
void AdvanceRound(const LocatedCells& volume, const Round& round)
{
  const Id count = round.Active.GetNumberOfValues();
  const bool isOnGpu = Invoke.GetDevice() == cont::DeviceAdapterTagCuda{};
  // A large GPU runs about 1,024 of these warps at once.
  const AdvanceInVolume<IsGeneral> advance{ {},
                                            volume.Limits,
                                            isOnGpu ? Min(count / 1024 + 1, Id{ 32 }) : 32 };
  const Id items = isOnGpu ? 32 * ((count - 1) / advance.PerWarp + 1) : count / HostLanes + 1;
  Invoke(advance, ArrayHandleIndex(items), round, volume);
}

} // namespace

Stepper EnterVolume(const Terrain& terrain, const ArrayHandle<Id>& chosen, const ArrayHandle<Id>& chosenLater)
{
  LocatedCells volume = LocateCells(terrain, chosen);
  if (terrain.Later)
  {
    volume.Next = std::make_shared<const LocatedCells>(LocateCells(*terrain.Later, chosenLater));
  }
  Stepper stepper;
  stepper.Start = [volume](const ArrayHandle<Walker>& walkers) { Invoke(StartInVolume{}, walkers, volume); };
  stepper.Advance = [volume](const Round& round)
  {
    const bool isGeneral = volume.Limits.IsUnsteady() || round.Strides.GetNumberOfValues() > 0;
    (isGeneral ? AdvanceRound<true> : AdvanceRound<false>)(volume, round);
  };
  return stepper;
}

} // namespace vtkmlike::filter::internal
