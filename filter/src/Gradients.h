// The gradients of the `N` components of a point field. Both kinds of mesh have InCell and AtPoint.
#pragma once

#include "Ghosts.h"
#include "GridAxes.h"

namespace vtkmlike::filter::internal
{

/// One for each component.
template <IdComponent N>
using Slopes = Vec<Vec3f_64, N>;

/// The neighbours of a grid's point along an axis. At a face, one of them is the point itself.
VTKMLIKE_INLINE Id2 NeighborsAlong(IdComponent axis, Id point, const Id3& place, const Id3& points)
{
  const Id stride = DenseStrides(points)[axis];
  return { place[axis] > 0 ? point - stride : point,
           place[axis] + 1 < points[axis] ? point + stride : point };
}

/// It asks for the type once, so that the corners of floats stay in registers.
VTKMLIKE_INLINE Vec<Float64, 8> ReadCorners(const AnyScalars& values, const GridCorners<3>& ids)
{
  const auto read = [&](const auto& get) -> Vec<Float64, 8>
  {
    return { get(ids[0]), get(ids[1]), get(ids[2]), get(ids[3]),
             get(ids[4]), get(ids[5]), get(ids[6]), get(ids[7]) };
  };
  return values.Type == ScalarType::Float32 ? read([&](Id id) { return values.GetAs<Float32>(id); })
                                            : read([&](Id id) { return values.Get(id); });
}

/// Bit 2 * axis is set if a cell below a grid's point along that axis is shown, and the next if one above is.
VTKMLIKE_INLINE int FindShownSides(const UInt8* classes, const Id3& place, const Id3& cells)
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

/// In a uniform or rectilinear volume or a turned image. It is *plain* if it is not turned and has no hidden
/// cell. Away from hidden cells both forms give the same bits, so a piece of a grid agrees with the whole.
template <IdComponent N, bool IsPlain>
struct BoxGradients
{
  GridAxes Axes;
  Vec<AnyScalars, N> Values;
  /// From ReadHidden.
  const UInt8* Classes = nullptr;
  bool IsTurned = false;
  Slopes<3> ToIndices{};

  /// A gradient in space, from the rates along the grid's axes.
  VTKMLIKE_INLINE Vec3f_64 Turn(const Vec3f_64& rates) const
  {
    return !IsPlain && IsTurned ? ToIndices[0] * rates[0] + ToIndices[1] * rates[1] + ToIndices[2] * rates[2]
                                : rates;
  }

  VTKMLIKE_INLINE Slopes<N> InCell(const Id3& place) const
  {
    if (!IsPlain && IsHidden(Classes, Dot(place, DenseStrides(Axes.Points - 1))))
    {
      return Slopes<N>(Vec3f_64(0));
    }
    const GridCorners<3> ids = GridCells<3>{ Axes.Points }.GetIndices(place, false);
    const Vec3f_64 scale = Vec3f_64(Axes.At(0, place).InverseWidth, Axes.At(1, place).InverseWidth,
                                    Axes.At(2, place).InverseWidth) /
      4;
    return vtkmlike::internal::GenerateVec<Vec3f_64, N>(
      [&](IdComponent c)
      {
        const auto v = ReadCorners(Values[c], ids);
        return Turn(scale *
                    Vec3f_64((v[1] - v[0]) + (v[2] - v[3]) + (v[5] - v[4]) + (v[6] - v[7]),
                             (v[3] - v[0]) + (v[2] - v[1]) + (v[7] - v[4]) + (v[6] - v[5]),
                             (v[4] - v[0]) + (v[5] - v[1]) + (v[6] - v[2]) + (v[7] - v[3])));
      });
  }

  /// By central differences, and one-sided ones at the faces and beside hidden cells.
  VTKMLIKE_INLINE Slopes<N> AtPoint(Id point) const
  {
    return AtPoint(Unflatten(point, Axes.Points[0], Axes.Points[1]));
  }

