#pragma once

#include <vtkmlike/CellClassification.h>
#include <vtkmlike/exec/internal/CellBins.h>
#include <vtkmlike/exec/internal/CellPoints.h>
#include <vtkmlike/exec/internal/CellReach.h>
#include <vtkmlike/exec/internal/CellTree.h>

namespace vtkmlike::exec::internal
{

/// A tetrahedron's values of a field of vectors. The branches on types come before the loads, so that a GPU
/// waits once for the four ids and once for the four values.
VTKMLIKE_INLINE Vec<Vec3f_64, 4> GatherTetra(const AnyPoints& values, const AnyIds& ids)
{
  const auto read = [](const auto* stored) { return Id4(stored[0], stored[1], stored[2], stored[3]); };
  const Id4 at = ids.Stored.IsNarrow ? read(ids.Stored.As<Int32>()) : read(ids.Stored.As<Id>());
  return values.WithType([&](const auto& get)
                         { return Vec<Vec3f_64, 4>(get(at[0]), get(at[1]), get(at[2]), get(at[3])); });
}

/// A mesh and its search structure, which together find the cell that holds a point. `within` is always the
/// point's parametric coordinates there.
struct CellSearch
{
  enum class Method : UInt8
  {
    /// A uniform or rectilinear grid.
    Axes,
    /// A turned image.
    Matrix,
    Bins,
    Tree
  };

  AnyCells Cells;
  AnyPoints Points;
  Method Uses = Method::Axes;
  /// If not empty, what ClassifyCells gives. Hidden cells then hold no point.
  ArrayPortalBasic<const UInt8> Classes{};
  /// How far from a flat cell or a line FindNear looks.
  Float64 Margin = 0;
  /// The gradient of each of a turned image's indices.
  Vec<Vec3f_64, 3> ToIndices{};
  CellBins Binned{};
  CellTree Tree{};

  /// Whether it is a uniform or rectilinear grid, in which FindAlong works.
  VTKMLIKE_INLINE bool HasAxes() const { return Uses == Method::Axes; }

  /// The cell that holds the point, or -1. Except in a grid, the cell `hint` is tried first.
  VTKMLIKE_INLINE Id Find(const Vec3f_64& point, Vec3f_64& within, Id hint = -1) const
  {
    within = 0;
    if (Uses == Method::Axes || Uses == Method::Matrix)
    {
      const Id cell = HasAxes() ? FindInGrid(point, within) : FindInImage(point, within);
      return cell >= 0 && IsHidden(cell) ? CrossBorder(cell, within) : cell;
    }
    if (hint >= 0 && hint < Cells.Count && Holds(hint, point, within))
    {
      return hint;
    }
    return FindCandidate(point, [&](Id cell) { return Holds(cell, point, within); });
  }

  /// The lowest cell above `after` that holds the point, or -1. In a grid only the one that Find gives does.
  VTKMLIKE_INLINE Id FindAfter(Id after, const Vec3f_64& point, Vec3f_64& within) const
  {
    if (Uses == Method::Axes || Uses == Method::Matrix)
    {
      return after < 0 ? Find(point, within) : -1;
    }
    Id lowest = -1;
    FindCandidate(point,
                  [&](Id cell)
                  {
                    lowest = cell > after && (lowest < 0 || cell < lowest) && Holds(cell, point, within)
                      ? cell
                      : lowest;
                    return false;
                  });
    return lowest;
  }

  /// For a point that Find misses, perhaps because it was rounded: the nearest flat cell or line within the
  /// margin, or -1. `within` becomes the nearest place in it.
  VTKMLIKE_EXEC __attribute__((noinline)) Id FindNear(const Vec3f_64& point, Vec3f_64& within) const
  {
    Id nearest = -1;
    Float64 least = Infinity64();
    const auto consider = [&](Id cell)
    {
      Vec3f_64 place;
      if (const Float64 squared = MeasureDistance(cell, point, place);
          squared < least || (squared == least && cell < nearest))
      {
        nearest = cell;
        least = squared;
        within = place;
      }
      return false;
    };
    if (Uses == Method::Bins || Uses == Method::Tree)
    {
      FindCandidate(point, consider);
    }
    else if (Cells.Count > 0)
    {
      consider(FindNearestInGrid(point));
    }
    return nearest;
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
  VTKMLIKE_INLINE bool IsHidden(Id cell) const
  {
    return Classes.GetNumberOfValues() > 0 && Classes.Get(cell) == CellClassification::Hidden;
  }

  /// One of the cells that may hold the point for which `accepts(cell)`, the same on every device; or -1.
  template <typename Accepts>
  VTKMLIKE_INLINE Id FindCandidate(const Vec3f_64& point, const Accepts& accepts) const
  {
    return Uses == Method::Bins ? Binned.Find(point, accepts) : Tree.Find(point, accepts);
  }

  /// Whether the cell holds the point. `within` is set only if it does.
  VTKMLIKE_INLINE bool Holds(Id cell, const Vec3f_64& point, Vec3f_64& within) const
  {
    const Vec3f_64 place =
      Cells.GetCellShape(cell).Id == CELL_SHAPE_TETRA ? PlaceInTetra(cell, point) : PlaceInOther(cell, point);
    if (IsNan(place[0]) || IsHidden(cell))
    {
      return false;
    }
    within = place;
    return true;
  }

  /// PlaceInTetra and PlaceInOther give a point's parametric coordinates, or NaN if it is not in the cell. A
  /// tetrahedron has its own, which needs neither a function call nor a GPU's local memory.
  VTKMLIKE_INLINE Vec3f_64 PlaceInTetra(Id cell, Vec3f_64 point) const
  {
    const Vec<Vec3f_64, 4> corners = GatherTetra(Points, Cells.GetIndices(cell));
    const TetraFrame<Float64> frame(corners);
    const Vec3f_64 within = frame.Locate(point);
    const bool holds = frame.IsSound && CellInside(within, CELL_SHAPE_TETRA, CellTolerance) &&
      CellReach(corners).Contains(point);
    return holds ? within : Vec3f_64(Nan64());
  }

  VTKMLIKE_EXEC VTKMLIKE_FLATTEN __attribute__((noinline)) Vec3f_64 PlaceInOther(Id cell,
                                                                                 Vec3f_64 point) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    const CellPoints corners(Points, ids);
    Vec3f_64 within;
    return CellReach(corners).Holds(Cells.GetCellShape(cell).Id, corners, point, within) ? within
                                                                                         : Vec3f_64(Nan64());
  }

