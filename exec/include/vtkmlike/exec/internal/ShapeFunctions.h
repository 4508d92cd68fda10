// How a cell's points are weighted at parametric coordinates (r, s, t). Fixed shapes use VTK's unit cells.
// Along a polyline r goes from 0 to 1. A polygon of five or more points is a fan about its points' mean: r
// goes once round it, and s from the mean to the rim.
#pragma once

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/exec/internal/CellTopology.h>

namespace vtkmlike::exec::internal
{

/// A vector's length to within a factor of two. It takes no squares, so it neither overflows nor underflows.
template <typename Real>
VTKMLIKE_INLINE Real RoughLength(const Vec<Real, 3>& vector)
{
  return Abs(vector[0]) + Abs(vector[1]) + Abs(vector[2]);
}

/// The weights of one cell's points at one set of parametric coordinates, and their derivatives.
template <typename Real>
class ShapeFunctions
{
public:
  using Point = Vec<Real, 3>;

  /// A cell is *pinched* in a direction where its tangent has shrunk to this share of that at the centre, as
  /// along a collapsed edge. That parametric coordinate means nothing there.
  static constexpr Real Pinch = sizeof(Real) == 4 ? Real(1e-3) : Real(1e-6);

  VTKMLIKE_INLINE static bool IsPinched(const Point& tangent, const Point& atCenter)
  {
    return RoughLength(tangent) < Pinch * RoughLength(atCenter);
  }

  VTKMLIKE_INLINE ShapeFunctions(UInt8 shape, IdComponent points, const Point& parametric)
    : Shape(shape == CELL_SHAPE_POLYGON ? vtkmlike::internal::PolygonShape(points) : shape)
    , Count(points)
    , At(parametric)
  {
    if (DimensionOf(Shape) == 1 || Shape == CELL_SHAPE_POLYGON)
    {
      const IdComponent pieces = CountEdges(Shape, Count);
      const Real along = At[0] * static_cast<Real>(pieces);
      Piece = static_cast<IdComponent>(Clamp(along, 0, static_cast<Real>(pieces - 1)));
      At[0] = along - static_cast<Real>(Piece);
    }
  }

  VTKMLIKE_INLINE static Point GetCenter(UInt8 shape, IdComponent points)
  {
    shape = shape == CELL_SHAPE_POLYGON ? vtkmlike::internal::PolygonShape(points) : shape;
    const IdComponent dimension = DimensionOf(shape);
    if (dimension < 2 || shape == CELL_SHAPE_POLYGON)
    {
      return { dimension == 1 ? Real(0.5) : 0, 0, 0 };
    }
    const Real across =
      shape == CELL_SHAPE_TETRA ? Real(0.25) : (RingOf(shape) == 3 ? Real(1) / 3 : Real(0.5));
    return { across, across,
             dimension == 2 ? 0 : (IsPrism(shape) ? Real(0.5) : 1 / static_cast<Real>(points)) };
  }

  VTKMLIKE_INLINE static Point GetCorner(UInt8 shape, IdComponent points, IdComponent point)
  {
    shape = shape == CELL_SHAPE_POLYGON ? vtkmlike::internal::PolygonShape(points) : shape;
    if (DimensionOf(shape) < 2 || shape == CELL_SHAPE_POLYGON)
    {
      return { static_cast<Real>(point) / static_cast<Real>(Max(CountEdges(shape, points), 1)),
               Real(shape == CELL_SHAPE_POLYGON), 0 };
    }
    const IdComponent ring = RingOf(shape);
    const IdComponent place = point % ring;
    if (shape == CELL_SHAPE_PYRAMID && point == 4)
    {
      return { Real(0.5), Real(0.5), 1 };
    }
    return { Real(place == 1 || (place == 2 && ring == 4)), Real(place >= 2), Real(point >= ring) };
  }