  VTKMLIKE_INLINE Slopes<N> AtPoint(const Id3& place) const
  {
    if (!IsPlain && Classes != nullptr)
    {
      const int sides = FindShownSides(Classes, place, Axes.Points - 1);
      return vtkmlike::internal::GenerateVec<Vec3f_64, N>([&](IdComponent c)
                                                          { return FromSides(Values[c], place, sides); });
    }
    const Id point = Dot(place, DenseStrides(Axes.Points));
    return vtkmlike::internal::GenerateVec<Vec3f_64, N>(
      [&](IdComponent c)
      {
        return Turn(vtkmlike::internal::GenerateVec<Float64, 3>(
          [&](IdComponent axis)
          {
            const Id2 ends = NeighborsAlong(axis, point, place, Axes.Points);
            return (Values[c].Get(ends[1]) - Values[c].Get(ends[0])) * Axes.At(axis, place).InverseSpan;
          }));
      });
  }

  /// The first component's, with one-sided differences beside *gaps* too: values that are not finite.
  VTKMLIKE_INLINE Vec3f_64 AtPointBesideGaps(Id point) const
  {
    const Id3 place = Unflatten(point, Axes.Points[0], Axes.Points[1]);
    int sides = FindShownSides(Classes, place, Axes.Points - 1);
    for (IdComponent side = 0; side < 6; ++side)
    {
      const Id2 ends = NeighborsAlong(side / 2, point, place, Axes.Points);
      sides &= ~(int{ !IsFinite(Values[0].Get(side % 2 == 0 ? ends[0] : ends[1])) } << side);
    }
    return FromSides(Values[0], place, sides);
  }

private:
  /// From those neighbours whose bits, as in FindShownSides, are set.
  VTKMLIKE_INLINE Vec3f_64 FromSides(const AnyScalars& values, const Id3& place, int sides) const
  {
    const Id3 strides = DenseStrides(Axes.Points);
    const Id point = Dot(place, strides);
    return Turn(vtkmlike::internal::GenerateVec<Float64, 3>(
      [&](IdComponent axis)
      {
        const int low = sides >> 2 * axis & 1;
        const int high = sides >> (2 * axis + 1) & 1;
        const Float64 scale =
          low + high == 2 ? Axes.At(axis, place).InverseSpan : Axes.At(axis, place - low).InverseWidth;
        return low + high > 0
          ? (values.Get(point + high * strides[axis]) - values.Get(point - low * strides[axis])) * scale
          : 0;
      }));
  }
};

template <IdComponent N>
struct MeshGradients
{
  AnyCells Cells;
  AnyPoints Points;
  /// Only for AtPoint.
  AnyLinks Links;
  Vec<AnyScalars, N> Values;
  /// From ReadHidden.
  const UInt8* Classes;
  /// Whether AtPoint leaves out neighbours where the first component is not finite.
  bool SkipsGaps = false;
  /// Cells of more points count as degenerate.
  IdComponent LargestCell = 0x7FFFFFFF;
  /// If not null, each cell's result from TryCell.
  const Slopes<N>* Remembered = nullptr;

  /// At a cell's centre. It is zero if the cell is empty, degenerate or hidden.
  VTKMLIKE_INLINE Slopes<N> InCell(Id cell) const
  {
    const Slopes<N> slopes = TryCell(cell);
    return IsSound(slopes) ? slopes : Slopes<N>(Vec3f_64(0));
  }

  /// In a structured grid as for a box, with one-sided differences beside hidden cells. Where the grid
  /// pinches, as on a polar axis, and in other meshes, it is the mean over the point's sound cells of the
  /// highest dimension.
  VTKMLIKE_INLINE Slopes<N> AtPoint(Id point) const
  {
    if (Links.Offsets == nullptr)
    {
      if (const Slopes<N> slopes = TryDifferences(point); IsSound(slopes))
      {
        return slopes;
      }
    }

    const AnyIds cells = Links.GetIndices(point);
    Slopes<N> sum(Vec3f_64(0));
    IdComponent highest = 0;
    IdComponent count = 0;
    for (IdComponent i = 0; i < cells.Count; ++i)
    {
      const IdComponent dimension = DimensionOf(Cells.GetCellShape(cells[i]).Id);
      const Slopes<N> one = Remembered != nullptr ? Remembered[cells[i]] : TryLender(cells[i]);
      // A collapsed cell is listed once for each of its corners that is this point.
      if (dimension >= highest && IsSound(one) && (i == 0 || cells[i] != cells[i - 1]))
      {
        sum = dimension > highest ? one : sum + one;
        count = dimension > highest ? 1 : count + 1;
        highest = dimension;
      }
    }
    return sum / Vec3f_64(Max(count, 1));
  }

