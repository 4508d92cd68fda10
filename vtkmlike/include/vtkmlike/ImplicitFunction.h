// Functions of space that are negative inside a shape, and zero on its surface.
#pragma once

#include <vtkmlike/Bounds.h>
#include <vtkmlike/VectorAnalysis.h>

namespace vtkmlike
{

/// The signed distance from a plane, times the length of its normal, which points outwards.
class Plane
{
public:
  /// Through `origin`, or else (0, 0, 0). The normal is kept as it is, not scaled to length 1.
  VTKMLIKE_EXEC_CONT explicit Plane(const Vec3f_64& normal = { 0, 0, 1 })
    : Normal(normal)
  {
  }
  VTKMLIKE_EXEC_CONT Plane(const Vec3f_64& origin, const Vec3f_64& normal)
    : Origin(origin)
    , Normal(normal)
  {
  }

  VTKMLIKE_EXEC_CONT const Vec3f_64& GetOrigin() const { return Origin; }
  VTKMLIKE_EXEC_CONT const Vec3f_64& GetNormal() const { return Normal; }
  VTKMLIKE_EXEC_CONT Float64 Value(const Vec3f_64& point) const { return Dot(point - Origin, Normal); }
  VTKMLIKE_EXEC_CONT Vec3f_64 Gradient(const Vec3f_64&) const { return Normal; }

private:
  Vec3f_64 Origin{ 0, 0, 0 };
  Vec3f_64 Normal;
};

/// The squared distance from the centre, less the squared radius.
class Sphere
{
public:
  /// Around `center`, or else (0, 0, 0).
  VTKMLIKE_EXEC_CONT explicit Sphere(Float64 radius = 0.5)
    : Radius(radius)
  {
  }
  VTKMLIKE_EXEC_CONT Sphere(const Vec3f_64& center, Float64 radius)
    : Center(center)
    , Radius(radius)
  {
  }

  VTKMLIKE_EXEC_CONT const Vec3f_64& GetCenter() const { return Center; }
  VTKMLIKE_EXEC_CONT Float64 GetRadius() const { return Radius; }
  VTKMLIKE_EXEC_CONT Float64 Value(const Vec3f_64& point) const
  {
    return MagnitudeSquared(point - Center) - Radius * Radius;
  }
  VTKMLIKE_EXEC_CONT Vec3f_64 Gradient(const Vec3f_64& point) const { return 2.0 * (point - Center); }

private:
  Vec3f_64 Center{ 0, 0, 0 };
  Float64 Radius;
};

/// The signed distance from an axis-aligned box.
class Box
{
public:
  /// The cube of side 1 around (0, 0, 0), or the box between two corners.
  Box() = default;
  VTKMLIKE_EXEC_CONT Box(const Vec3f_64& minPoint, const Vec3f_64& maxPoint)
    : MinPoint(minPoint)
    , MaxPoint(maxPoint)
  {
  }
  VTKMLIKE_EXEC_CONT Box(const Bounds& bounds)
    : Box(bounds.MinCorner(), bounds.MaxCorner())
  {
  }

  VTKMLIKE_EXEC_CONT const Vec3f_64& GetMinPoint() const { return MinPoint; }
  VTKMLIKE_EXEC_CONT const Vec3f_64& GetMaxPoint() const { return MaxPoint; }

  VTKMLIKE_EXEC_CONT Float64 Value(const Vec3f_64& point) const
  {
    const Vec3f_64 beyond = Max(MinPoint - point, point - MaxPoint);
    const Float64 furthest = Max(Max(beyond[0], beyond[1]), beyond[2]);
    return furthest > 0 ? Magnitude(Max(beyond, Vec3f_64(0))) : furthest;
  }

  /// A unit vector. Where several sides are nearest, as on an edge, it is half way between their normals.
  VTKMLIKE_EXEC_CONT Vec3f_64 Gradient(const Vec3f_64& point) const
  {
    const Vec3f_64 beyond = Max(MinPoint - point, point - MaxPoint);
    const Float64 furthest = Max(Max(beyond[0], beyond[1]), beyond[2]);
    Vec3f_64 away;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Float64 share =
        furthest > 0 ? Max(beyond[axis], 0.0) / furthest : (beyond[axis] == furthest ? 1 : 0);
      away[axis] = beyond[axis] == point[axis] - MaxPoint[axis] ? share : 0 - share;
    }
    return away / Magnitude(away);
  }

private:
  Vec3f_64 MinPoint{ -0.5, -0.5, -0.5 };
  Vec3f_64 MaxPoint{ 0.5, 0.5, 0.5 };
};

/// Any one of them. It starts as a Plane.
class ImplicitFunctionGeneral
{
public:
  /// The plane z = 0, or a copy of the function that is given.
  ImplicitFunctionGeneral() = default;
  VTKMLIKE_EXEC_CONT ImplicitFunctionGeneral(const Plane& plane)
    : AsPlane(plane)
  {
  }
  VTKMLIKE_EXEC_CONT ImplicitFunctionGeneral(const Sphere& sphere)
    : Which(Kind::Sphere)
    , AsSphere(sphere)
  {
  }
  VTKMLIKE_EXEC_CONT ImplicitFunctionGeneral(const Box& box)
    : Which(Kind::Box)
    , AsBox(box)
  {
  }

  VTKMLIKE_EXEC_CONT Float64 Value(const Vec3f_64& point) const
  {
    return Which == Kind::Plane ? AsPlane.Value(point)
                                : (Which == Kind::Sphere ? AsSphere.Value(point) : AsBox.Value(point));
  }
  VTKMLIKE_EXEC_CONT Vec3f_64 Gradient(const Vec3f_64& point) const
  {
    return Which == Kind::Plane ? AsPlane.Gradient(point)
                                : (Which == Kind::Sphere ? AsSphere.Gradient(point) : AsBox.Gradient(point));
  }

  /// On the host: calls `use` with the Plane, Sphere or Box that it is.
  template <typename Use>
  auto Visit(const Use& use) const
  {
    return Which == Kind::Plane ? use(AsPlane) : (Which == Kind::Sphere ? use(AsSphere) : use(AsBox));
  }

  /// Null unless it is a Box.
  const Box* GetBox() const { return Which == Kind::Box ? &AsBox : nullptr; }

private:
  enum class Kind
  {
    Plane,
    Sphere,
    Box
  };

  Kind Which = Kind::Plane;
  Plane AsPlane;
  Sphere AsSphere;
  Box AsBox;
};

} // namespace vtkmlike
