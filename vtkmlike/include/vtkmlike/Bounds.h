#pragma once

#include <vtkmlike/Range.h>

namespace vtkmlike
{

/// A closed, axis-aligned box. It starts empty and grows to include points.
struct Bounds
{
  Range X;
  Range Y;
  Range Z;

  Bounds() = default;

  /// From each axis' range, or from its two ends. Ends in the wrong order make it empty.
  VTKMLIKE_EXEC_CONT constexpr Bounds(const Range& x, const Range& y, const Range& z)
    : X(x)
    , Y(y)
    , Z(z)
  {
  }

  VTKMLIKE_EXEC_CONT constexpr Bounds(internal::Scalar auto minX,
                                      internal::Scalar auto maxX,
                                      internal::Scalar auto minY,
                                      internal::Scalar auto maxY,
                                      internal::Scalar auto minZ,
                                      internal::Scalar auto maxZ)
    : Bounds({ minX, maxX }, { minY, maxY }, { minZ, maxZ })
  {
  }

  /// From six numbers: min x, max x, min y, max y, min z, max z.
  template <internal::Scalar T>
  VTKMLIKE_EXEC_CONT constexpr explicit Bounds(const T* limits)
    : Bounds(limits[0], limits[1], limits[2], limits[3], limits[4], limits[5])
  {
  }

  /// From two opposite corners, which are not put in order.
  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr Bounds(const Vec<T, 3>& minCorner, const Vec<T, 3>& maxCorner)
    : Bounds(minCorner[0], maxCorner[0], minCorner[1], maxCorner[1], minCorner[2], maxCorner[2])
  {
  }

  /// Whether it holds at least one point.
  VTKMLIKE_EXEC_CONT constexpr bool IsNonEmpty() const
  {
    return X.IsNonEmpty() && Y.IsNonEmpty() && Z.IsNonEmpty();
  }

  /// Whether the point is inside the box or on a face.
  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr bool Contains(const Vec<T, 3>& point) const
  {
    return X.Contains(point[0]) && Y.Contains(point[1]) && Z.Contains(point[2]);
  }

  /// The volume, which is zero if the box is empty.
  VTKMLIKE_EXEC_CONT constexpr Float64 Volume() const { return Area() * Z.Length(); }

  /// The area seen along z. Zero when empty.
  VTKMLIKE_EXEC_CONT constexpr Float64 Area() const { return IsNonEmpty() ? X.Length() * Y.Length() : 0; }

  /// The centre, which is NaN along an axis that is empty.
  VTKMLIKE_EXEC_CONT constexpr Vec3f_64 Center() const { return { X.Center(), Y.Center(), Z.Center() }; }
  /// Each axis's Min. Those of a new box are infinite.
  VTKMLIKE_EXEC_CONT constexpr Vec3f_64 MinCorner() const { return { X.Min, Y.Min, Z.Min }; }
  /// Each axis's Max.
  VTKMLIKE_EXEC_CONT constexpr Vec3f_64 MaxCorner() const { return { X.Max, Y.Max, Z.Max }; }

  /// Grows just enough to hold the point or the box.
  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr void Include(const Vec<T, 3>& point)
  {
    Include(Bounds(point, point));
  }

  VTKMLIKE_EXEC_CONT constexpr void Include(const Bounds& other) { *this = Union(other); }

  /// The smallest box that holds both.
  VTKMLIKE_EXEC_CONT constexpr Bounds Union(const Bounds& other) const
  {
    return { X + other.X, Y + other.Y, Z + other.Z };
  }

  /// The points that both hold.
  VTKMLIKE_EXEC_CONT constexpr Bounds Intersection(const Bounds& other) const
  {
    return { X.Intersection(other.X), Y.Intersection(other.Y), Z.Intersection(other.Z) };
  }

  /// The union.
  VTKMLIKE_EXEC_CONT constexpr Bounds operator+(const Bounds& other) const { return Union(other); }

  /// Compares the ends, so two empty boxes may differ.
  VTKMLIKE_EXEC_CONT constexpr bool operator==(const Bounds& other) const
  {
    return X == other.X && Y == other.Y && Z == other.Z;
  }
};

/// Lets a Bounds be used as a Vec of its three ranges.
template <>
struct VecTraits<Bounds> : internal::FixedVecTraits<VecTraits<Bounds>, Bounds, Range, 3>
{
  VTKMLIKE_EXEC_CONT static constexpr auto& GetComponent(auto&& bounds, IdComponent i)
  {
    return i == 0 ? bounds.X : (i == 1 ? bounds.Y : bounds.Z);
  }
};

/// Prints "{ X:[min..max], Y:[min..max], Z:[min..max] }".
template <typename Char, typename Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, const Bounds& bounds)
{
  return stream << "{ X:" << bounds.X << ", Y:" << bounds.Y << ", Z:" << bounds.Z << " }";
}

} // namespace vtkmlike