  VTKMLIKE_EXEC __attribute__((noinline, flatten)) Slopes<N> TryCell(Id cell) const
  {
    const auto find = [this](UInt8 shape, const AnyIds& ids)
    {
      const Vec3f_64 origin = Points.Get(ids[0]);
      const auto side = [&](IdComponent i) { return Points.Get(ids[i]) - origin; };
      const auto rise = [&](IdComponent c, IdComponent i)
      { return Values[c].Get(ids[i]) - Values[c].Get(ids[0]); };
      if (shape == CELL_SHAPE_TETRA)
      {
        // Its weights are 0 and 1, and a compiler may not drop a multiplication by 0.
        return Solve(3, { side(1), side(2), side(3) },
                     vtkmlike::internal::GenerateVec<Vec3f_64, N>(
                       [&](IdComponent c) { return Vec3f_64(rise(c, 1), rise(c, 2), rise(c, 3)); }));
      }
      Slopes<3> tangents(Vec3f_64(0));
      Slopes<N> rates(Vec3f_64(0));
      const ShapeFunctions<Float64> functions(shape, ids.Count,
                                              ShapeFunctions<Float64>::GetCenter(shape, ids.Count));
      for (IdComponent i = 1; i < ids.Count; ++i)
      {
        const Vec4f_64 weights = functions.Get(i);
        const Vec3f_64 point = side(i);
        tangents += Slopes<3>(point * weights[1], point * weights[2], point * weights[3]);
        for (IdComponent c = 0; c < N; ++c)
        {
          rates[c] += Vec3f_64(weights[1], weights[2], weights[3]) * rise(c, i);
        }
      }
      return Solve(DimensionOf(shape), tangents, rates);
    };
    const AnyIds ids = Cells.GetIndices(cell);
    return ids.Count < 2 || ids.Count > LargestCell || IsHidden(Classes, cell)
      ? Unsound()
      : Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(cell).Id, ids, find);
  }

private:
  VTKMLIKE_INLINE Slopes<N> TryLender(Id cell) const
  {
    const Slopes<N> slopes = TryCell(cell);
    return !SkipsGaps || IsFinite(ReduceSum(slopes[0])) ? slopes : Unsound();
  }

