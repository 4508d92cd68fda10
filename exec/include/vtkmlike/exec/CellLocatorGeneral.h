#pragma once

#include <vtkmlike/exec/CellInside.h>
#include <vtkmlike/exec/ParametricCoordinates.h>
#include <vtkmlike/exec/internal/CellPoints.h>

namespace vtkmlike::exec
{

namespace internal
{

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
    return Clamp((point - Origin) * Scale, Vec3f_64(0), Vec3f_64(Counts - 1));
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

private:
  VTKMLIKE_INLINE Id FindInGrid(const Vec3f_64& point, Vec3f_64& within) const
  {
    Id cell = 0;
    Id stride = 1;
    IdComponent rank = 0;
    for (IdComponent axis = 0; axis < 3 && Cells.Count > 0; ++axis)
    {
      const Id cells = Points.Dimensions[axis] - 1;
      const Float64 first = Points.GetAlong(axis, 0);
      if (cells == 0)
      {
        if (!(Abs(point[axis] - first) <= Tolerance * Max(Abs(first), 1.0)))
        {
          return -1;
        }
        continue;
      }
      Id index = 0;
      if (Points.Layout == internal::AnyPoints::Kind::Uniform)
      {
        index = static_cast<Id>(
          Clamp((point[axis] - first) / Points.Spacing[axis], 0, static_cast<Float64>(cells - 1)));
      }
      else
      {
        const bool isRising = first <= Points.GetAlong(axis, cells);
        for (Id left = cells; left > 1; left -= left / 2)
        {
          index += (Points.GetAlong(axis, index + left / 2) <= point[axis]) == isRising ? left / 2 : 0;
        }
      }
      const Float64 low = Points.GetAlong(axis, index);
      const Float64 fraction = (point[axis] - low) / (Points.GetAlong(axis, index + 1) - low);
      if (!(fraction >= -Tolerance && fraction <= 1 + Tolerance))
      {
        return -1;
      }
      within = rank == 0
        ? Vec3f_64(fraction, 0, 0)
        : (rank == 1 ? Vec3f_64(within[0], fraction, 0) : Vec3f_64(within[0], within[1], fraction));
      ++rank;
      cell += index * stride;
      stride *= cells;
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

  VTKMLIKE_EXEC __attribute__((noinline)) bool Holds(Id cell, const Vec3f_64& point, Vec3f_64& within) const
  {
    const internal::AnyIds ids = Cells.GetIndices(cell);
    const internal::CellPoints corners(Points, ids);
    const CellShapeTagGeneric shape = Cells.GetCellShape(cell);
    Vec3f_64 low(Infinity64());
    Vec3f_64 high(NegativeInfinity64());
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      low = Min(low, corners[i]);
      high = Max(high, corners[i]);
    }
    const Float64 slack = Tolerance * ReduceSum(high - low);
    if (Clamp(point, low - slack, high + slack) != point ||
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
