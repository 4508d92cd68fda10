// Implicit functions: functions of space that are negative inside a shape, and zero on its surface.
#pragma once

#include <vtkmlike/Bounds.h>
#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/internal/Attributes.h>

#include <stdexcept>

namespace vtkmlike
{

namespace internal
{

/// What lets a function be a worklet's ExecObject. It is the same on every device.
template <typename Function>
struct ImplicitFunctionBase
{
  using Scalar = Float64;
  using Vector = Vec3f_64;

  Function PrepareForControl() const { return static_cast<const Function&>(*this); }
  template <typename Device, typename Token>
  Function PrepareForExecution(Device, Token&) const
  {
    return PrepareForControl();
  }
};

} // namespace internal

/// In ImplicitFunction.h, the implicit function of a plane. Its value is the signed distance from the plane,
/// times the length of the normal, which points outwards. See ImplicitFunctionGeneral.
class Plane : public internal::ImplicitFunctionBase<Plane>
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

  VTKMLIKE_EXEC_CONT void SetOrigin(const Vec3f_64& origin) { Origin = origin; }
  VTKMLIKE_EXEC_CONT const Vec3f_64& GetOrigin() const { return Origin; }
  VTKMLIKE_EXEC_CONT void SetNormal(const Vec3f_64& normal) { Normal = normal; }
  VTKMLIKE_EXEC_CONT const Vec3f_64& GetNormal() const { return Normal; }
  VTKMLIKE_EXEC_CONT Float64 Value(const Vec3f_64& point) const { return Dot(point - Origin, Normal); }
  VTKMLIKE_EXEC_CONT Vec3f_64 Gradient(const Vec3f_64&) const { return Normal; }

private:
  Vec3f_64 Origin{ 0, 0, 0 };
  Vec3f_64 Normal;
};

/// In ImplicitFunction.h, the implicit function of a sphere. Its value is the squared distance from the
/// centre, less the squared radius. See ImplicitFunctionGeneral.
class Sphere : public internal::ImplicitFunctionBase<Sphere>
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

  VTKMLIKE_EXEC_CONT void SetCenter(const Vec3f_64& center) { Center = center; }
  VTKMLIKE_EXEC_CONT const Vec3f_64& GetCenter() const { return Center; }
  VTKMLIKE_EXEC_CONT void SetRadius(Float64 radius) { Radius = radius; }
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

/// The implicit function of an axis-aligned box. Its value is the signed distance from the box. See
/// ImplicitFunctionGeneral.
class Box : public internal::ImplicitFunctionBase<Box>
{
public:
  /// The cube of side 1 around (0, 0, 0), or the box between two corners.
  Box() = default;
  VTKMLIKE_EXEC_CONT Box(const Vec3f_64& minPoint, const Vec3f_64& maxPoint)
    : MinPoint(minPoint)
    , MaxPoint(maxPoint)
  {
  }
  VTKMLIKE_EXEC_CONT Box(Float64 minX, Float64 maxX, Float64 minY, Float64 maxY, Float64 minZ, Float64 maxZ)
    : MinPoint(minX, minY, minZ)
    , MaxPoint(maxX, maxY, maxZ)
  {
  }
  VTKMLIKE_EXEC_CONT Box(const Bounds& bounds)
    : Box(bounds.MinCorner(), bounds.MaxCorner())
  {
  }

  VTKMLIKE_EXEC_CONT void SetMinPoint(const Vec3f_64& point) { MinPoint = point; }
  VTKMLIKE_EXEC_CONT const Vec3f_64& GetMinPoint() const { return MinPoint; }
  VTKMLIKE_EXEC_CONT void SetMaxPoint(const Vec3f_64& point) { MaxPoint = point; }
  VTKMLIKE_EXEC_CONT const Vec3f_64& GetMaxPoint() const { return MaxPoint; }
  VTKMLIKE_EXEC_CONT void SetBounds(const Bounds& bounds) { *this = Box(bounds); }
  VTKMLIKE_EXEC_CONT Bounds GetBounds() const { return { MinPoint, MaxPoint }; }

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

/// The implicit function of an endless cylinder. Its value is the squared distance from the axis, less the
/// squared radius. See ImplicitFunctionGeneral.
class Cylinder : public internal::ImplicitFunctionBase<Cylinder>
{
public:
  /// The axis runs through `center`, or else (0, 0, 0). By default it is the y axis, and the radius is 0.5.
  Cylinder() = default;
  VTKMLIKE_EXEC_CONT Cylinder(const Vec3f_64& axis, Float64 radius)
    : Cylinder(Vec3f_64(0), axis, radius)
  {
  }
  VTKMLIKE_EXEC_CONT Cylinder(const Vec3f_64& center, const Vec3f_64& axis, Float64 radius)
    : Center(center)
    , Radius(radius)
  {
    SetAxis(axis);
  }

