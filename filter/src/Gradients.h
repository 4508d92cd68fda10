// The gradient of a point field of numbers or vectors, in a volume of boxes and in any other mesh.
#pragma once

#include "Corners.h"
#include "Ghosts.h"
#include "GridAxes.h"

namespace vtkmlike::filter::internal
{

/// How fast a value changes along x, y and z, or along a cell's three directions.
template <typename Value>
using Slopes = Vec<Value, 3>;

/// The slopes in space, from those along three directions and the gradient of the distance along each.
template <typename Value>
VTKMLIKE_INLINE Slopes<Value> ToSpace(const Slopes<Value>& rates, const Slopes<Vec3f_64>& dual)
{
  return GenerateVec<Value, 3>(
    [&](IdComponent x) { return rates[0] * dual[0][x] + rates[1] * dual[1][x] + rates[2] * dual[2][x]; });
}

/// The slopes in a volume of boxes, where `rate(axis)` is that along one of its axes.
template <typename Rate>
VTKMLIKE_INLINE auto AlongAxes(const GridAxes::OnDevice& axes, const Rate& rate)
{
  const auto rates = GenerateVec<decltype(rate(0)), 3>(rate);
  return axes.IsTurned ? ToSpace(rates, axes.ToIndices) : rates;
}

/// The neighbours of a grid's point along an axis. At a face, one of them is the point itself.
VTKMLIKE_INLINE Id2 NeighborsAlong(IdComponent axis, Id point, const Id3& place, const Id3& points)
{
  const Id stride = DenseStrides(points)[axis];
  return { place[axis] > 0 ? point - stride : point,
           place[axis] + 1 < points[axis] ? point + stride : point };
}

/// Bit 2 * axis is set if a cell below a grid's point along that axis is shown, and the next if one above is.
VTKMLIKE_INLINE int FindShownSides(const Classes& classes, const Id3& place, const Id3& cells)
{
  int sides = 0;
  for (IdComponent corner = 0; corner < 8; ++corner)
  {
    const Id3 side = CornerOffset(corner);
    const Id3 cell = place - 1 + side;
    if (Clamp(cell, Id3(0), cells - 1) == cell && !IsHidden(classes, Dot(cell, DenseStrides(cells))))
    {
      sides |= 1 << side[0] | 4 << side[1] | 16 << side[2];
    }
  }
  return sides;
}

/// At a point of a volume of boxes, from the neighbours on those of its `sides` that are set. With all that
/// it has, these are the bits of the plain central differences, so a piece of a grid agrees with the whole.
template <typename Field>
VTKMLIKE_INLINE auto FromSides(const GridAxes::OnDevice& axes,
                               const Field& values,
                               const Id3& place,
                               int sides)
{
  const Id3 strides = DenseStrides(axes.Points);
  const Id point = Dot(place, strides);
  return AlongAxes(
    axes,
    [&](IdComponent axis)
    {
      const int low = sides >> 2 * axis & 1;
      const int high = sides >> (2 * axis + 1) & 1;
      const Float64 scale =
        low + high == 2 ? axes.At(axis, place).InverseSpan : axes.At(axis, place - low).InverseWidth;
      return low + high > 0
        ? (values.Get(point + high * strides[axis]) - values.Get(point - low * strides[axis])) * scale
        : typename Field::ValueType(0);
    });
}

/// Stands for the slopes of an *unsound* cell: one that is empty, degenerate or hidden. NaN in a field
/// spreads to all three slopes, so it cannot be mistaken for that.
template <typename Value>
VTKMLIKE_INLINE Slopes<Value> Unsound()
{
  return { Value(Nan64()), Value(0), Value(0) };
}

VTKMLIKE_INLINE bool IsSound(const auto& slopes)
{
  return !IsNan(FlatComponent(slopes[0], 0)) || FlatComponent(slopes[1], 0) != 0;
}

template <typename Value>
VTKMLIKE_INLINE Slopes<Value> Solve(IdComponent dimension,
                                    const Slopes<Vec3f_64>& tangents,
                                    const Slopes<Value>& rates)
{
  Slopes<Vec3f_64> dual;
  return ShapeFunctions<Float64>::InvertBasis(dimension, tangents, dual) ? ToSpace(rates, dual)
                                                                         : Unsound<Value>();
}

/// At a cell's centre, from the coordinates and the values at its corners.
template <typename Corners, typename Values>
VTKMLIKE_INLINE auto InCell(UInt8 shape, const Corners& corners, const Values& values)
{
  using Value = typename Values::ComponentType;
  const IdComponent count = corners.GetNumberOfComponents();
  if (count < 2)
  {
    return Unsound<Value>();
  }
  const Vec3f_64 origin = corners[0];
  const Value first = values[0];
  if (shape == CELL_SHAPE_TETRA)
  {
    // Its weights are 0 and 1, and a compiler may not drop a multiplication by 0.
    return Solve<Value>(3, { corners[1] - origin, corners[2] - origin, corners[3] - origin },
                        { values[1] - first, values[2] - first, values[3] - first });
  }
  Slopes<Vec3f_64> tangents(Vec3f_64(0));
  Slopes<Value> rates(Value(0));
  const ShapeFunctions<Float64> functions(shape, count, ShapeFunctions<Float64>::GetCenter(shape, count));
  for (IdComponent i = 1; i < count; ++i)
  {
    const Vec4f_64 weights = functions.Get(i);
    const Vec3f_64 side = corners[i] - origin;
    const Value rise = values[i] - first;
    tangents += Slopes<Vec3f_64>(side * weights[1], side * weights[2], side * weights[3]);
    rates += Slopes<Value>(rise * weights[1], rise * weights[2], rise * weights[3]);
  }
  return Solve(DimensionOf(shape), tangents, rates);
}

/// A cell of more points is *large*: to look at them all for each of them would take quadratic time.
inline constexpr IdComponent MostSmallCorners = 64;

/// Which corner of a large cell each of its points is.
struct LargeCorners
{
  /// The keys ascend. Each is a point's id times the number of cells, plus the cell's.
  ArrayHandle<Id>::ReadPortalType Keys;
  ArrayHandle<Id>::ReadPortalType Corners;

