#pragma once

#include <vtkmlike/exec/CellInside.h>
#include <vtkmlike/exec/ParametricCoordinates.h>
#include <vtkmlike/exec/internal/CellPoints.h>

namespace vtkmlike::exec
{

namespace internal
{

/// The nearest whole number from 0 to `last` that is not above `value`. NaN gives 0.
VTKMLIKE_INLINE Id FloorWithin(Float64 value, Id last)
{
  const Float64 above = value > 0 ? value : 0;
  return static_cast<Id>(above < static_cast<Float64>(last) ? above : static_cast<Float64>(last));
}

/// A box cut into equal bins.
struct Bins
{
  Vec3f_64 Origin{ 0, 0, 0 };
  /// Bins for each unit of length.
  Vec3f_64 Scale{ 0, 0, 0 };
  Id3 Counts{ 1, 1, 1 };

  /// The nearest bin.
  VTKMLIKE_INLINE Id3 Find(const Vec3f_64& point) const
  {
    return vtkmlike::internal::GenerateVec<Id, 3>(
      [&](IdComponent axis)
      { return FloorWithin((point[axis] - Origin[axis]) * Scale[axis], Counts[axis] - 1); });
  }
  VTKMLIKE_INLINE Id Flatten(const Id3& bin) const { return Dot(bin, DenseStrides(Counts)); }

  /// One bin, cut into `parts` along each axis that has any length.
  VTKMLIKE_INLINE Bins Refine(const Id3& bin, Id parts) const
  {
    Bins inner{ Origin, Scale * static_cast<Float64>(parts), Id3(1) };
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      if (Scale[axis] > 0)
      {
        inner.Origin[axis] += static_cast<Float64>(bin[axis]) / Scale[axis];
        inner.Counts[axis] = parts;
      }
    }
    return inner;
  }
};

} // namespace internal

/// Finds the cell that holds a point. It is what a worklet gets for a cont::CellLocatorGeneral.
class CellLocatorGeneral
{
public:
  /// Keep one between nearby queries: that cell is tried first, and so wins if the point is on its border.
  struct LastCell
  {
    Id Cell = -1;
  };

  /// A point on a border belongs to one of its cells, the same on every device. It may be outside a cell by a
  /// millionth of that cell's size. On failure `cell` is -1.
  template <typename W, typename P>
  VTKMLIKE_EXEC ErrorCode
  FindCell(const Vec<W, 3>& point, Id& cell, Vec<P, 3>& parametric, LastCell& last) const
  {
    Vec3f_64 within(0);
    last.Cell = cell = Starts == nullptr ? FindInGrid(point, within) : FindInBins(point, within, last.Cell);
    parametric = within;
    return cell >= 0 ? ErrorCode::Success : ErrorCode::CellNotFound;
  }

  template <typename W, typename P>
  VTKMLIKE_EXEC ErrorCode FindCell(const Vec<W, 3>& point, Id& cell, Vec<P, 3>& parametric) const
  {
    LastCell none;
    return FindCell(point, cell, parametric, none);
  }

  /// For the library's use. Without Starts, the cells are a uniform or rectilinear grid.
  static constexpr Float64 Tolerance = 1e-6;
  internal::AnyCells Cells;
  internal::AnyPoints Points;
  internal::Bins Coarse;
  /// For each coarse bin, its parts along an axis and its first fine bin.
  const UInt8* Parts = nullptr;
  const Id* FirstFine = nullptr;
  /// For each fine bin, where its cells start in Listed.
  const Id* Starts = nullptr;
  const Id* Listed = nullptr;

  /// It needs only Cells and Points.
  VTKMLIKE_EXEC __attribute__((noinline, flatten)) bool Holds(Id cell,
                                                              const Vec3f_64& point,
                                                              Vec3f_64& within) const
  {
    return internal::Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(cell).Id, Cells.GetIndices(cell),
                                                [&](UInt8 shape, const internal::AnyIds& ids)
                                                { return Holds(shape, ids, point, within); });
  }

  /// In a uniform or rectilinear grid: the cell along one axis, and how far through it the place is.
  VTKMLIKE_INLINE bool FindAlong(IdComponent axis, Float64 place, Id& index, Float64& fraction) const
  {
    const Id cells = Points.Dimensions[axis] - 1;
    const bool isUniform = Points.Layout == internal::AnyPoints::Kind::Uniform;
    const Float64 first = isUniform ? Points.Origin[axis] : Points.Axes[axis].Get(0);
    index = 0;
    fraction = 0;
    if (cells == 0)
    {
      return Abs(place - first) <= Tolerance * Max(Abs(first), 1.0);
    }
    if (isUniform)
    {
      const Float64 steps = (place - first) / Points.Spacing[axis];
      index = internal::FloorWithin(steps, cells - 1);
      fraction = steps - static_cast<Float64>(index);
    }
    else
    {
      const internal::AnyScalars& ticks = Points.Axes[axis];
      const bool isRising = first <= ticks.Get(cells);
      for (Id left = cells; left > 1; left -= left / 2)
      {
        index += (ticks.Get(index + left / 2) <= place) == isRising ? left / 2 : 0;
      }
      fraction = (place - ticks.Get(index)) / (ticks.Get(index + 1) - ticks.Get(index));
    }
    return fraction >= -Tolerance && fraction <= 1 + Tolerance;
  }

  /// The corners of the box that a cell may hold points in. They are not finite if it has none, or such
  /// points.
  VTKMLIKE_INLINE Vec<Vec3f_64, 2> GetReach(Id cell) const
  {
    const internal::AnyIds ids = Cells.GetIndices(cell);
    Vec3f_64 low(Infinity64());
    Vec3f_64 high(NegativeInfinity64());
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      Widen(low, high, Points.Get(ids[i]));
    }
    const Float64 slack = Tolerance * ReduceSum(high - low);
    return { low - slack, high + slack };
  }

private:
  /// Min and Max would take several instructions each, to order zeros and NaN.
  VTKMLIKE_INLINE static void Widen(Vec3f_64& low, Vec3f_64& high, const Vec3f_64& point)
  {
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      low[axis] = point[axis] < low[axis] ? point[axis] : low[axis];
      high[axis] = point[axis] > high[axis] ? point[axis] : high[axis];
    }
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
    const internal::Bins fine = Coarse.Refine(coarse, Parts[Coarse.Flatten(coarse)]);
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

  VTKMLIKE_INLINE bool Holds(CellShapeTagGeneric shape,
                             const internal::AnyIds& ids,
                             const Vec3f_64& point,
                             Vec3f_64& within) const
  {
    const internal::CellPoints corners(Points, ids);
    Vec3f_64 low(Infinity64());
    Vec3f_64 high(NegativeInfinity64());
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      Widen(low, high, corners[i]);
    }
    const Float64 slack = Tolerance * ReduceSum(high - low);
    const auto isNear = [&](IdComponent axis)
    { return point[axis] >= low[axis] - slack && point[axis] <= high[axis] + slack; };
    if (!isNear(0) || !isNear(1) || !isNear(2) ||
        WorldCoordinatesToParametricCoordinates(corners, point, shape, within) != ErrorCode::Success ||
        !CellInside(within, shape, Tolerance, ids.Count))
    {
      return false;
    }
    Vec3f_64 nearest = point;
    if (internal::DimensionOf(shape.Id) < 3)
    {
      ParametricCoordinatesToWorldCoordinates(corners, within, shape, nearest);
    }
    return MagnitudeSquared(nearest - point) <= slack * slack;
  }
};

} // namespace vtkmlike::exec