  VTKMLIKE_INLINE Slopes<N> TryDifferences(Id point) const
  {
    const Id3 place = Unflatten(point, Cells.Points[0], Cells.Points[1]);
    const int sides = Classes != nullptr ? FindShownSides(Classes, place, Links.Cells) : ~0;
    Slopes<3> tangents;
    Slopes<N> rates;
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const auto orSelf = [&](IdComponent side, Id neighbor)
      {
        const bool isShown = (sides >> (2 * axis + side) & 1) != 0;
        return isShown && (!SkipsGaps || IsFinite(Values[0].Get(neighbor))) ? neighbor : point;
      };
      const Id2 neighbors = NeighborsAlong(axis, point, place, Cells.Points);
      const Id2 ends(orSelf(0, neighbors[0]), orSelf(1, neighbors[1]));
      tangents[axis] = Points.Get(ends[1]) - Points.Get(ends[0]);
      for (IdComponent c = 0; c < N; ++c)
      {
        rates[c][axis] = Values[c].Get(ends[1]) - Values[c].Get(ends[0]);
      }
    }
    return IsPinched(point, tangents) ? Unsound() : Solve(Cells.Rank, tangents, rates);
  }

  /// About the area or volume that a grid's tangents span.
  VTKMLIKE_INLINE Float64 SpanOf(const Slopes<3>& tangents) const
  {
    const Vec3f_64 normal = Cross(tangents[0], tangents[1]);
    return Cells.Rank == 3 ? Abs(Dot(normal, tangents[2])) : RoughLength(normal);
  }

  /// Whether the tangents at a grid's point span next to nothing beside those of a cell that has it. Points
  /// on an axis are often not quite equal, so their differences are rounding errors and not zeros.
  VTKMLIKE_INLINE bool IsPinched(Id point, const Slopes<3>& tangents) const
  {
    constexpr Float64 little = 1e-3;
    const Float64 a = RoughLength(tangents[0]);
    const Float64 b = RoughLength(tangents[1]);
    const Float64 c = Cells.Rank == 3 ? RoughLength(tangents[2]) : a;
    const Float64 span = SpanOf(tangents);
    const Float64 least = little * (a + b + c);
    const bool isOrdinary =
      a > least && b > least && c > least && span > little * a * b * (Cells.Rank == 3 ? c : 1);
    if (isOrdinary || Cells.Rank == 1 || Cells.Count == 0)
    {
      return false;
    }
    const AnyIds ids = Cells.GetIndices(Links.GetIndices(point)[0]);
    const auto sums = ShapeFunctions<Float64>(Cells.Shape, ids.Count, Vec3f_64(0.5))
                        .SumFromFirst<Vec3f_64>(AtPoints<AnyPoints>{ Points, ids });
    return span < little * SpanOf({ sums[1], sums[2], sums[3] });
  }

  /// NaN in a field spreads to all three of a gradient's numbers, so this cannot be mistaken for that.
  VTKMLIKE_INLINE static Slopes<N> Unsound() { return Slopes<N>(Vec3f_64(Nan64(), 0, 0)); }
  VTKMLIKE_INLINE static bool IsSound(const Slopes<N>& slopes)
  {
    return !IsNan(slopes[0][0]) || slopes[0][1] != 0;
  }

  VTKMLIKE_INLINE static Slopes<N> Solve(IdComponent dimension,
                                         const Slopes<3>& tangents,
                                         const Slopes<N>& rates)
  {
    Slopes<3> dual;
    if (!ShapeFunctions<Float64>::InvertBasis(dimension, tangents, dual))
    {
      return Unsound();
    }
    return vtkmlike::internal::GenerateVec<Vec3f_64, N>(
      [&](IdComponent c) { return dual[0] * rates[c][0] + dual[1] * rates[c][1] + dual[2] * rates[c][2]; });
  }
};

/// Calls `use(gradients)` with the kind that suits the mesh. `classes` is from ReadHidden.
template <IdComponent N, typename Use>
void WithGradients(Launch& launch,
                   const cont::UnknownCellSet& cells,
                   const UnknownArrayHandle& coordinates,
                   const AnyScalars* components,
                   bool isAtPoints,
                   const UInt8* classes,
                   const Use& use)
{
  Vec<AnyScalars, N> values;
  for (IdComponent c = 0; c < N; ++c)
  {
    values[c] = components[c];
  }
  if (const GridAxes axes = FindAxes(launch, cells, coordinates); axes.Ticks != nullptr)
  {
    return classes == nullptr ? use(BoxGradients<N, true>{ axes, values })
                              : use(BoxGradients<N, false>{ axes, values, classes });
  }
  Slopes<3> toIndices;
  if (const GridAxes axes = FindTurnedAxes(launch, cells, coordinates, toIndices); axes.Ticks != nullptr)
  {
    return use(BoxGradients<N, false>{ axes, values, classes, true, toIndices });
  }
  use(MeshGradients<N>{ ReadCells(launch, cells), ReadPoints(launch, coordinates),
                        isAtPoints ? ReadLinks(launch, cells) : AnyLinks{}, values, classes });
}

} // namespace vtkmlike::filter::internal