  VTKMLIKE_INLINE IdComponent Find(Id key) const
  {
    Id low = 0;
    for (Id high = Keys.GetNumberOfValues() - 1; low < high;)
    {
      const Id middle = (low + high) / 2;
      const bool isBelow = Keys.Get(middle) < key;
      low = isBelow ? middle + 1 : low;
      high = isBelow ? high : middle;
    }
    return static_cast<IdComponent>(Corners.Get(low));
  }
};

/// About the area or volume that two or three tangents span.
VTKMLIKE_INLINE Float64 SpanOf(IdComponent dimension, const Slopes<Vec3f_64>& tangents)
{
  const Vec3f_64 normal = Cross(tangents[0], tangents[1]);
  return dimension == 3 ? Abs(Dot(normal, tangents[2])) : RoughLength(normal);
}

/// Less than this share of a span is next to nothing.
inline constexpr Float64 LittleSpan = 1e-3;

/// Whether two or three tangents are of like lengths, and far from parallel.
VTKMLIKE_INLINE bool AreOrdinary(IdComponent dimension, const Slopes<Vec3f_64>& tangents)
{
  const Float64 a = RoughLength(tangents[0]);
  const Float64 b = RoughLength(tangents[1]);
  const Float64 c = dimension == 3 ? RoughLength(tangents[2]) : a;
  const Float64 least = LittleSpan * (a + b + c);
  return a > least && b > least && c > least &&
    SpanOf(dimension, tangents) > LittleSpan * a * b * (dimension == 3 ? c : 1);
}

/// Whether the tangents at a corner span next to nothing beside those at its cell's centre. Points on an
/// axis are often not quite equal, so their differences are rounding errors and not zeros.
VTKMLIKE_INLINE bool IsPinched(const Slopes<Vec3f_64>& tangents,
                               UInt8 shape,
                               const AnyPoints& points,
                               const AnyIds& ids)
{
  using Functions = ShapeFunctions<Float64>;
  const auto sums = Functions(shape, ids.Count, Functions::GetCenter(shape, ids.Count))
                      .SumFromFirst<Vec3f_64>(AtPoints<AnyPoints>{ points, ids });
  const IdComponent dimension = DimensionOf(shape);
  return SpanOf(dimension, tangents) < LittleSpan * SpanOf(dimension, { sums[1], sums[2], sums[3] });
}

/// The mean over a point's sound cells of the highest dimension. `inCell(cell)` gives one's slopes.
template <typename Value>
VTKMLIKE_INLINE Slopes<Value> MeanAround(const AnyIds& around, const AnyCells& cells, const auto& inCell)
{
  Slopes<Value> sum(Value(0));
  IdComponent highest = 0;
  IdComponent count = 0;
  Id4 ahead(-1);
  for (IdComponent i = 0; i < around.Count; ++i)
  {
    // Four ids at a time, or a GPU's cache loses them between one read and the next.
    const Id before = ahead[0];
    ahead = i % 4 == 0
      ? GenerateVec<Id, 4>([&](IdComponent k) { return around[Min(i + k, around.Count - 1)]; })
      : Id4(ahead[1], ahead[2], ahead[3], -1);
    const IdComponent dimension = DimensionOf(cells.GetCellShape(ahead[0]).Id);
    const Slopes<Value> one = inCell(ahead[0]);
    // A collapsed cell is listed once for each of its corners that is this point.
    if (dimension >= highest && IsSound(one) && ahead[0] != before)
    {
      sum = dimension > highest ? one : sum + one;
      count = dimension > highest ? 1 : count + 1;
      highest = dimension;
    }
  }
  return sum / Value(Max(count, 1));
}

/// Finds the slopes at a single point of any mesh.
template <typename Value>
struct PointSlopes
{
  const AnyCells& Cells;
  const AnyLinks& Links;
  const ArrayPortalAny<Vec3f_64>& Points;
  const ArrayPortalAny<Value>& Values;
  const Classes& Kinds;
  /// If this is null the search is *wary*: it leaves out large cells, and values that are not finite.
  const LargeCorners* Large = nullptr;

