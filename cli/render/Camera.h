#pragma once

#include "Settings.h"

#include <vtkmlike/Bounds.h>

#include <vector>

namespace vtkmlike::cli::render
{

/// A parallel projection, into the axes of a Frame.
class Camera
{
public:
  /// Fits the points, of which there is at least one, into the x and y of `room`. Throws if the direction for
  /// up is that of the view.
  Camera(const std::vector<Vec3f_64>& points, const Settings& settings, const Bounds& room);

  Vec3f_64 Turn(const Vec3f_64& direction) const
  {
    return { Dot(direction, Right), -Dot(direction, Up), -Dot(direction, View) };
  }
  Vec3f_64 Project(const Vec3f_64& point) const { return Turn((point - Origin) / Unit) * Scale + Shift; }

  const Vec3f_64& GetView() const { return View; }
  const Vec3f_64& GetUp() const { return Up; }
  /// Whether the points lie in one plane.
  bool SeesPlane() const { return IsPlanar; }

private:
  /// These bring the points into a cube of side 2, where products neither overflow nor vanish.
  Vec3f_64 Origin{ 0, 0, 0 };
  Float64 Unit = 1;

  Vec3f_64 Right{ 1, 0, 0 };
  Vec3f_64 Up{ 0, 1, 0 };
  Vec3f_64 View{ 0, 0, 1 };
  Float64 Scale = 1;
  Vec3f_64 Shift{ 0, 0, 0 };
  bool IsPlanar = false;
};

} // namespace vtkmlike::cli::render
