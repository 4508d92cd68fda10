// What tracing through solids and over surfaces share. A walker is a particle on its way, in one direction.
#pragma once

#include "../Norm.h"
#include "Raw.h"

#include <vtkmlike/CellClassification.h>
#include <vtkmlike/filter/flow/FilterParticleAdvection.h>

namespace vtkmlike::filter::internal
{

using flow::Ending;

/// A velocity field on the input's points or cells.
struct Flow
{
  AnyPoints Velocities;
  bool IsInCells;
  /// As ClassifyCells gives them, or null.
  const UInt8* Classes;

  VTKMLIKE_INLINE bool Is(Id cell, UInt8 kind) const { return Classes != nullptr && Classes[cell] == kind; }
};

/// The field has two or three components. Two are taken as x and y.
Flow ReadFlow(Launch& launch, const DataSet& data, const cont::Field& field);

struct Walker
{
  Vec3f_64 Position;
  /// 1 or -1, by which the velocity is multiplied.
  Float64 Sign;
  /// Where its path starts, which is its seed unless that was moved onto a surface, and the input's cell
  /// there.
  Vec3f_64 Start = Position;
  Id StartCell = -1;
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
struct Round
{
  Walker* Walkers;
  /// Those that take part. Each has taken `Done` steps, and now takes up to `Room` more.
  const Id* Active;
  Id Count;
  Id Done;
  Id Room;
  /// For each of those steps, where it ends and in which of the input's cells. Either may be null.
  Vec3f_64* Places = nullptr;
  Id* Cells = nullptr;

  /// Notes the step that the walker `Active[item]` has just taken, into one of the input's cells.
  VTKMLIKE_INLINE void Record(Id item, Walker& walker, Id cell) const
  {
    walker.Source = cell;
    if (Places != nullptr)
    {
      const Id slot = item * Room + walker.Steps - 1 - Done;
      Places[slot] = walker.Position;
      if (Cells != nullptr)
      {
        Cells[slot] = cell;
      }
    }
  }

  VTKMLIKE_INLINE bool GoesOn(const Walker& walker) const
  {
    return walker.End == Ending::None && walker.Steps - Done < Room;
  }
};

/// Takes walkers through one kind of cells. It is good while its launch lasts.
class Stepper
{
public:
  Stepper() = default;
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  /// Takes those of the walkers that are still Outside, if they are in its cells.
  virtual void Start(Launch& launch, Walker* walkers, Id count) const = 0;
  /// Advances those of the round's walkers that it has taken.
  virtual void Advance(Launch& launch, const Round& round) const = 0;
};

/// For solids, lines, and flat grids along the axes. `sources` gives each cell's number in the input, or is
/// null if they are the input's.
std::unique_ptr<Stepper> MakeVolumeStepper(Launch& launch,
                                           const cont::CellSet& cells,
                                           const Id* sources,
                                           const cont::CoordinateSystem& coordinates,
                                           const Flow& flow,
                                           const Rules& rules);

/// For the flat ones among the input's cells.
std::unique_ptr<Stepper> MakeSurfaceStepper(Launch& launch,
                                            const cont::CellSet& cells,
                                            const cont::CoordinateSystem& coordinates,
                                            const Flow& flow,
                                            const Rules& rules);

} // namespace vtkmlike::filter::internal
