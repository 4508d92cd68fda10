// What tracing through solids and over surfaces share. A walker is a particle on its way, in one direction.
#pragma once

#include "../Ghosts.h"
#include "../Norm.h"
#include <vtkmlike/filter/flow/FilterParticleAdvection.h>

#include <functional>

namespace vtkmlike::filter::internal
{

using flow::Ending;
using Ids = ArrayHandle<Id>::ReadPortalType;

VTKMLIKE_INLINE Vec3f_64 Mix(const Vec3f_64& a, const Vec3f_64& b, Float64 weight)
{
  return a + weight * (b - a);
}

/// A velocity field on the input's points or cells, within a worklet.
struct Flow
{
  ArrayPortalAny<Vec3f_64> Velocities;
  /// As ClassifyCells gives them. It may be empty.
  Classes Kinds;
  bool IsInCells;
  /// Whether it changes, on the same cells, and its values at the next time if so.
  bool Changes;
  ArrayPortalAny<Vec3f_64> Later;

  VTKMLIKE_INLINE UInt8 GetKind(Id cell) const { return Kinds.GetNumberOfValues() > 0 ? Kinds.Get(cell) : 0; }
  VTKMLIKE_INLINE bool Is(Id cell, UInt8 kind) const { return GetKind(cell) == kind; }
};

/// The ExecObject that gives a Flow. The field has two or three components. Two are taken as x and y.
struct FlowField : cont::ExecutionObjectBase
{
  ArrayHandle<Vec3f_64, worklet::internal::StorageTagAny<false>> Velocities;
  ArrayHandle<UInt8> Kinds;
  bool IsInCells;
  std::optional<decltype(Velocities)> Later;

  FlowField(cont::DeviceAdapterId device, const DataSet& data, const cont::Field& field)
    : Velocities({ { field.GetData(), 0, 3, device } })
    , Kinds(cont::internal::ClassifyCells(device, data))
    , IsInCells(field.IsCellField())
  {
  }

  Flow PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    const ArrayPortalAny<Vec3f_64> now = Velocities.PrepareForInput(device, token);
    return { now, Kinds.PrepareForInput(device, token), IsInCells, Later.has_value(),
             Later ? Later->PrepareForInput(device, token) : now };
  }
};

struct Walker
{
  Vec3f_64 Position{ 0, 0, 0 };
  /// 1 or -1, by which the velocity is multiplied.
  Float64 Sign = 1;
  Float64 Time = 0;
  Int32 MostSteps = 1;
  /// It is None while the walker is on its way.
  Ending End = Ending::Outside;
  bool IsOnSurface = false;
  /// Where it is, as its stepper numbers the cells or triangles.
  Id Cell = -1;
  /// The same among the input's cells.
  Id Source = -1;
  Id Steps = 0;
  Float64 Length = 0;
  /// The share of a full step that it tries next.
  Float64 Share = 1;
  /// A place that it has passed, and for how many steps it has stayed near that.
  Vec3f_64 Anchor = Position;
  Int32 Idle = 0;
  Float64 LongestStep = 0;
};

/// A walker's step that is under way. Between partitions it travels with the walker, so that each stage is
/// taken where its probe lies, and the path is that through the whole mesh.
struct Stride
{
  /// Where the velocity is needed next.
  Vec3f_64 Probe{ 0, 0, 0 };
  /// 0 at the walker's own place, 1 to 3 for the inner stages, and 4 at the step's end.
  int Stage = 0;
  /// The rate at the step's start, and the weighted sum of the stages'.
  Vec3f_64 First{ 0, 0, 0 };
  Vec3f_64 Sum{ 0, 0, 0 };
  /// That of the walker's cell, if steps suit the cells.
  Float64 Width = 0;
  /// The step's size. On a surface it is what a border has left of the last step, or 0.
  Float64 Step = 0;
  /// Why no partition takes the probe. The walker then ends between it and `Reached`, which is on its way.
  Ending Bar = Ending::None;
  Vec3f_64 Reached{ 0, 0, 0 };
};

/// A step that suits its cell is halved, down to this share, while the flow changes by more than MostChange.
inline constexpr Float64 LeastShare = 1.0 / 256;
inline constexpr Float64 MostChange = 0.25;

inline constexpr Id StepLimit = (Id{ 1 } << 31) - 2;

