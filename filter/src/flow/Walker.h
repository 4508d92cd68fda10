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

/// A velocity field on the input's points or cells, within a worklet.
struct Flow
{
  ArrayPortalAny<Vec3f_64> Velocities;
  /// As ClassifyCells gives them. It may be empty.
  Classes Kinds;
  bool IsInCells;

  VTKMLIKE_INLINE UInt8 GetKind(Id cell) const { return Kinds.GetNumberOfValues() > 0 ? Kinds.Get(cell) : 0; }
  VTKMLIKE_INLINE bool Is(Id cell, UInt8 kind) const { return GetKind(cell) == kind; }
};

/// The ExecObject that gives a Flow. The field has two or three components. Two are taken as x and y.
struct FlowField : cont::ExecutionObjectBase
{
  ArrayHandle<Vec3f_64, worklet::internal::StorageTagAny<false>> Velocities;
  ArrayHandle<UInt8> Kinds;
  bool IsInCells;

  FlowField(cont::DeviceAdapterId device, const DataSet& data, const cont::Field& field)
    : Velocities({ { field.GetData(), 0, 3, device } })
    , Kinds(cont::internal::ClassifyCells(device, data))
    , IsInCells(field.IsCellField())
  {
  }

  Flow PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { Velocities.PrepareForInput(device, token), Kinds.PrepareForInput(device, token), IsInCells };
  }
};

struct Walker
{
  Vec3f_64 Position{ 0, 0, 0 };
  /// 1 or -1, by which the velocity is multiplied.
  Float64 Sign = 1;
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

/// A step that suits its cell is halved, down to this share, while the flow changes by more than MostChange.
inline constexpr Float64 LeastShare = 1.0 / 256;
inline constexpr Float64 MostChange = 0.25;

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

  VTKMLIKE_INLINE bool SuitCells() const { return StepSize == 0; }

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
    if (++walker.Steps == MostSteps && walker.End == Ending::None)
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

  /// An item is a place in `Active`.
  struct OnDevice
  {
    ArrayHandle<Walker>::WritePortalType Walkers;
    Ids Active;
    Id Done;
    Id Room;
    ArrayHandle<Vec3f_64>::WritePortalType Places;
    ArrayHandle<Id>::WritePortalType Cells;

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
      update(Walkers), Active.PrepareForInput(device, token), Done, Room, update(Places), update(Cells)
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
};

/// Advances those of a round's walkers that it has taken.
using Stepper = std::function<void(const Round&)>;

/// Each takes those of the walkers that are still Outside, if they are in its cells. The first is for solids,
/// lines, and flat grids along the axes: the `chosen` cells, or all if that is empty. The second is for flat
/// cells.
Stepper EnterVolume(const Terrain& terrain,
                    const ArrayHandle<Id>& chosen,
                    const ArrayHandle<Walker>& walkers);
Stepper EnterSurface(const Terrain& terrain, const ArrayHandle<Walker>& walkers);

} // namespace vtkmlike::filter::internal
