// The quality of triangles, quadrilaterals, tetrahedra and hexahedra, as the Verdict library defines it. Most
// metrics are the worst, over a cell's corners, of a measure of the *frame* there: the edges that leave the
// corner, which in an ideal cell are at right angles and of one length. A simplex has one frame, weighted so
// that the equilateral one is ideal. Each function leaves `value` alone if the metric is not for its shape.
#pragma once

#include "../Elementary.h"
#include "../Norm.h"
#include "../Worklets.h"
#include <vtkmlike/filter/mesh_info/MeshQuality.h>

namespace vtkmlike::filter::internal::metrics
{

using mesh_info::CellMetric;
using Corners = Vec<Vec3f_64, 8>;

inline constexpr Float64 Root2 = 1.4142135623730951;
inline constexpr Float64 Root3 = 1.7320508075688772;

/// It is infinite unless the divisor is positive, as for a cell that has collapsed or is inside out.
VTKMLIKE_INLINE Float64 Over(Float64 value, Float64 divisor)
{
  return divisor > 0 ? value / divisor : Infinity64();
}

/// Of a positive number, by Halley's method, since Cbrt has other bits on each device.
VTKMLIKE_EXEC inline Float64 CubeRoot(Float64 value)
{
  Int32 exponent = 0;
  const Float64 fraction = Frexp(value, &exponent);
  const Float64 reduced = Ldexp(fraction, exponent % 3);
  Float64 root = 1;
  for (int step = 0; step < 4; ++step)
  {
    const Float64 cube = root * root * root;
    root *= (cube + 2 * reduced) / (2 * cube + reduced);
  }
  return Ldexp(root, exponent / 3);
}

struct Frame
{
  /// The third is zero in a flat cell.
  Vec3f_64 A;
  Vec3f_64 B;
  Vec3f_64 C;
  /// The area or volume that they span, which is negative if the corner is turned inside out.
  Float64 Size;
  bool IsSolid;

