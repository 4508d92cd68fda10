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
};

struct VolumeFlow
{
  CellSearch Search;
  /// Each cell's number in the input. It is empty if they are the input's.
  Ids Sources;
  Flow Field;
  Rules Limits;
  /// Whether it is a uniform or rectilinear grid, and whether it is one with an axis of one point.
  bool IsGrid = Search.HasAxes() && Search.Cells.Count > 0;
  bool IsFlatGrid = IsGrid && ReduceProduct(Search.Points.Dimensions - 1) == 0;
  Id3 CellStrides = DenseStrides(Max(Search.Points.Dimensions - 1, Id3(1)));
  Vec3f_64 InverseSpacing = 1 / Search.Points.Spacing;

  VTKMLIKE_INLINE Id GetSource(Id at) const { return Sources.GetNumberOfValues() > 0 ? Sources.Get(at) : at; }

  /// By three rounds of linear interpolation. Returns the cell, or -1.
  VTKMLIKE_INLINE Id SampleGrid(const Vec3f_64& point, Vec3f_64& velocity) const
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
    const auto mix = [](const Vec3f_64& a, const Vec3f_64& b, Float64 weight)
    { return a + weight * (b - a); };
    const auto line = [&](Id first)
    { return mix(Field.Velocities.Get(first), Field.Velocities.Get(first + steps[0]), t[0]); };
    const auto plane = [&](Id first) { return mix(line(first), line(first + steps[1]), t[1]); };
    velocity = mix(plane(Dot(place, strides)), plane(Dot(place, strides) + steps[2]), t[2]);
    return Dot(place, CellStrides);
  }

  VTKMLIKE_INLINE void Hold(Id cell, HeldCell& held) const
  {
    held.Cell = cell;
    held.IsTetra = Search.Cells.GetCellShape(cell).Id == CELL_SHAPE_TETRA;
    if (held.IsTetra)
    {
      const AnyIds ids = Search.Cells.GetIndices(cell);
      const Vec<Vec3f_64, 4> at = Field.IsInCells ? Vec<Vec3f_64, 4>(Field.Velocities.Get(GetSource(cell)))
                                                  : GatherTetra(Field.Velocities, ids);
      held.Frame = TetraFrame<Float64>(GatherTetra(Search.Points, ids));
      held.Velocities = { at[0], at[1] - at[0], at[2] - at[0], at[3] - at[0] };
    }
  }

  VTKMLIKE_INLINE Id SampleCells(const Vec3f_64& point, Id hint, HeldCell& held, Vec3f_64& velocity) const
  {
    if (hint >= 0 && hint != held.Cell)
    {
      Hold(hint, held);
    }
    Vec3f_64 within = held.IsTetra ? held.Frame.Locate(point) : Vec3f_64(0);
    if (!held.IsTetra || !exec::CellInside(within, CELL_SHAPE_TETRA, CellTolerance))
    {
      const Id cell = Search.Find(point, within, held.IsTetra ? -1 : hint);
      if (cell < 0)
      {
        return -1;
      }
      Hold(cell, held);
    }
    if (held.IsTetra)
    {
      const Vec<Vec3f_64, 4>& at = held.Velocities;
      velocity = at[0] + (at[1] * within[0] + at[2] * within[1] + at[3] * within[2]);
    }
    else if (Field.IsInCells)
    {
      velocity = Field.Velocities.Get(GetSource(held.Cell));
    }
    else
    {
      const AnyIds ids = Search.Cells.GetIndices(held.Cell);
      exec::CellInterpolate(AtPoints<AnyPoints>{ Field.Velocities, ids }, within,
                            Search.Cells.GetCellShape(held.Cell), velocity);
    }
    return held.Cell;
  }

  /// Returns why a walker cannot be at the point, or None. `cell` is tried first, and in the second case
  /// becomes the one that holds the point.
  VTKMLIKE_INLINE Ending Sample(const Vec3f_64& point, Id& cell, HeldCell& held, Vec3f_64& velocity) const
  {
    const Id found =
      IsGrid && !Field.IsInCells ? SampleGrid(point, velocity) : SampleCells(point, cell, held, velocity);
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

  /// Asks for the velocities round a point of a uniform grid, which are seldom in a host processor's cache.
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

  /// One copy of Sample, for all but a walker's steps.
  VTKMLIKE_EXEC __attribute__((noinline)) Ending SampleOnce(const Vec3f_64& point,
                                                            Id& cell,
                                                            HeldCell& held,
                                                            Vec3f_64& velocity) const
  {
    return Sample(point, cell, held, velocity);
  }

  /// The walker, ended where it can go no further on the line to `beyond`, which `reason` bars.
  VTKMLIKE_EXEC __attribute__((noinline)) Walker EndBefore(Walker walker,
                                                           Vec3f_64 beyond,
                                                           Ending reason) const
  {
    const Float64 size = FindWidth(walker.Cell, Vec3f_64(0));
    Vec3f_64 inside = walker.Position;
    Vec3f_64 velocity(0);
    HeldCell held;
    SampleOnce(inside, walker.Cell, held, velocity);
    const Float64 speed = Norm(velocity);
    Float64 lastSpeed = speed;
    for (int round = 0; round < 100 && Norm(beyond - inside) > CellTolerance / 4 * size; ++round)
    {
      const Vec3f_64 middle = inside / 2.0 + beyond / 2.0;
      if (const Ending bar = SampleOnce(middle, walker.Cell, held, velocity); bar != Ending::None)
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
