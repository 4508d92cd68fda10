#include "Common.h"

#include <vtkmlike/rendering/Camera.h>

namespace vtkmlike::rendering
{
namespace
{

using internal::DirectionOf;
using internal::LengthOf;

/// Anticlockwise, as seen from where the axis points.
Vec3f_64 Rotate(const Vec3f_64& v, const Vec3f_64& axis, Float64 degrees)
{
  const Vec3f_64 unit = DirectionOf(axis);
  const Vec3f_64 along = Dot(v, unit) * unit;
  const Float64 angle = degrees * Pi() / 180;
  return along + Cos(angle) * (v - along) + Sin(angle) * Cross(unit, v);
}

/// The point of a ball under a place. Towards its rim it flares out, so that every place has one.
Vec3f_64 TouchBall(Float64 x, Float64 y)
{
  const Float64 squared = x * x + y * y;
  return Normal(Vec3f_64(x, y, squared < 0.5 ? Sqrt(1 - squared) : 0.5 / Sqrt(squared)));
}

} // namespace

Range Camera::GetClippingRange() const
{
  const Float64 distance = LengthOf(Position - LookAt);
  return Clipping.value_or(Range(distance / 1000, distance * 1000));
}

void Camera::Zoom(Float64 amount)
{
  Magnification *= Pow(4.0, amount);
}

void Camera::Azimuth(Float64 degrees)
{
  SetPosition(LookAt + Rotate(Position - LookAt, ViewUp, degrees));
}

void Camera::Elevation(Float64 degrees)
{
  const Vec3f_64 left = Cross(DirectionOf(Position - LookAt), DirectionOf(ViewUp));
  SetPosition(LookAt + Rotate(Position - LookAt, left, degrees));
  // Straight above or below, the old direction for up says nothing.
  if (Magnitude(Cross(DirectionOf(Position - LookAt), DirectionOf(ViewUp))) < 1e-6)
  {
    ViewUp = Rotate(ViewUp, left, degrees);
  }
}

void Camera::Roll(Float64 degrees)
{
  SetViewUp(Rotate(ViewUp, LookAt - Position, degrees));
}

void Camera::Dolly(Float64 factor)
{
  internal::RequirePositive("The factor of a dolly", factor);
  SetPosition(LookAt + (Position - LookAt) / factor);
}

void Camera::TrackballRotate(Float64 startX, Float64 startY, Float64 endX, Float64 endY)
{
  const Vec3f_64 from = TouchBall(startX, startY);
  const Vec3f_64 to = TouchBall(endX, endY);
  const Vec3f_64 seen = Cross(to, from);
  if (Magnitude(seen) > 0)
  {
    const Vec3f_64 back = DirectionOf(Position - LookAt);
    const Vec3f_64 right = Normal(Cross(DirectionOf(ViewUp), back));
    const Vec3f_64 axis = seen[0] * right + seen[1] * Cross(back, right) + seen[2] * back;
    const Float64 degrees = ATan2(Magnitude(seen), Dot(from, to)) * 180 / Pi();
    SetPosition(LookAt + Rotate(Position - LookAt, axis, degrees));
    ViewUp = Rotate(ViewUp, axis, degrees);
  }
}

void Camera::ResetToBounds(const Bounds& bounds, Float64 padding)
{
  if (!bounds.IsNonEmpty())
  {
    return;
  }
  const Vec3f_64 centre = bounds.Center();
  const Vec3f_64 half = (bounds.MaxCorner() - centre) * (1 + 2 * padding);
  const Float64 radius = LengthOf(half) > 0 ? LengthOf(half) : Max(1.0, 1e-6 * LengthOf(centre));
  const Vec3f_64 back = Position == LookAt ? Vec3f_64(0, 0, 1) : DirectionOf(Position - LookAt);
  LookAt = centre;
  Position = centre + back * (radius / Sin(FieldOfView * Pi() / 360));
  if (ParallelScale)
  {
    ParallelScale = radius;
  }
  const Vec3f_64 seen(half[0] > 0 ? half[0] : radius, half[1] > 0 ? half[1] : radius, half[2]);
  ViewRange = Bounds(centre - seen, centre + seen);
  Clipping.reset();
  Shift = Vec2f_64(0);
  Magnification = 1;
}

} // namespace vtkmlike::rendering