  /// One of the metrics of frames.
  VTKMLIKE_EXEC __attribute__((noinline)) Float64 Measure(CellMetric metric) const
  {
    const Vec3f_64 squares(Dot(A, A), Dot(B, B), Dot(C, C));
    const Float64 sum = ReduceSum(squares);
    const Float64 rank = IsSolid ? 3 : 2;
    switch (metric)
    {
      case CellMetric::Condition:
        return Over(IsSolid ? Sqrt(sum *
                                   (MagnitudeSquared(Cross(A, B)) + MagnitudeSquared(Cross(B, C)) +
                                    MagnitudeSquared(Cross(C, A))))
                            : sum,
                    rank * Size);
      case CellMetric::Oddy:
      {
        const Vec3f_64 mixed(Dot(A, B), Dot(B, C), Dot(C, A));
        const Vec3f_64 uneven = squares - Vec3f_64(1, 1, rank - 2) * (sum / rank);
        const Float64 scale =
          IsSolid ? (Size > 0 ? Size * CubeRoot(Size) : 0) : MagnitudeSquared(Cross(A, B));
        return Over(Dot(uneven, uneven) + 2 * Dot(mixed, mixed), scale);
      }
      case CellMetric::Shape:
        return Size > 0 ? rank * (IsSolid ? Size / CubeRoot(Size) : Size) / sum : 0;
      case CellMetric::ScaledJacobian:
      case CellMetric::Shear:
        return Size > 0 || (Size < 0 && metric != CellMetric::Shear)
          ? Size / Sqrt(squares[0] * squares[1] * (IsSolid ? squares[2] : 1))
          : 0;
      default:
        return Size;
    }
  }
};

VTKMLIKE_INLINE Frame SolidFrame(const Vec3f_64& a, const Vec3f_64& b, const Vec3f_64& c)
{
  return { a, b, c, Dot(Cross(a, b), c), true };
}

VTKMLIKE_INLINE bool IsOfFrames(CellMetric metric)
{
  return metric == CellMetric::Condition || metric == CellMetric::Jacobian || metric == CellMetric::Oddy ||
    metric == CellMetric::ScaledJacobian || metric == CellMetric::Shape || metric == CellMetric::Shear;
}

/// The least and the greatest of `get(0)` to `get(count - 1)`.
VTKMLIKE_INLINE Vec2f_64 FindEnds(IdComponent count, const auto& get)
{
  Vec2f_64 ends(Infinity64(), NegativeInfinity64());
  for (IdComponent i = 0; i < count; ++i)
  {
    const Float64 value = get(i);
    ends = Vec2f_64(Min(ends[0], value), Max(ends[1], value));
  }
  return ends;
}

VTKMLIKE_INLINE Float64 FindWorst(CellMetric metric, IdComponent count, const auto& frame)
{
  const Vec2f_64 ends = FindEnds(count, [&](IdComponent i) { return frame(i).Measure(metric); });
  return metric == CellMetric::Condition || metric == CellMetric::Oddy ? ends[1] : ends[0];
}

/// The lengths of the shortest and the longest edge.
VTKMLIKE_INLINE Vec2f_64 MeasureEdges(UInt8 shape, IdComponent count, const Corners& p)
{
  return Sqrt(FindEnds(CountEdges(shape, count),
                       [&](IdComponent edge)
                       {
                         const IdComponent2 ends = EdgeOf(shape, count, edge);
                         return MagnitudeSquared(p[ends[1]] - p[ends[0]]);
                       }));
}

/// The metrics of the principal axes of a quadrilateral or hexahedron, and of its diagonals. `bends[i]` is
/// how axis i changes along the next.
VTKMLIKE_INLINE void MeasureAxes(CellMetric metric,
                                 IdComponent rank,
                                 const Corners& p,
                                 const Vec3f_64* axes,
                                 const Vec3f_64* bends,
                                 Float64& value)
{
  const auto worstOfPairs = [&](const auto& get)
  {
    return FindEnds(rank == 3 ? 3 : 1,
                    [&](IdComponent i) { return get(axes[i], axes[(i + 1) % 3], bends[i]); })[1];
  };
  const auto diagonals = [&]
  {
    return Sqrt(FindEnds(
      2 * rank - 2, [&](IdComponent i) { return MagnitudeSquared(p[i] - p[(i + 2) % 4 + 4 * (rank - 2)]); }));
  };
  using Axis = const Vec3f_64&;
  if (metric == CellMetric::AspectRatio)
  {
    const Vec2f_64 ends = FindEnds(rank, [&](IdComponent i) { return Magnitude(axes[i]); });
    value = Over(ends[1], ends[0]);
  }
  else if (metric == CellMetric::Skew)
  {
    value =
      worstOfPairs([](Axis a, Axis b, Axis) { return Over(Abs(Dot(a, b)), Sqrt(Dot(a, a) * Dot(b, b))); });
  }
  else if (metric == CellMetric::Taper)
  {
    value = worstOfPairs([](Axis a, Axis b, Axis bend)
                         { return Sqrt(Over(Dot(bend, bend), Min(Dot(a, a), Dot(b, b)))); });
  }
  else if (metric == CellMetric::DiagonalRatio)
  {
    const Vec2f_64 ends = diagonals();
    value = Over(ends[0], ends[1]);
  }
  else if (metric == CellMetric::Stretch)
  {
    const Float64 shortest =
      MeasureEdges(rank == 3 ? CELL_SHAPE_HEXAHEDRON : CELL_SHAPE_QUAD, 1 << rank, p)[0];
    value = Over((rank == 3 ? Root3 : Root2) * shortest, diagonals()[1]);
  }
  else if (rank == 3 && (metric == CellMetric::MinDiagonal || metric == CellMetric::MaxDiagonal))
  {
    value = diagonals()[metric == CellMetric::MaxDiagonal ? 1 : 0];
  }
}

/// A triangle or a quadrilateral.
VTKMLIKE_INLINE void MeasureFlat(CellMetric metric, IdComponent count, const Corners& p, Float64& value)
{
  const Vec3f_64 facing = Cross(p[2] - p[0], p[count == 4 ? 3 : 0] - p[1]);
  const Vec3f_64 normal = UnitOrZero(facing);
  const auto frame = [&](IdComponent i)
  {
    const Vec3f_64 a = p[i + 1 < count ? i + 1 : 0] - p[i];
    const Vec3f_64 b = p[i > 0 ? i - 1 : count - 1] - p[i];
    return Frame{ a, b, Vec3f_64(0), Dot(Cross(a, b), normal), false };
  };
  if (metric == CellMetric::MinAngle || metric == CellMetric::MaxAngle)
  {
    const auto angle = [&](IdComponent i)
    {
      const Frame corner = frame(i);
      // Adding zero leaves no negative zero, which would make the angle at an edge of no length a straight
      // one.
      const Float64 inner =
        elementary::ATan2(Magnitude(Cross(corner.A, corner.B)), Dot(corner.A, corner.B) + 0.0) *
        (180 / Pi<Float64>());
      return count == 4 && corner.Size < 0 ? 360 - inner : inner;
    };
    value = FindEnds(count, angle)[metric == CellMetric::MaxAngle ? 1 : 0];
  }
  else if (count == 3)
  {
    const Frame first = frame(0);
    if (metric == CellMetric::Condition || metric == CellMetric::Shape)
    {
      value =
        Frame{ first.A, (2.0 * first.B - first.A) * (1 / Root3), first.C, 2 / Root3 * first.Size, false }
          .Measure(metric);
    }
    else if (metric == CellMetric::ScaledJacobian)
    {
      value = 2 / Root3 * FindWorst(metric, 3, frame);
    }
    else if (metric == CellMetric::AspectRatio)
    {
      const Vec3f_64 sides(Magnitude(first.A), Magnitude(first.B), Magnitude(first.A - first.B));
      value = Over(Max(Max(sides[0], sides[1]), sides[2]) * ReduceSum(sides), 2 * Root3 * first.Size);
    }
  }
  else if (IsOfFrames(metric))
  {
    value = FindWorst(metric, 4, frame);
  }
  else if (metric == CellMetric::Warpage)
  {
    const auto turn = [&](IdComponent i)
    {
      const Frame near = frame(i);
      const Frame far = frame(i + 2);
      return Dot(UnitOrZero(Cross(near.A, near.B)), UnitOrZero(Cross(far.A, far.B)));
    };
    const Float64 cosine = FindEnds(2, turn)[0];
    value = cosine * cosine * cosine;
  }
  else
  {
    const Vec3f_64 axes[] = { (p[1] - p[0]) + (p[2] - p[3]), (p[2] - p[1]) + (p[3] - p[0]) };
    const Vec3f_64 bend = (p[0] - p[1]) + (p[2] - p[3]);
    MeasureAxes(metric, 2, p, axes, &bend, value);
  }
}

VTKMLIKE_INLINE void MeasureTetrahedron(CellMetric metric, const Corners& p, Float64& value)
{
  const Frame first = SolidFrame(p[1] - p[0], p[2] - p[0], p[3] - p[0]);
  const auto square = [&](IdComponent i, IdComponent j) { return MagnitudeSquared(p[i] - p[j % 4]); };
  if (metric == CellMetric::Jacobian)
  {
    value = first.Size;
  }
  else if (metric == CellMetric::Condition || metric == CellMetric::Shape)
  {
    value = Frame{ first.A, (2.0 * first.B - first.A) * (1 / Root3),
                   (3.0 * first.C - first.B - first.A) / (Root2 * Root3), Root2 * first.Size, true }
              .Measure(metric);
  }
  else if (metric == CellMetric::ScaledJacobian)
  {
    const auto product = [&](IdComponent i)
    { return square(i, i + 1) * square(i, i + 2) * square(i, i + 3); };
    value = first.Size != 0 ? Root2 * first.Size / Sqrt(FindEnds(4, product)[1]) : 0;
  }
  else if (metric == CellMetric::AspectGamma)
  {
    const Float64 mean =
      (square(0, 1) + square(0, 2) + square(0, 3) + square(1, 2) + square(1, 3) + square(2, 3)) / 6;
    value = Over(mean * Sqrt(mean), Root2 * Abs(first.Size));
  }
  else if (metric == CellMetric::AspectRatio)
  {
    const Float64 faces = Magnitude(Cross(first.A, first.B)) + Magnitude(Cross(first.B, first.C)) +
      Magnitude(Cross(first.C, first.A)) + Magnitude(Cross(p[2] - p[1], p[3] - p[1]));
    const Float64 ratio =
      Over(MeasureEdges(CELL_SHAPE_TETRA, 4, p)[1] * faces, 2 * Root2 * Root3 * Abs(first.Size));
    value = first.Size < 0 ? -ratio : ratio;
  }
}

/// The frame at a hexahedron's corner.
VTKMLIKE_INLINE Frame CornerFrame(const Corners& p, IdComponent i)
{
  const Vec3f_64 ahead = p[(i & 4) + (i + 1) % 4] - p[i];
  const Vec3f_64 behind = p[(i & 4) + (i + 3) % 4] - p[i];
  return i < 4 ? SolidFrame(ahead, behind, p[i + 4] - p[i]) : SolidFrame(behind, ahead, p[i - 4] - p[i]);
}

/// The volume over the size of its gradient by the corners' places, which is what limits an explicit solver's
/// step.
VTKMLIKE_INLINE Float64 MeasureDimension(const Corners& p)
{
  Corners gradients(Vec3f_64(0));
  for (IdComponent face = 0; face < 6; ++face)
  {
    const auto id = [&](IdComponent i) { return FacePoint(CELL_SHAPE_HEXAHEDRON, face, i % 4); };
    const Vec3f_64 facing = Cross(p[id(2)] - p[id(0)], p[id(3)] - p[id(1)]);
    for (IdComponent i = 0; i < 4; ++i)
    {
      gradients[id(i)] += (facing + Cross(p[id(i + 1)] - p[id(i)], p[id(i + 3)] - p[id(i)])) / 12.0;
    }
  }
  Float64 volume = 0;
  Float64 squares = 0;
  for (IdComponent i = 0; i < 8; ++i)
  {
    volume += Dot(p[i] - p[0], gradients[i]) / 3;
    squares += MagnitudeSquared(gradients[i]);
  }
  return squares > 0 ? Abs(volume) / Sqrt(2 * squares) : 0;
}

VTKMLIKE_INLINE void MeasureHexahedron(CellMetric metric, const Corners& p, Float64& value)
{
  if (metric == CellMetric::Dimension)
  {
    value = MeasureDimension(p);
    return;
  }
  Vec3f_64 axes[3] = { Vec3f_64(0), Vec3f_64(0), Vec3f_64(0) };
  Vec3f_64 bends[3] = { Vec3f_64(0), Vec3f_64(0), Vec3f_64(0) };
  VTKMLIKE_UNROLL
  for (IdComponent i = 1; i < 8; ++i)
  {
    const Vec3f_64 signs = 2.0 * Vec3f_64(CornerOffset(i)) - 1.0;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      axes[axis] += signs[axis] / 4 * (p[i] - p[0]);
      bends[axis] += signs[axis] * signs[(axis + 1) % 3] / 4 * (p[i] - p[0]);
    }
  }
  if (IsOfFrames(metric))
  {
    // The ninth frame is at the centre.
    value = FindWorst(metric, metric == CellMetric::Shear ? 8 : 9,
                      [&](IdComponent i)
                      { return i < 8 ? CornerFrame(p, i) : SolidFrame(axes[0], axes[1], axes[2]); });
  }
  else
  {
    MeasureAxes(metric, 3, p, axes, bends, value);
  }
}

/// The area or volume that RelativeSizeSquared compares. A hexahedron's is the mean of its corners' frames.
VTKMLIKE_INLINE Float64 MeasureSize(UInt8 shape, const Corners& p)
{
  if (shape == CELL_SHAPE_TETRA)
  {
    return SolidFrame(p[1] - p[0], p[2] - p[0], p[3] - p[0]).Size / 6;
  }
  if (shape != CELL_SHAPE_HEXAHEDRON)
  {
    return Magnitude(Cross(p[2] - p[0], p[shape == CELL_SHAPE_QUAD ? 3 : 0] - p[1])) / 2;
  }
  Float64 sum = 0;
  for (IdComponent i = 0; i < 8; ++i)
  {
    sum += CornerFrame(p, i).Size;
  }
  return sum / 8;
}

} // namespace vtkmlike::filter::internal::metrics