  /// The squared distance to a cell, or NaN if the cell is solid, hidden or too far away.
  VTKMLIKE_EXEC __attribute__((noinline)) Float64 MeasureDistance(Id cell,
                                                                  const Vec3f_64& point,
                                                                  Vec3f_64& within) const
  {
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    if (DimensionOf(shape) == 3 || IsHidden(cell))
    {
      return Nan64();
    }
    const AnyIds ids = Cells.GetIndices(cell);
    const CellPoints corners(Points, ids);
    CellReach reach(corners);
    const Float64 margin = reach.GetMargin(shape, Margin);
    reach.Widen(margin);
    if (!reach.Contains(point))
    {
      return Nan64();
    }
    Float64 squared = reach.Project(shape, corners, point, within);
    squared = IsNan(squared) ? ToNearestEdge(shape, corners, point, within) : squared;
    return squared <= margin * margin ? squared : Nan64();
  }

  /// A structured grid's cells along each axis, with 1 along the axes past its rank.
  VTKMLIKE_INLINE Id3 CountCells() const { return Max(Cells.Points - 1, Id3(1)); }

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

  /// A turned image's nearest cell, and the point's parametric coordinates in it.
  VTKMLIKE_INLINE Id FindNearestInImage(const Vec3f_64& point, Vec3f_64& within) const
  {
    const Vec3f_64 offset = point - Points.Locate(Points.First);
    const Vec3f_64 steps(Dot(ToIndices[0], offset), Dot(ToIndices[1], offset), Dot(ToIndices[2], offset));
    const Bins cells{ Vec3f_64(0), Vec3f_64(1), CountCells() };
    const Id3 place = cells.Find(steps);
    within = steps - Vec3f_64(place);
    return cells.Flatten(place);
  }

  VTKMLIKE_INLINE Id FindInImage(const Vec3f_64& point, Vec3f_64& within) const
  {
    const Id cell = FindNearestInImage(point, within);
    if (!CellInside(within, CellShapeTagHexahedron{}, CellTolerance))
    {
      return -1;
    }
    if (Cells.Rank == 3)
    {
      return cell;
    }
    // A slice or a row holds only the points that lie in it.
    const AnyIds ids = Cells.GetIndices(cell);
    const Vec3f_64 first = Points.Get(ids[0]);
    const Vec3f_64 along = Points.Get(ids[1]) - first;
    const Vec3f_64 across = Points.Get(ids[ids.Count - 1]) - first;
    const Float64 away = RoughLength(point - first - along * within[0] - across * within[1]);
    return away <= CellTolerance * (RoughLength(along) + RoughLength(across)) ? cell : -1;
  }

  VTKMLIKE_INLINE Id FindNearestInGrid(const Vec3f_64& point) const
  {
    Vec3f_64 within;
    if (!HasAxes())
    {
      return FindNearestInImage(point, within);
    }
    Id3 place;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      FindAlong(axis, point[axis], place[axis], within[axis]);
    }
    return Dot(place, DenseStrides(Max(Points.Dimensions - 1, Id3(1))));
  }

  /// For a point in a grid's hidden cell: a shown neighbour on whose border it lies, or -1.
  VTKMLIKE_INLINE Id CrossBorder(Id cell, Vec3f_64& within) const
  {
    const Id3 counts = CountCells();
    const Id3 place = Unflatten(cell, counts[0], counts[1]);
    const Id3 toward = vtkmlike::internal::GenerateVec<Id, 3>(
      [&](IdComponent axis)
      {
        return Id{ within[axis] >= 1 - CellTolerance && place[axis] + 1 < counts[axis] } -
          Id{ within[axis] <= CellTolerance && place[axis] > 0 };
      });
    for (IdComponent corner = 1; corner < 8; ++corner)
    {
      const Id3 step = toward * CornerOffset(corner);
      if (const Id other = cell + Dot(step, DenseStrides(counts)); !IsHidden(other))
      {
        within -= Vec3f_64(step);
        return other;
      }
    }
    return -1;
  }
};

} // namespace vtkmlike::exec::internal
