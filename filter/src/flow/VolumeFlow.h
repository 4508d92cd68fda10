// The velocity at any point of the cells that a locator finds, and where those cells end.
#pragma once

#include "Walker.h"
#include <vtkmlike/cont/CellLocatorGeneral.h>

namespace vtkmlike::filter::internal
{

/// The cell of a walker's last sample. If the next is in the same tetrahedron, it needs nothing but this.
struct HeldCell
{
  Id Cell = -1;
  bool IsTetra = false;
  TetraFrame<Float64> Frame{};
  /// The velocity at its first corner, and how much greater it is at each of the others.
  Vec<Vec3f_64, 4> Velocities{};
  /// The same at the next time, if the flow changes.
  Vec<Vec3f_64, 4> Later{};
};

struct Sampled
{
  Ending Bar = Ending::None;
  Id Cell = -1;
  Vec3f_64 Velocity{ 0, 0, 0 };
};

/// A `phase` says how far an unsteady flow has changed, from 0 to 1. Without `MayChange` the flow is taken to
/// be steady, and no code or register is spent on the other case.
struct VolumeFlow
{
  CellSearch Search;
  /// Each cell's number in the input. It is empty if they are the input's.
  Ids Sources;
  Flow Field;
  Rules Limits;
  /// The flow at the next time, if its cells are others.
  const VolumeFlow* Later;
  /// Whether it is a uniform or rectilinear grid, and whether it is one with an axis of one point.
  bool IsGrid = Search.HasAxes() && Search.Cells.Count > 0;
  bool IsFlatGrid = IsGrid && ReduceProduct(Search.Points.Dimensions - 1) == 0;
  Id3 CellStrides = DenseStrides(Max(Search.Points.Dimensions - 1, Id3(1)));
  Vec3f_64 InverseSpacing = 1 / Search.Points.Spacing;

  VTKMLIKE_INLINE Id GetSource(Id at) const { return Sources.GetNumberOfValues() > 0 ? Sources.Get(at) : at; }

  /// By three rounds of linear interpolation. Returns the cell, or -1.
  template <bool MayChange>
  VTKMLIKE_INLINE Id SampleGrid(const Vec3f_64& point, Float64 phase, Vec3f_64& velocity) const
  {
    Id3 place;
    Vec3f_64 t;
    if (!Search.FindAlong(0, point[0], place[0], t[0]) || !Search.FindAlong(1, point[1], place[1], t[1]) ||
        !Search.FindAlong(2, point[2], place[2], t[2]))
    {
      return -1;
    }
    const Id3 strides = DenseStrides(Search.Points.Dimensions);
    const Id3 steps = strides * Min(Search.Points.Dimensions - 1, Id3(1));
    const auto box = [&](const ArrayPortalAny<Vec3f_64>& values)
    {
      const auto line = [&](Id first) { return Mix(values.Get(first), values.Get(first + steps[0]), t[0]); };
      const auto plane = [&](Id first) { return Mix(line(first), line(first + steps[1]), t[1]); };
      return Mix(plane(Dot(place, strides)), plane(Dot(place, strides) + steps[2]), t[2]);
    };
    velocity = box(Field.Velocities);
    if (MayChange && Field.Changes)
    {
      velocity = Mix(velocity, box(Field.Later), phase);
    }
    return Dot(place, CellStrides);
  }

  template <bool MayChange>
  VTKMLIKE_INLINE void Hold(Id cell, HeldCell& held) const
  {
    held.Cell = cell;
    held.IsTetra = Search.Cells.GetCellShape(cell).Id == CELL_SHAPE_TETRA;
    if (held.IsTetra)
    {
      const AnyIds ids = Search.Cells.GetIndices(cell);
      const auto read = [&](const ArrayPortalAny<Vec3f_64>& values)
      {
        const Vec<Vec3f_64, 4> at =
          Field.IsInCells ? Vec<Vec3f_64, 4>(values.Get(GetSource(cell))) : GatherTetra(values, ids);
        return Vec<Vec3f_64, 4>(at[0], at[1] - at[0], at[2] - at[0], at[3] - at[0]);
      };
      held.Velocities = read(Field.Velocities);
      if (MayChange && Field.Changes)
      {
        held.Later = read(Field.Later);
      }
      held.Frame = TetraFrame<Float64>(GatherTetra(Search.Points, ids));
    }
  }