/// How walkers step, and when they end.
struct Rules
{
  /// In time. With 0, steps suit the cells and are measured in length.
  Float64 StepSize;
  Id MostSteps;
  Float64 MostLength;
  /// Whether a walker that gets nowhere has stalled, although it moves: if it stays in one small part of a
  /// cell, or its steps of equal time dwindle.
  bool EndsIdling;
  bool IsEuler = false;
  /// The times between which an unsteady flow is known. Its steps have a given size.
  Float64 PreviousTime = 0;
  Float64 NextTime = 0;

  VTKMLIKE_INLINE bool SuitCells() const { return StepSize == 0; }
  VTKMLIKE_INLINE bool IsUnsteady() const { return NextTime > PreviousTime; }

  /// A walker that is yet to be put into a cell.
  VTKMLIKE_INLINE Walker MakeWalker(const Particle& seed, Float64 sign) const
  {
    const Id steps = MostSteps - Min(Max(seed.GetNumberOfSteps(), Id{ 0 }), MostSteps);
    return { seed.GetPosition(), sign, IsUnsteady() ? seed.GetTime() : 0, static_cast<Int32>(steps) };
  }

  /// The Ending of a walker that has just been put into a cell.
  VTKMLIKE_INLINE Ending Admit(const Walker& walker) const
  {
    if (IsUnsteady() && !(walker.Time >= PreviousTime && walker.Time <= NextTime && FindTimeLeft(walker) > 0))
    {
      return Ending::Time;
    }
    return walker.MostSteps > 0 ? Ending::None : Ending::Steps;
  }

  /// How far an unsteady flow has changed, from 0 to 1, when a walker has gone on for `duration`.
  VTKMLIKE_INLINE Float64 FindPhase(const Walker& walker, Float64 duration) const
  {
    return (walker.Time + walker.Sign * duration - PreviousTime) / (NextTime - PreviousTime);
  }

  VTKMLIKE_INLINE Float64 FindTimeLeft(const Walker& walker) const
  {
    return walker.Sign > 0 ? NextTime - walker.Time : walker.Time - PreviousTime;
  }

  /// The step, or all the time that is left if that is less, or more only by the rounding of the steps.
  VTKMLIKE_INLINE Float64 FitInTime(const Walker& walker, Float64 step) const
  {
    return IsUnsteady() && FindTimeLeft(walker) <= step + StepSize * 1e-4 ? FindTimeLeft(walker) : step;
  }

  /// Only in an unsteady flow.
  VTKMLIKE_INLINE void PassTime(Walker& walker, Float64 duration) const
  {
    walker.End = duration >= FindTimeLeft(walker) ? Ending::Time : walker.End;
    walker.Time += walker.Sign * duration;
  }

  /// Goes on to the first stage after `stride.First`.
  VTKMLIKE_INLINE void BeginStep(const Walker& walker, Stride& stride) const
  {
    stride.Step = SuitCells() ? walker.Share * stride.Width / 2 : FitInTime(walker, StepSize);
    if (MostLength < Infinity64())
    {
      stride.Step = Min(stride.Step, (MostLength - walker.Length) / Norm(stride.First));
    }
    stride.Sum = stride.First;
    stride.Probe = walker.Position + stride.First * (IsEuler ? stride.Step : stride.Step / 2);
    stride.Stage = IsEuler ? 4 : 1;
  }

  VTKMLIKE_INLINE bool CanHalve(const Walker& walker, const Stride& stride) const
  {
    return SuitCells() && stride.Stage > 0 && walker.Share > LeastShare;
  }

  VTKMLIKE_INLINE void Halve(Walker& walker, Stride& stride) const
  {
    walker.Share /= 2;
    BeginStep(walker, stride);
  }

  /// What is integrated: the velocity, or its direction.
  VTKMLIKE_INLINE Vec3f_64 ToRate(const Walker& walker, const Vec3f_64& velocity) const
  {
    if (!SuitCells())
    {
      return velocity * walker.Sign;
    }
    const Float64 speed = Norm(velocity);
    return speed > 0 ? velocity / (speed * walker.Sign) : velocity;
  }

