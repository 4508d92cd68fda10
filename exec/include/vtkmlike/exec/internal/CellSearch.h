#pragma once

#include <vtkmlike/exec/CellInside.h>
#include <vtkmlike/exec/ParametricCoordinates.h>
#include <vtkmlike/exec/internal/Bins.h>
#include <vtkmlike/exec/internal/CellPoints.h>

namespace vtkmlike::exec::internal
{

/// How far outside a cell a point may be, as a share of the cell's size.
inline constexpr Float64 CellTolerance = 1e-6;

/// The box that a cell may hold points in. It is not finite if the cell has no points, or such points.
struct CellReach
{
  Vec3f_64 Low = Infinity64();
  Vec3f_64 High = NegativeInfinity64();
  Float64 Slack;

  template <typename Corners>
  VTKMLIKE_INLINE explicit CellReach(const Corners& corners)
  {
    for (IdComponent i = 0; i < corners.GetNumberOfComponents(); ++i)
    {
      // Min and Max would take several instructions each, to order zeros and NaN.
      const Vec3f_64 corner = corners[i];
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        Low[axis] = corner[axis] < Low[axis] ? corner[axis] : Low[axis];
        High[axis] = corner[axis] > High[axis] ? corner[axis] : High[axis];
      }
    }
    Slack = CellTolerance * ReduceSum(High - Low);
    Low -= Slack;
    High += Slack;
  }

  VTKMLIKE_INLINE bool Contains(const Vec3f_64& point) const
  {
    const auto isNear = [&](IdComponent axis)
    { return point[axis] >= Low[axis] && point[axis] <= High[axis]; };
    return isNear(0) && isNear(1) && isNear(2);
  }

  /// Whether the cell itself holds the point, and if so where.
  template <typename Corners>
  VTKMLIKE_INLINE bool Holds(CellShapeTagGeneric shape,
                             const Corners& corners,
                             const Vec3f_64& point,
                             Vec3f_64& within) const
  {
    if (!Contains(point) ||
        WorldCoordinatesToParametricCoordinates(corners, point, shape, within) != ErrorCode::Success ||
        !CellInside(within, shape, CellTolerance, corners.GetNumberOfComponents()))
    {
      return false;
    }
    Vec3f_64 nearest = point;
    if (DimensionOf(shape.Id) < 3)
    {
      ParametricCoordinatesToWorldCoordinates(corners, within, shape, nearest);
    }
    return MagnitudeSquared(nearest - point) <= Slack * Slack;
  }
};

/// A mesh, and the bins that lead from a point to its cell. Without Starts, it is a uniform or rectilinear
/// grid.
struct CellSearch
{
  AnyCells Cells;
  AnyPoints Points;
  Bins Coarse;
  /// For each coarse bin, its parts along an axis and its first fine bin.
  const UInt8* Parts = nullptr;
  const Id* FirstFine = nullptr;
  /// For each fine bin, where its cells start in Listed.
  const Id* Starts = nullptr;
  const Id* Listed = nullptr;

  /// Whether it is a uniform or rectilinear grid, in which FindAlong works.
  VTKMLIKE_INLINE bool HasAxes() const { return Starts == nullptr; }

  /// The cell that holds the point, or -1. The cell `hint` is tried first.
  VTKMLIKE_INLINE Id Find(const Vec3f_64& point, Vec3f_64& within, Id hint = -1) const
  {
    within = 0;
    return Starts == nullptr ? FindInGrid(point, within) : FindInBins(point, within, hint);
  }

  /// Calls `use(shape, corners)`. It needs only Cells and Points.
  template <typename Use>
  VTKMLIKE_INLINE auto WithCell(Id cell, const Use& use) const
  {
    return Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(cell).Id, Cells.GetIndices(cell),
                                      [&](UInt8 shape, const AnyIds& ids)
                                      { return use(shape, CellPoints(Points, ids)); });
  }

  /// In a uniform or rectilinear grid: the cell along one axis, and how far through it the place is.
  VTKMLIKE_INLINE bool FindAlong(IdComponent axis, Float64 place, Id& index, Float64& fraction) const
  {
    const Id cells = Points.Dimensions[axis] - 1;
    const bool isUniform = Points.Layout == AnyPoints::Kind::Uniform;
    const Float64 first = isUniform ? Points.Origin[axis] : Points.Axes[axis].Get(0);
    index = 0;
    fraction = 0;
    if (cells == 0)
    {
      return Abs(place - first) <= CellTolerance * Max(Abs(first), 1.0);
    }
    if (isUniform)
    {
      const Float64 steps = (place - first) / Points.Spacing[axis];
      index = FloorWithin(steps, cells - 1);
      fraction = steps - static_cast<Float64>(index);
    }
    else
    {
      const AnyScalars& ticks = Points.Axes[axis];
      const bool isRising = first <= ticks.Get(cells);
      for (Id left = cells; left > 1; left -= left / 2)
      {
        index += (ticks.Get(index + left / 2) <= place) == isRising ? left / 2 : 0;
      }
      fraction = (place - ticks.Get(index)) / (ticks.Get(index + 1) - ticks.Get(index));
    }
    return fraction >= -CellTolerance && fraction <= 1 + CellTolerance;
  }

private:
  VTKMLIKE_EXEC __attribute__((noinline, flatten)) bool Holds(Id cell,
                                                              const Vec3f_64& point,
                                                              Vec3f_64& within) const
  {
    return WithCell(cell,
                    [&](UInt8 shape, const CellPoints& corners)
                    { return CellReach(corners).Holds(shape, corners, point, within); });
  }

  VTKMLIKE_INLINE Id FindInGrid(const Vec3f_64& point, Vec3f_64& within) const
  {
    Id cell = 0;
    Id stride = 1;
    IdComponent rank = 0;
    for (IdComponent axis = 0; axis < 3 && Cells.Count > 0; ++axis)
    {
      Id index = 0;
      Float64 fraction = 0;
      if (!FindAlong(axis, point[axis], index, fraction))
      {
        return -1;
      }
      if (const Id cells = Points.Dimensions[axis] - 1; cells > 0)
      {
        within = rank == 0
          ? Vec3f_64(fraction, 0, 0)
          : (rank == 1 ? Vec3f_64(within[0], fraction, 0) : Vec3f_64(within[0], within[1], fraction));
        ++rank;
        cell += index * stride;
        stride *= cells;
      }
    }
    return Cells.Count > 0 ? cell : -1;
  }

  VTKMLIKE_INLINE Id FindInBins(const Vec3f_64& point, Vec3f_64& within, Id hint) const
  {
    if (hint >= 0 && hint < Cells.Count && Holds(hint, point, within))
    {
      return hint;
    }
    const Id3 coarse = Coarse.Find(point);
    const Bins fine = Coarse.Refine(coarse, Parts[Coarse.Flatten(coarse)]);
    const Id bin = FirstFine[Coarse.Flatten(coarse)] + fine.Flatten(fine.Find(point));
    for (Id entry = Starts[bin]; entry < Starts[bin + 1]; ++entry)
    {
      if (Holds(Listed[entry], point, within))
      {
        return Listed[entry];
      }
    }
    return -1;
  }
};

} // namespace vtkmlike::exec::internal