  VTKMLIKE_EXEC_CONT void SetCenter(const Vec3f_64& center) { Center = center; }
  VTKMLIKE_EXEC_CONT const Vec3f_64& GetCenter() const { return Center; }
  /// It is scaled to length 1. An axis of no length makes every value NaN.
  VTKMLIKE_EXEC_CONT void SetAxis(const Vec3f_64& axis) { Axis = axis / Magnitude(axis); }
  VTKMLIKE_EXEC_CONT const Vec3f_64& GetAxis() const { return Axis; }
  VTKMLIKE_EXEC_CONT void SetRadius(Float64 radius) { Radius = radius; }
  VTKMLIKE_EXEC_CONT Float64 GetRadius() const { return Radius; }

  VTKMLIKE_EXEC_CONT Float64 Value(const Vec3f_64& point) const
  {
    return MagnitudeSquared(FromAxis(point)) - Radius * Radius;
  }
  VTKMLIKE_EXEC_CONT Vec3f_64 Gradient(const Vec3f_64& point) const { return 2.0 * FromAxis(point); }

private:
  VTKMLIKE_EXEC_CONT Vec3f_64 FromAxis(const Vec3f_64& point) const
  {
    return point - Center - Dot(point - Center, Axis) * Axis;
  }

  Vec3f_64 Center{ 0, 0, 0 };
  Vec3f_64 Axis{ 0, 1, 0 };
  Float64 Radius = 0.5;
};

/// The implicit function of what lies behind up to `Most` planes. Its value is the greatest of the planes'
/// values, or minus infinity if there are none. See ImplicitFunctionGeneral.
template <IdComponent Most>
class MultiPlane : public internal::ImplicitFunctionBase<MultiPlane<Most>>
{
public:
  MultiPlane() = default;
  /// Copies the planes. Throws std::length_error if there are more than `Most`.
  template <IdComponent OtherMost>
  MultiPlane(const MultiPlane<OtherMost>& other)
  {
    for (IdComponent index = 0; index < other.GetNumberOfComponents(); ++index)
    {
      AddPlane(other[index].GetOrigin(), other[index].GetNormal());
    }
  }

  /// Adds the plane through `origin` whose outer side is along `normal`. Throws std::length_error if there
  /// are `Most` already.
  void AddPlane(const Vec3f_64& origin, const Vec3f_64& normal)
  {
    if (Count == Most)
    {
      throw std::length_error("A MultiPlane<N> holds at most N planes, and an ImplicitFunctionGeneral 6.");
    }
    Origins[Count] = origin;
    Normals[Count++] = normal;
  }

  /// A copy of itself, since a MultiPlane is read like a Vec of its planes.
  VTKMLIKE_EXEC_CONT MultiPlane GetPlanes() const { return *this; }
  VTKMLIKE_EXEC_CONT IdComponent GetNumberOfComponents() const { return Count; }
  /// The index is not checked.
  VTKMLIKE_EXEC_CONT Plane GetPlane(IdComponent index) const { return { Origins[index], Normals[index] }; }
  VTKMLIKE_EXEC_CONT Plane operator[](IdComponent index) const { return GetPlane(index); }

  VTKMLIKE_EXEC_CONT Float64 Value(const Vec3f_64& point) const { return FindGreatest(point).Value; }
  /// The normal of the first plane that has that value.
  VTKMLIKE_EXEC_CONT Vec3f_64 Gradient(const Vec3f_64& point) const { return FindGreatest(point).Normal; }

private:
  friend class Frustum;