  template <bool MayChange>
  VTKMLIKE_INLINE Id
  SampleCells(const Vec3f_64& point, Float64 phase, Id hint, HeldCell& held, Vec3f_64& velocity) const
  {
    if (hint >= 0 && hint != held.Cell)
    {
      Hold<MayChange>(hint, held);
    }
    Vec3f_64 within = held.IsTetra ? held.Frame.Locate(point) : Vec3f_64(0);
    if (!held.IsTetra || !exec::CellInside(within, CELL_SHAPE_TETRA, CellTolerance))
    {
      const Id cell = Search.Find(point, within, held.IsTetra ? -1 : hint);
      if (cell < 0)
      {
        return -1;
      }
      Hold<MayChange>(cell, held);
    }
    const auto read = [&](const Vec<Vec3f_64, 4>& at, const ArrayPortalAny<Vec3f_64>& values)
    {
      if (held.IsTetra)
      {
        return at[0] + (at[1] * within[0] + at[2] * within[1] + at[3] * within[2]);
      }
      if (Field.IsInCells)
      {
        return values.Get(GetSource(held.Cell));
      }
      Vec3f_64 value(0);
      exec::CellInterpolate(AtPoints<AnyPoints>{ values, Search.Cells.GetIndices(held.Cell) }, within,
                            Search.Cells.GetCellShape(held.Cell), value);
      return value;
    };
    velocity = read(held.Velocities, Field.Velocities);
    if (MayChange && Field.Changes)
    {
      velocity = Mix(velocity, read(held.Later, Field.Later), phase);
    }
    return held.Cell;
  }

  /// Returns why a walker cannot be at the point, or None. `cell` is tried first, and in the second case
  /// becomes the one that holds the point.
  template <bool MayChange>
  VTKMLIKE_INLINE Ending
  SampleOwn(const Vec3f_64& point, Float64 phase, Id& cell, HeldCell& held, Vec3f_64& velocity) const
  {
    const Id found = IsGrid && !Field.IsInCells ? SampleGrid<MayChange>(point, phase, velocity)
                                                : SampleCells<MayChange>(point, phase, cell, held, velocity);
    if (found < 0)
    {
      return Ending::Left;
    }
    if (Field.Kinds.GetNumberOfValues() > 0 && Field.Is(GetSource(found), CellClassification::Hidden))
    {
      return Ending::Hidden;
    }
    if (!IsFinite(ReduceSum(velocity * 0.25)))
    {
      return Ending::NotFinite;
    }
    if (IsFlatGrid)
    {
      velocity = velocity * Vec3f_64(Min(Search.Points.Dimensions - 1, Id3(1)));
    }
    cell = found;
    return Ending::None;
  }

  /// For what SampleOwn has given: mixes in the flow of the next time's cells, if those are others. `cell` is
  /// one of them, to be tried first.
  VTKMLIKE_INLINE Ending
  MixLater(Ending bar, const Vec3f_64& point, Float64 phase, Id& cell, Vec3f_64& velocity) const
  {
    if (Later == nullptr || bar != Ending::None)
    {
      return bar;
    }
    const Sampled later = Later->SampleApart(point, 0, cell);
    cell = later.Cell;
    velocity = Mix(velocity, later.Velocity, phase);
    return later.Bar;
  }

  /// Asks for the velocities round a point of a uniform grid, which are seldom in a host processor's cache.
  template <bool MayChange>
  VTKMLIKE_INLINE void Prefetch(const Vec3f_64& point) const
  {
    const AnyPoints& grid = Search.Points;
    if (grid.Layout == AnyPoints::Kind::Uniform && !Field.IsInCells &&
        Field.Velocities.Layout == AnyPoints::Kind::Explicit)
    {
      const Id3 strides = DenseStrides(grid.Dimensions);
      const Id first =
        Dot(Bins{ grid.Origin, InverseSpacing, Max(grid.Dimensions - 1, Id3(1)) }.Find(point), strides);
      const Id3 steps = strides * Min(grid.Dimensions - 1, Id3(1));
      for (int row = 0; row < 4; ++row)
      {
        const Id start = first + (row & 1) * steps[1] + (row >> 1) * steps[2];
        Field.Velocities.Axes[0].Prefetch(start);
        Field.Velocities.Axes[2].Prefetch(start + steps[0]);
        if (MayChange && Field.Changes && Field.Later.Layout == AnyPoints::Kind::Explicit)
        {
          Field.Later.Axes[0].Prefetch(start);
          Field.Later.Axes[2].Prefetch(start + steps[0]);
        }
      }
    }
  }