  /// Moves a walker by one step. `width` is that of its cell, if steps suit the cells.
  VTKMLIKE_INLINE void Move(Walker& walker, const Vec3f_64& to, Float64 width) const
  {
    if (EndsIdling || MostLength < Infinity64())
    {
      const Float64 step = Norm(to - walker.Position);
      walker.Length += step;
      walker.LongestStep = Max(walker.LongestStep, step);
      if (Norm(to - walker.Anchor) > (SuitCells() ? width / 16 : 2 * step))
      {
        walker.Anchor = to;
        walker.Idle = 0;
      }
      if (EndsIdling && (++walker.Idle > 64 || (!SuitCells() && step <= 1e-5 * walker.LongestStep)))
      {
        walker.End = Ending::Stalled;
      }
      if (walker.Length >= MostLength * (1 - 1e-6))
      {
        walker.End = Ending::Length;
      }
    }
    walker.Position = to;
    if (++walker.Steps == walker.MostSteps && walker.End == Ending::None)
    {
      walker.End = Ending::Steps;
    }
  }
};

/// Walkers go on in rounds, each with twice the room of the last for those that are left. So the memory
/// follows the paths' lengths, which are not known beforehand.
struct Round : cont::ExecutionObjectBase
{
  ArrayHandle<Walker> Walkers;
  /// Those that take part. Each has taken `Done` steps, and now takes up to `Room` more.
  ArrayHandle<Id> Active;
  Id Done;
  Id Room;
  /// For each of those steps, where it ends and in which of the input's cells. Either may be empty.
  ArrayHandle<Vec3f_64> Places{};
  ArrayHandle<Id> Cells{};
  /// Only if there are other partitions: each item's step. A walker whose probe may belong to another then
  /// stops for this round, and leaves its step here.
  ArrayHandle<Stride> Strides{};

  /// An item is a place in `Active`.
  struct OnDevice
  {
    ArrayHandle<Walker>::WritePortalType Walkers;
    Ids Active;
    Id Done;
    Id Room;
    ArrayHandle<Vec3f_64>::WritePortalType Places;
    ArrayHandle<Id>::WritePortalType Cells;
    ArrayHandle<Stride>::WritePortalType Strides;

    VTKMLIKE_INLINE bool IsSplit() const { return Strides.GetNumberOfValues() > 0; }
    VTKMLIKE_INLINE Walker Get(Id item) const { return Walkers.Get(Active.Get(item)); }
    VTKMLIKE_INLINE void Set(Id item, const Walker& walker) const { Walkers.Set(Active.Get(item), walker); }

    VTKMLIKE_INLINE bool GoesOn(const Walker& walker) const
    {
      return walker.End == Ending::None && walker.Steps - Done < Room;
    }

    /// Notes the step that an item's walker has just taken, into one of the input's cells.
    VTKMLIKE_INLINE void Record(Id item, Walker& walker, Id cell) const
    {
      walker.Source = cell;
      const Id slot = item * Room + walker.Steps - 1 - Done;
      if (Places.GetNumberOfValues() > 0)
      {
        Places.Set(slot, walker.Position);
      }
      if (Cells.GetNumberOfValues() > 0)
      {
        Cells.Set(slot, cell);
      }
    }
  };

  OnDevice PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    const auto update = [&](const auto& array) { return array.PrepareForInPlace(device, token); };
    return {
      update(Walkers), Active.PrepareForInput(device, token), Done, Room, update(Places), update(Cells),
      update(Strides)
    };
  }
};

/// What walkers move through, and by which rules.
struct Terrain : cont::ExecutionObjectBase
{
  cont::CellSet Cells;
  cont::CoordinateSystem Coordinates;
  FlowField Field;
  Rules Limits;
  /// Those of the next time, if an unsteady flow's cells change.
  std::shared_ptr<const Terrain> Later{};
};

/// Moves walkers through one kind of cell.
struct Stepper
{
  /// Takes those of the walkers that are still Outside, if they are in its cells.
  std::function<void(const ArrayHandle<Walker>&)> Start;
  /// Advances those of a round's walkers that it has taken.
  std::function<void(const Round&)> Advance;
};

/// EnterVolume makes the stepper for solids, lines, and flat grids along the axes. It takes the `chosen`
/// cells, or all if that is empty; `chosenLater` are those of Terrain::Later. EnterSurface makes the stepper
/// for flat cells.
Stepper EnterVolume(const Terrain& terrain,
                    const ArrayHandle<Id>& chosen,
                    const ArrayHandle<Id>& chosenLater);
Stepper EnterSurface(const Terrain& terrain);

} // namespace vtkmlike::filter::internal