  struct Greatest
  {
    Float64 Value;
    Vec3f_64 Normal;
  };

  VTKMLIKE_EXEC_CONT Greatest FindGreatest(const Vec3f_64& point) const
  {
    Greatest greatest{ NegativeInfinity64(), Vec3f_64(0) };
    VTKMLIKE_UNROLL
    for (IdComponent index = 0; index < Most; ++index)
    {
      const Float64 value = Dot(point - Origins[index], Normals[index]);
      if (index < Count && (index == 0 || value > greatest.Value))
      {
        greatest = { value, Normals[index] };
      }
    }
    return greatest;
  }

  Vec<Vec3f_64, Most> Origins{};
  Vec<Vec3f_64, Most> Normals{};
  IdComponent Count = 0;
};

/// The implicit function of what lies behind six planes, whose normals point outwards. Its value is the
/// greatest of the planes' values. Its arrays of points and normals may be of floats or doubles. See
/// ImplicitFunctionGeneral.
class Frustum : public internal::ImplicitFunctionBase<Frustum>
{
public:
  /// The cube of side 1 around (0, 0, 0), or as SetPlanes or CreateFromPoints make it.
  VTKMLIKE_EXEC_CONT Frustum()
  {
    Sides.Count = 6;
    for (IdComponent side = 0; side < 6; ++side)
    {
      Vec3f_64 normal(0);
      normal[side / 2] = side % 2 == 0 ? -1 : 1;
      SetPlane(side, 0.5 * normal, normal);
    }
  }
  template <typename T>
  VTKMLIKE_EXEC_CONT Frustum(const Vec<T, 3>* points, const Vec<T, 3>* normals)
    : Frustum()
  {
    SetPlanes(points, normals);
  }
  template <typename T>
  VTKMLIKE_EXEC_CONT explicit Frustum(const Vec<T, 3>* corners)
    : Frustum()
  {
    CreateFromPoints(corners);
  }

  /// Sets one plane. `side` is from 0 to 5, and is not checked.
  VTKMLIKE_EXEC_CONT void SetPlane(IdComponent side, const Vec3f_64& point, const Vec3f_64& normal)
  {
    Sides.Origins[side] = point;
    Sides.Normals[side] = normal;
  }

  /// Sets all the planes, from six points and six normals.
  template <typename T>
  VTKMLIKE_EXEC_CONT void SetPlanes(const Vec<T, 3>* points, const Vec<T, 3>* normals)
  {
    for (IdComponent side = 0; side < 6; ++side)
    {
      SetPlane(side, points[side], normals[side]);
    }
  }
  template <typename T>
  VTKMLIKE_EXEC_CONT void GetPlanes(Vec<T, 3>* points, Vec<T, 3>* normals) const
  {
    for (IdComponent side = 0; side < 6; ++side)
    {
      points[side] = Sides.Origins[side];
      normals[side] = Sides.Normals[side];
    }
  }
  VTKMLIKE_EXEC_CONT const MultiPlane<6>& GetPlanes() const { return Sides; }
  VTKMLIKE_EXEC_CONT const Vec3f_64* GetPoints() const { return Sides.Origins.GetPointer(); }
  VTKMLIKE_EXEC_CONT const Vec3f_64* GetNormals() const { return Sides.Normals.GetPointer(); }

  /// Sets the planes from the eight corners of a hexahedron with flat faces, which is not inside out. The
  /// planes are its base, its top, and then the walls on the base's edges. Their normals have length 1.
  template <typename T>
  VTKMLIKE_EXEC_CONT void CreateFromPoints(const Vec<T, 3>* corners)
  {
    SetThrough(0, corners[3], corners[2], corners[0]);
    SetThrough(1, corners[4], corners[5], corners[7]);
    for (IdComponent edge = 0; edge < 4; ++edge)
    {
      SetThrough(2 + edge, corners[edge], corners[(edge + 1) % 4], corners[edge + 4]);
    }
  }