  /// How far it is through a cell along a unit vector, but at least 1/32 of the cell's size, so that a stack
  /// of very thin cells takes a bounded number of steps. Along no direction, it is that size.
  VTKMLIKE_EXEC __attribute__((noinline)) Float64 FindWidth(Id cell, Vec3f_64 direction) const
  {
    using Functions = ShapeFunctions<Float64>;
    const AnyIds ids = Search.Cells.GetIndices(cell);
    const UInt8 shape = Search.Cells.GetCellShape(cell).Id;
    const Vec<Vec3f_64, 4> sums = Functions(shape, ids.Count, Functions::GetCenter(shape, ids.Count))
                                    .SumFromFirst<Vec3f_64>(AtPoints<AnyPoints>{ Search.Points, ids });
    const Float64 size = Max(Max(Norm(sums[1]), Norm(sums[2])), Norm(sums[3]));
    Vec<Vec3f_64, 3> dual;
    Functions::InvertBasis(DimensionOf(shape), { sums[1] / size, sums[2] / size, sums[3] / size }, dual);
    const Float64 crossings =
      Max(Max(Abs(Dot(dual[0], direction)), Abs(Dot(dual[1], direction))), Abs(Dot(dual[2], direction)));
    return size / Clamp(crossings, 1, 32);
  }

  /// The locator takes a point a little outside a cell to be in it. This moves such a point onto the cell.
  VTKMLIKE_INLINE Vec3f_64 MoveInto(Id cell, const Vec3f_64& point) const
  {
    const AnyIds ids = Search.Cells.GetIndices(cell);
    const AtPoints<AnyPoints> corners{ Search.Points, ids };
    const UInt8 shape = Search.Cells.GetCellShape(cell).Id;
    Vec3f_64 within;
    if (exec::WorldCoordinatesToParametricCoordinates(corners, point, shape, within) != ErrorCode::Success)
    {
      return point;
    }
    within = Clamp(within, 0, 1);
    if (shape == CELL_SHAPE_TETRA || shape == CELL_SHAPE_WEDGE)
    {
      const Float64 sum = Max(within[0] + within[1] + (shape == CELL_SHAPE_TETRA ? within[2] : 0), 1.0);
      within = within / Vec3f_64(sum, sum, shape == CELL_SHAPE_TETRA ? sum : 1);
    }
    Vec3f_64 moved;
    exec::ParametricCoordinatesToWorldCoordinates(corners, within, shape, moved);
    return moved;
  }

  /// One copy of SampleOwn, for all but a walker's steps.
  VTKMLIKE_EXEC __attribute__((noinline)) Sampled SampleApart(Vec3f_64 point, Float64 phase, Id hint) const
  {
    Sampled sampled{ .Cell = hint };
    HeldCell held;
    sampled.Bar = SampleOwn<true>(point, phase, sampled.Cell, held, sampled.Velocity);
    return sampled;
  }

  /// Returns why a walker cannot be at the point, at its present time; or None, and then its cell becomes the
  /// one that holds the point.
  VTKMLIKE_INLINE Ending SampleOnce(Walker& walker, const Vec3f_64& point, Vec3f_64& velocity) const
  {
    const Float64 phase = Limits.IsUnsteady() ? Clamp(Limits.FindPhase(walker, 0), 0, 1) : 0;
    const Sampled own = SampleApart(point, phase, walker.Cell);
    velocity = own.Velocity;
    Id later = -1;
    const Ending bar = MixLater(own.Bar, point, phase, later, velocity);
    walker.Cell = bar == Ending::None ? own.Cell : walker.Cell;
    return bar;
  }

  /// The walker, ended where it can go no further on the line from `inside`, which is in its cell, to
  /// `beyond`, which `reason` bars.
  VTKMLIKE_EXEC __attribute__((noinline)) Walker EndBefore(Walker walker,
                                                           Vec3f_64 inside,
                                                           Vec3f_64 beyond,
                                                           Ending reason) const
  {
    const Float64 size = FindWidth(walker.Cell, Vec3f_64(0));
    Vec3f_64 velocity(0);
    SampleOnce(walker, inside, velocity);
    const Float64 speed = Norm(velocity);
    Float64 lastSpeed = speed;
    for (int round = 0; round < 100 && Norm(beyond - inside) > CellTolerance / 4 * size; ++round)
    {
      const Vec3f_64 middle = inside / 2.0 + beyond / 2.0;
      if (const Ending bar = SampleOnce(walker, middle, velocity); bar != Ending::None)
      {
        beyond = middle;
        reason = bar;
      }
      else
      {
        inside = middle;
        lastSpeed = Norm(velocity);
      }
    }
    inside = MoveInto(walker.Cell, inside);
    if (Norm(inside - walker.Position) > 10 * CellTolerance * size)
    {
      Limits.Move(walker, inside, size);
    }
    // Nothing passes a wall at which the flow dies away.
    walker.End = reason == Ending::Left && lastSpeed < speed / 100 ? Ending::Stalled : reason;
    return walker;
  }
};

} // namespace vtkmlike::filter::internal
