#include "Camera.h"

#include <vtkmlike/VectorAnalysis.h>

#include <algorithm>
#include <stdexcept>

namespace vtkmlike::cli::render
{
namespace
{

/// As a share of the data's size, a length that may be only rounding.
constexpr Float64 Negligible = 1e-4;

/// The normal of a plane that holds all the offsets and zero, if there is one. It points along +x, -y or +z,
/// from where the other two axes run to the right and up.
std::optional<Vec3f_64> FindPlane(const std::vector<Vec3f_64>& offsets)
{
  const auto findGreatest = [&](const auto& measure)
  { return *std::ranges::max_element(offsets, std::less(), measure); };
  const auto findHeight = [&](const Vec3f_64& normal)
  { return Abs(Dot(normal, findGreatest([&](const Vec3f_64& v) { return Abs(Dot(normal, v)); }))); };
  for (const Vec3f_64& axis : { Vec3f_64(0, 0, 1), Vec3f_64(0, -1, 0), Vec3f_64(1, 0, 0) })
  {
    if (findHeight(axis) < Negligible)
    {
      return axis;
    }
  }
  const Vec3f_64 first = findGreatest([](const Vec3f_64& v) { return Dot(v, v); });
  const Vec3f_64 across =
    Cross(first, findGreatest([&](const Vec3f_64& v) { return MagnitudeSquared(Cross(first, v)); }));
  if (Magnitude(across) < Negligible || findHeight(Normal(across)) >= Negligible)
  {
    return std::nullopt;
  }
  return Normal(Dot(across, Vec3f_64(1, -1.1, 1.2)) < 0 ? -across : across);
}

} // namespace

Camera::Camera(const std::vector<Vec3f_64>& points, const Settings& settings, const Bounds& room)
{
  Bounds bounds;
  for (const Vec3f_64& point : points)
  {
    bounds.Include(point);
  }
  Origin = bounds.Center();
  const Vec3f_64 half = bounds.MaxCorner() - Origin;
  const Float64 largest = Max(Max(half[0], half[1]), half[2]);
  Unit = largest > 0 ? largest : 1;

  std::vector<Vec3f_64> offsets(points.size());
  std::ranges::transform(points, offsets.begin(),
                         [&](const Vec3f_64& point) { return point / Unit - points[0] / Unit; });
  const std::optional<Vec3f_64> plane = FindPlane(offsets);
  IsPlanar = plane.has_value();
  View = settings.View.value_or(plane.value_or(Normal(Vec3f_64(0.5, -0.8, 0.42))));
  const Vec3f_64 across =
    Cross(settings.Up.value_or(Abs(View[2]) > 0.99 ? Vec3f_64(0, 1, 0) : Vec3f_64(0, 0, 1)), View);
  if (Magnitude(across) < Negligible)
  {
    throw std::runtime_error("--up is along the line of sight. Give another, or another --view.");
  }
  Right = Normal(across);
  Up = Cross(View, Right);

  Bounds seen;
  for (const Vec3f_64& point : points)
  {
    seen.Include(Project(point));
  }
  Scale = settings.Zoom *
    Min(room.X.Length() / Max(seen.X.Length(), Negligible),
        room.Y.Length() / Max(seen.Y.Length(), Negligible));
  Shift = Vec3f_64(room.X.Center(), room.Y.Center(), 0) - Scale * seen.Center();
}

} // namespace vtkmlike::cli::render