  /// In a structured grid by differences, which are one-sided beside hidden cells. Where the grid pinches, as
  /// on a polar axis, and in other meshes, it is the mean of its cells' slopes at the point.
  VTKMLIKE_INLINE Slopes<Value> At(Id point) const
  {
    if (Links.Offsets == nullptr)
    {
      if (const Slopes<Value> slopes = TryDifferences(point); IsSound(slopes))
      {
        return slopes;
      }
    }
    return MeanAround<Value>(Links.GetIndices(point), Cells,
                             [&](Id cell)
                             {
                               const Slopes<Value> slopes = TryCell(cell, point);
                               return !IsWary() ||
                                   IsFinite(FlatComponent(slopes[0] + slopes[1] + slopes[2], 0))
                                 ? slopes
                                 : Unsound<Value>();
                             });
  }

private:
  VTKMLIKE_INLINE bool IsWary() const { return Large == nullptr; }

  VTKMLIKE_INLINE Slopes<Value> TryCell(Id cell, Id point) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    if ((IsWary() && ids.Count > MostSmallCorners) || IsHidden(Kinds, cell))
    {
      return Unsound<Value>();
    }
    if (shape != CELL_SHAPE_TETRA)
    {
      IdComponent corner = ids.Count > MostSmallCorners ? Large->Find(point * Cells.Count + cell) : 0;
      while (ids[corner] != point)
      {
        ++corner;
      }
      return AtCorner(Points, Values, shape, ids, corner);
    }
    const Id4 own(ids.Stored[0], ids.Stored[1], ids.Stored[2], ids.Stored[3]);
    return InCell(CELL_SHAPE_TETRA, GetAll(Points, own), GetAll(Values, own));
  }

