#include "Projection.h"

namespace vtkmlike::rendering::internal
{
namespace
{

/// Returns half the viewport's height, in view space or as a slope.
Float64 LookIn3D(Projection& projection, const Camera& camera)
{
  Frame& frame = projection.ToView;
  const Vec3f_64 ahead = camera.GetLookAt() - camera.GetPosition();
  frame.Origin = camera.GetPosition();
  frame.Unit = AreFinite(ahead) ? LengthOf(ahead) : Nan64();
  Require(frame.Unit > 1e-300 && IsFinite(frame.Unit),
          "The camera's distance from the point that it looks at", frame.Unit, "finite and above 0");
  frame.Axes[2] = DirectionOf(ahead);
  const Vec3f_64 right = Cross(frame.Axes[2], DirectionOf(camera.GetViewUp()));
  if (!(Magnitude(right) > 1e-9))
  {
    throw cont::ErrorBadValue(
      "The camera's direction for up is zero, not finite, or along the line of sight.");
  }
  frame.Axes[0] = Normal(right);
  frame.Axes[1] = Cross(frame.Axes[0], frame.Axes[2]);

  const Range clipping = camera.GetClippingRange();
  projection.IsPerspective = !camera.GetParallelScale();
  projection.Near = clipping.Min / frame.Unit;
  projection.Far = clipping.Max / frame.Unit;
  RequirePositive("The length of the camera's clipping range", clipping.Max - clipping.Min);
  if (!projection.IsPerspective)
  {
    RequirePositive("The camera's parallel scale", *camera.GetParallelScale());
    return *camera.GetParallelScale() / frame.Unit;
  }
  Require(clipping.Min > 0, "The near end of the camera's clipping range", clipping.Min,
          "above 0 in perspective");
  const Float64 degrees = camera.GetFieldOfView();
  Require(degrees > 0 && degrees < 180, "The camera's field of view", degrees, "between 0 and 180 degrees");
  return Tan(degrees * Pi() / 360);
}

Float64 LookIn2D(Projection& projection, const Camera& camera, Float64 aspect)
{
  const Bounds& seen = camera.GetViewRange2D();
  RequirePositive("The width of the camera's view range", seen.X.Length());
  RequirePositive("The height of the camera's view range", seen.Y.Length());
  Frame& frame = projection.ToView;
  frame.Origin = { seen.X.Center(), seen.Y.Center(), seen.Z.IsNonEmpty() ? seen.Z.Center() : 0 };
  frame.Unit = seen.X.Length() / aspect;
  frame.Axes[1] = { 0, frame.Unit / seen.Y.Length(), 0 };
  frame.Axes[2] = { 0, 0, -1 };
  projection.Far = 1000 * Max(seen.X.Length(), seen.Y.Length()) / frame.Unit;
  projection.Near = -projection.Far;
  return 0.5;
}

} // namespace

Projection::Projection(const Camera& camera, const Id2& size, IdComponent samplesPerPixel)
  : Size(size)
  , PerPixel(static_cast<Int32>(Round(Sqrt(samplesPerPixel))))
{
  const Bounds& port = camera.GetViewport();
  RequirePositive("The width of the camera's viewport", port.X.Length());
  RequirePositive("The height of the camera's viewport", port.Y.Length());
  RequirePositive("The camera's zoom", camera.GetZoom());
  Require(IsFinite(ReduceSum(camera.GetPan())), "The camera's pan", ReduceSum(camera.GetPan()), "finite");
  const Vec2f_64 samples = Size * PerPixel;
  const Vec2f_64 low = (Vec2f_64(port.X.Min, port.Y.Min) + 1.0) / 2.0 * samples;
  const Vec2f_64 high = (Vec2f_64(port.X.Max, port.Y.Max) + 1.0) / 2.0 * samples;
  const Vec2f_64 half = (high - low) / 2.0;
  First = Round(Clamp(low, Vec2f_64(0), samples));
  End = Round(Clamp(high, Vec2f_64(0), samples));

  const Float64 top = camera.GetMode() == Camera::Mode::TwoD ? LookIn2D(*this, camera, half[0] / half[1])
                                                             : LookIn3D(*this, camera);
  const Float64 zoom = camera.GetZoom();
  Middle = low + half * (camera.GetPan() * zoom + 1.0) - 0.5;
  Focal = half[1] * zoom / top;
  Pitch = 1 / Focal;
  LevelScale = 0x1p31 / (Far - Near);
  Require(Focal > 1e-20 && Focal < 1e20, "The camera's magnification", Focal, "from 1e-20 to 1e20");
}

Vec2f_64 Projection::ToPixels(const Vec3f_64& point) const
{
  const Vec3f_64 seen = ToView.Map(point);
  const Vec2f_64 sample = Middle + Vec2f_64(seen[0], seen[1]) * (Focal / GetW(seen[2]));
  return seen[2] >= Near ? (sample + 0.5) / static_cast<Float64>(PerPixel) : Vec2f_64(Nan64());
}

} // namespace vtkmlike::rendering::internal
