#include "Evaluate.h"
#include "../FieldMaps.h"
#include "../Norm.h"
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::filter::internal
{

namespace
{

template <typename Implicit>
struct Snapped
{
  Implicit Function;
  Rounding Errors;
  Float64 Level;
  bool Tells;
  /// No point's error is larger.
  Float64 Reach = 0;

  VTKMLIKE_INLINE Float64 At(const Vec3f_64& point, const Flag::Pole& touches) const
  {
    const Float64 value = Function.Value(point);
    if (__builtin_expect(Abs(value - Level) <= Reach, 0) &&
        Abs(value - Level) <= Errors.GetError(point, Function.Gradient(point)))
    {
      if (Tells)
      {
        touches.Raise();
      }
      return Level;
    }
    return value;
  }
};

template <typename Implicit>
struct EvaluateAt : WorkletMapField
{
  using ControlSignature = void(AsPoint<FieldIn>, ExecObject touches, FieldOut);
  Snapped<Implicit> Function;

  VTKMLIKE_EXEC void operator()(const Vec3f_64& point, const Flag::Pole& touches, Float64& value) const
  {
    value = Function.At(point, touches);
  }
};

/// An image's points follow from their place, with no division.
template <typename Implicit, bool IsTurned>
struct EvaluateInImage : WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, ExecObject touches, FieldOut);
  using ExecutionSignature = _3(Boundary, _2);
  static constexpr bool IsLarge = IsTurned;
  Snapped<Implicit> Function;
  ImagePlacement Image;
  Id3 First;

  VTKMLIKE_EXEC Float64 operator()(const exec::BoundaryState& point, const Flag::Pole& touches) const
  {
    return Function.At(IsTurned ? Image.Locate(First + point.IJK)
                                : Image.Origin + Image.Spacing * Vec3f_64(point.IJK),
                       touches);
  }
};

/// The kind of function and of grid are template arguments, because the rare branch that snaps a value keeps
/// a compiler from moving those choices out of the loop.
template <typename Implicit>
ArrayHandle<Float64> EvaluateAll(Snapped<Implicit> function,
                                 const UnknownArrayHandle& coordinates,
                                 const Flag& touches)
{
  // Each function is steepest at a corner, unless it has planes whose normals differ in length.
  const Bounds& box = function.Errors.Box;
  for (IdComponent corner = 0; corner < 8; ++corner)
  {
    const Vec3f_64 point =
      box.MinCorner() + (box.MaxCorner() - box.MinCorner()) * Vec3f_64(CornerOffset(corner));
    function.Reach =
      Max(function.Reach, function.Errors.Limit * Magnitude(function.Function.Gradient(point)));
  }
  if constexpr (!std::is_same_v<Implicit, ImplicitFunctionGeneral>)
  {
    const AnyPoints grid = DescribePoints(coordinates);
    if (grid.Layout == AnyPoints::Kind::Uniform || grid.Layout == AnyPoints::Kind::Turned)
    {
      cont::CellSetStructured<3> image;
      image.SetPointDimensions(grid.Dimensions);
      return grid.HasAxes()
        ? Compute<Float64>(EvaluateInImage<Implicit, false>{ {}, function, grid, 0 }, image, touches)
        : Compute<Float64>(EvaluateInImage<Implicit, true>{ {}, function, grid, grid.First }, image, touches);
    }
  }
  return Compute<Float64>(EvaluateAt<Implicit>{ {}, function }, coordinates, touches);
}

} // namespace

Rounding::Rounding(const UnknownArrayHandle& coordinates)
  : Relative(coordinates.IsBaseComponentType<Float32>() ? 0x1p-22 : 0)
{
  // Only the mesh's rough size matters, and a size that is too small only makes the tolerance tighter.
  const AnyPoints points = DescribePoints(coordinates);
  const Id step = coordinates.GetNumberOfValues() / 4096 | 1;
  Box = FindFiniteBounds(
    points.Layout == AnyPoints::Kind::Explicit
      ? Gather(coordinates, CountUp(cont::internal::DivideUp(coordinates.GetNumberOfValues(), step), 0, step))
      : coordinates);
  Box = Box.IsNonEmpty() ? Box : Bounds(Vec3f_64(0), Vec3f_64(0));
  Absolute = 0x1p-49 * Max(Abs(Box.MinCorner()), Abs(Box.MaxCorner())) + Relative * Abs(points.Origin);
  Limit = 1e-6 * Norm(Box.MaxCorner() - Box.MinCorner());
}

ArrayHandle<Float64> Evaluate(const ImplicitFunctionGeneral& function,
                              const UnknownArrayHandle& coordinates,
                              const Rounding& rounding,
                              Float64 level,
                              bool* touches)
{
  const Flag flag;
  const auto evaluate = [&]<typename Implicit>(const Implicit& known) {
    return EvaluateAll(Snapped<Implicit>{ known, rounding, level, touches != nullptr }, coordinates, flag);
  };
  ArrayHandle<Float64> values;
  if (const Plane* const plane = function.GetPlane())
  {
    values = evaluate(*plane);
  }
  else if (const Sphere* const sphere = function.GetSphere())
  {
    values = evaluate(*sphere);
  }
  else
  {
    values = function.GetBox() != nullptr ? evaluate(*function.GetBox()) : evaluate(function);
  }
  if (touches != nullptr)
  {
    *touches = flag.IsRaised();
  }
  return values;
}

} // namespace vtkmlike::filter::internal