  /// From the edges that meet there; on a line, from the one that arrives. At an apex, and where the edges
  /// are pinched, the cell's centre stands in.
  VTKMLIKE_EXEC VTKMLIKE_FLATTEN __attribute__((noinline)) static Slopes<Value> AtCorner(
    const ArrayPortalAny<Vec3f_64>& points,
    const ArrayPortalAny<Value>& values,
    UInt8 shape,
    AnyIds ids,
    IdComponent corner)
  {
    const IdComponent dimension = DimensionOf(shape);
    if (dimension < 1 || ids.Count < 2)
    {
      return Unsound<Value>();
    }
    const IdComponent ring = dimension == 3 ? RingOf(shape) : ids.Count;
    const IdComponent first = corner < ring ? 0 : ring;
    if (first == 0 || IsPrism(shape))
    {
      const Vec3f_64 origin = points.Get(ids[corner]);
      const Value own = values.Get(ids[corner]);
      Slopes<Vec3f_64> tangents(Vec3f_64(0));
      Slopes<Value> rates(Value(0));
      const auto follow = [&](IdComponent direction, IdComponent end)
      {
        tangents[direction] = points.Get(ids[end]) - origin;
        rates[direction] = values.Get(ids[end]) - own;
      };
      follow(0, dimension == 1 && corner == 0 ? 1 : first + (corner + ring - 1) % ring);
      if (dimension > 1)
      {
        follow(1, first + (corner + 1) % ring);
      }
      if (dimension == 3)
      {
        follow(2, !IsPrism(shape) ? ring : (first == 0 ? corner + ring : corner - ring));
      }
      const bool isLarge = ids.Count > MostSmallCorners;
      const bool isOrdinary = dimension == 1 || AreOrdinary(dimension, tangents);
      // The centre of a large polygon takes too long to find, so the opposite corner stands in.
      if (!isOrdinary && isLarge)
      {
        follow(RoughLength(tangents[0]) < RoughLength(tangents[1]) ? 0 : 1, (corner + ring / 2) % ring);
      }
      if (isOrdinary || isLarge || !IsPinched(tangents, shape, points, ids))
      {
        return Solve(dimension, tangents, rates);
      }
    }
    return InCell(shape, AtPoints<ArrayPortalAny<Vec3f_64>>{ points, ids },
                  AtPoints<ArrayPortalAny<Value>>{ values, ids });
  }

  VTKMLIKE_INLINE Slopes<Value> TryDifferences(Id point) const
  {
    const Id3 place = Unflatten(point, Cells.Points[0], Cells.Points[1]);
    const int sides = Kinds.GetNumberOfValues() > 0 ? FindShownSides(Kinds, place, Links.Cells) : ~0;
    Slopes<Vec3f_64> tangents;
    Slopes<Value> rates;
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const auto orSelf = [&](IdComponent side, Id neighbor)
      {
        const bool isShown = (sides >> (2 * axis + side) & 1) != 0;
        return isShown && (!IsWary() || IsFinite(FlatComponent(Values.Get(neighbor), 0))) ? neighbor : point;
      };
      const Id2 neighbors = NeighborsAlong(axis, point, place, Cells.Points);
      const Id2 ends(orSelf(0, neighbors[0]), orSelf(1, neighbors[1]));
      tangents[axis] = Points.Get(ends[1]) - Points.Get(ends[0]);
      rates[axis] = Values.Get(ends[1]) - Values.Get(ends[0]);
    }
    const bool isPinched = !AreOrdinary(Cells.Rank, tangents) && Cells.Rank > 1 && Cells.Count > 0 &&
      IsPinched(tangents, Cells.Shape, Points, Cells.GetIndices(Links.GetIndices(point)[0]));
    return isPinched ? Unsound<Value>() : Solve(Cells.Rank, tangents, rates);
  }
};

} // namespace vtkmlike::filter::internal