  VTKMLIKE_EXEC_CONT Float64 Value(const Vec3f_64& point) const { return Sides.Value(point); }
  VTKMLIKE_EXEC_CONT Vec3f_64 Gradient(const Vec3f_64& point) const { return Sides.Gradient(point); }

private:
  VTKMLIKE_EXEC_CONT void SetThrough(IdComponent side,
                                     const Vec3f_64& a,
                                     const Vec3f_64& b,
                                     const Vec3f_64& c)
  {
    const Vec3f_64 normal = Cross(b - a, c - a);
    SetPlane(side, a, normal / Magnitude(normal));
  }

  MultiPlane<6> Sides;
};

/// Holds any one implicit function: a Plane, Sphere, Box, Cylinder, Frustum, or MultiPlane of up to six
/// planes.
///
/// An implicit function describes a shape by a value at each point of space, which is negative inside, zero
/// on the surface and positive outside. Each has `Value(point)` and `Gradient(point)`, which work in kernels
/// and on the host. Filters clip, slice and select by them, and a worklet takes one as an `ExecObject`.
class ImplicitFunctionGeneral : public internal::ImplicitFunctionBase<ImplicitFunctionGeneral>
{
public:
  /// The plane z = 0, or a copy of the function that is given.
  VTKMLIKE_EXEC_CONT ImplicitFunctionGeneral()
    : ImplicitFunctionGeneral(Plane())
  {
  }
  VTKMLIKE_EXEC_CONT ImplicitFunctionGeneral(const Plane& plane)
    : Which(Kind::Plane)
    , AsPlane(plane)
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
  VTKMLIKE_EXEC_CONT ImplicitFunctionGeneral(const Cylinder& cylinder)
    : Which(Kind::Cylinder)
    , AsCylinder(cylinder)
  {
  }
  VTKMLIKE_EXEC_CONT ImplicitFunctionGeneral(const Frustum& frustum)
    : Which(Kind::Planes)
    , AsPlanes(frustum.GetPlanes())
  {
  }
  template <IdComponent Most>
  ImplicitFunctionGeneral(const MultiPlane<Most>& planes)
    : Which(Kind::Planes)
    , AsPlanes(planes)
  {
  }

  VTKMLIKE_EXEC_CONT Float64 Value(const Vec3f_64& point) const
  {
    switch (Which)
    {
      case Kind::Plane:
        return AsPlane.Value(point);
      case Kind::Sphere:
        return AsSphere.Value(point);
      case Kind::Box:
        return AsBox.Value(point);
      case Kind::Cylinder:
        return AsCylinder.Value(point);
      default:
        return AsPlanes.Value(point);
    }
  }

  VTKMLIKE_EXEC_CONT Vec3f_64 Gradient(const Vec3f_64& point) const
  {
    switch (Which)
    {
      case Kind::Plane:
        return AsPlane.Gradient(point);
      case Kind::Sphere:
        return AsSphere.Gradient(point);
      case Kind::Box:
        return AsBox.Gradient(point);
      case Kind::Cylinder:
        return AsCylinder.Gradient(point);
      default:
        return AsPlanes.Gradient(point);
    }
  }

  /// The function that it holds, or null if that is of another kind. GetSphere and GetBox are alike.
  const Plane* GetPlane() const { return Which == Kind::Plane ? &AsPlane : nullptr; }
  const Sphere* GetSphere() const { return Which == Kind::Sphere ? &AsSphere : nullptr; }
  const Box* GetBox() const { return Which == Kind::Box ? &AsBox : nullptr; }

private:
  enum class Kind
  {
    Plane,
    Sphere,
    Box,
    Cylinder,
    Planes
  };

  Kind Which;
  union
  {
    Plane AsPlane;
    Sphere AsSphere;
    Box AsBox;
    Cylinder AsCylinder;
    MultiPlane<6> AsPlanes;
  };
};

/// A functor that gives an implicit function's value at a point, as for cont::ArrayHandleTransform.
template <typename Function>
class ImplicitFunctionValueFunctor
{
public:
  ImplicitFunctionValueFunctor() = default;
  VTKMLIKE_EXEC_CONT ImplicitFunctionValueFunctor(const Function& function)
    : Held(function)
  {
  }
  VTKMLIKE_EXEC_CONT Float64 operator()(const Vec3f_64& point) const { return Held.Value(point); }

private:
  Function Held;
};

} // namespace vtkmlike