  /// Point i's weight, and then its rate of change in three directions. For most shapes those are r, s and t;
  /// they are scaled or turned where those would vanish.
  VTKMLIKE_INLINE Vec<Real, 4> Get(IdComponent point) const
  {
    const Real r = At[0];
    const Real s = At[1];
    const Real t = At[2];
    if (DimensionOf(Shape) < 2)
    {
      const Real slope = Real(point == Piece + 1) - Real(point == Piece);
      return Count == 1 ? Vec<Real, 4>(1, 0, 0, 0)
                        : Vec<Real, 4>(Real(point == Piece) + r * slope, slope, 0, 0);
    }
    if (Shape == CELL_SHAPE_POLYGON)
    {
      const Real mean = 1 / static_cast<Real>(Count);
      const Real toFirst = Real(point == Piece) - mean;
      const Real toSecond = Real(point == (Piece + 1) % Count) - mean;
      return { mean + s * ((1 - r) * toFirst + r * toSecond), toFirst, toSecond, 0 };
    }

    const IdComponent ring = RingOf(Shape);
    const bool isUpper = point >= ring;
    const IdComponent place = isUpper ? point - ring : point;
    if (isUpper && !IsPrism(Shape))
    {
      return { t, 0, 0, 1 };
    }
    Point flat = place == 0 ? Point(1 - r - s, -1, -1) : (place == 1 ? Point(r, 1, 0) : Point(s, 0, 1));
    if (ring == 4)
    {
      const Real x = place == 1 || place == 2 ? r : 1 - r;
      const Real y = place >= 2 ? s : 1 - s;
      flat = { x * y, place == 1 || place == 2 ? y : -y, place >= 2 ? x : -x };
    }
    if (DimensionOf(Shape) == 2 || Shape == CELL_SHAPE_TETRA)
    {
      const Real rise = Shape == CELL_SHAPE_TETRA && place == 0 ? -1 : 0;
      return { flat[0] + rise * t, flat[1], flat[2], rise };
    }
    const Real height = isUpper ? t : 1 - t;
    const Real scale = IsPrism(Shape) ? height : 1;
    return { flat[0] * height, flat[1] * scale, flat[2] * scale, isUpper ? flat[0] : -flat[0] };
  }

  /// The weighted sums of `values`, less the first of them so that a distant origin costs no precision.
  template <typename Value, typename Values>
  VTKMLIKE_INLINE Vec<Value, 4> SumFromFirst(const Values& values) const
  {
    const auto first = static_cast<Value>(values[0]);
    Vec<Value, 4> sums{};
    for (IdComponent point = 1; point < Count; ++point)
    {
      const Vec<Real, 4> weights = Get(point);
      const Value value = static_cast<Value>(values[point]) - first;
      sums = { sums[0] + value * weights[0], sums[1] + value * weights[1], sums[2] + value * weights[2],
               sums[3] + value * weights[3] };
    }
    return sums;
  }

  /// The dual of the first `dimension` tangents, within the space that they span: the gradient of each
  /// direction's coordinate. False if they span no more than rounding errors would.
  VTKMLIKE_INLINE static bool InvertBasis(IdComponent dimension,
                                          const Vec<Point, 3>& tangents,
                                          Vec<Point, 3>& dual)
  {
    const Point normal = Cross(tangents[0], tangents[1]);
    const Point third = dimension == 3 ? tangents[2] : normal;
    const Real size = dimension > 1 ? Dot(normal, third) : Dot(tangents[0], tangents[0]);
    const Real noise =
      (sizeof(Real) == 4 ? Real(1e-7) : Real(1e-13)) * RoughLength(tangents[0]) * RoughLength(tangents[1]);
    const bool spans = dimension == 3 ? Abs(size) > noise * RoughLength(third)
                                      : size > 0 && (dimension == 1 || RoughLength(normal) > noise);
    dual = Point(0);
    if (dimension == 0 || !spans)
    {
      return dimension == 0;
    }
    const Real scale = 1 / size;
    dual[0] = (dimension > 1 ? Cross(tangents[1], third) : tangents[0]) * scale;
    dual[1] = dimension > 1 ? Cross(third, tangents[0]) * scale : Point(0);
    dual[2] = dimension > 2 ? normal * scale : Point(0);
    return true;
  }

private:
  UInt8 Shape;
  IdComponent Count;
  Point At;
  /// Which segment of a polyline, or triangle of a fan, the coordinates are in.
  IdComponent Piece = 0;
};

/// A field's values in the precision of the coordinates.
template <typename Real, typename Values>
using RealValue =
  typename VecTraits<typename VecTraits<Values>::ComponentType>::template ReplaceBaseComponentType<Real>;

/// The precision in which to work: double if any of the types has more digits than a float.
template <typename... Ts>
using WorkingReal =
  std::conditional_t<(std::is_same_v<typename VecTraits<Ts>::BaseComponentType, Float32> && ...),
                     Float32,
                     Float64>;

} // namespace vtkmlike::exec::internal
