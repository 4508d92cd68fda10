// What one collapse of an edge sees, and the rules that it must meet.
#pragma once

#include "Rings.h"

namespace vtkmlike::filter::internal
{

/// A point's triangles and neighbours, in an order that does not depend on that of its ring.
struct Star
{
  static constexpr int MostCorners = 48;
  static constexpr int MostNeighbors = 32;

  int Corners = 0;
  int Neighbors = 0;
  Int32 Corner[MostCorners];
  Int32 Neighbor[MostNeighbors];
  /// A bit for each neighbour whose edge is a border.
  UInt32 Borders = 0;
  /// If not, it has too many of either, and the rest means nothing.
  bool Fits = true;

  VTKMLIKE_INLINE Star(Int32 first, const auto& corners, const auto& regions)
  {
    for (Int32 at = first; at != Absent && Fits;)
    {
      const RingCorner corner = corners.Get(at);
      Fits = corner.Ahead == Absent || Corners < MostCorners;
      if (corner.Ahead != Absent && Fits)
      {
        int place = Corners++;
        for (; place > 0 && Corner[place - 1] < at; --place)
        {
          Corner[place] = Corner[place - 1];
        }
        Corner[place] = at;
      }
      at = corner.Next;
    }

    Int32 firstUse[MostNeighbors];
    UInt32 twice = 0;
    for (int use = 0; use < 2 * Corners && Fits; ++use)
    {
      // All the points ahead come first. Those behind are then mostly found, so the branch is foreseen.
      const Int32 at = Corner[use < Corners ? use : use - Corners];
      const Int32 other = use < Corners ? corners.Get(at).Ahead : corners.Get(at).Behind;
      if (const int place = Find(other); place != Absent)
      {
        const bool differs =
          regions.GetNumberOfValues() > 0 && regions.Get(at / 3) != regions.Get(firstUse[place] / 3);
        Borders = differs || (twice >> place & 1) != 0 ? Borders | 1U << place : Borders & ~(1U << place);
        twice |= 1U << place;
      }
      else if (Neighbors < MostNeighbors)
      {
        Borders |= 1U << Neighbors;
        firstUse[Neighbors] = at;
        Neighbor[Neighbors++] = other;
      }
      else
      {
        Fits = false;
      }
    }
  }

  /// The point's place among the neighbours, or Absent.
  VTKMLIKE_INLINE int Find(Int32 point) const
  {
    int found = Absent;
    for (int place = 0; place < Neighbors; ++place)
    {
      found = Neighbor[place] == point ? place : found;
    }
    return found;
  }

  /// Whether the edge to a neighbour is a border.
  VTKMLIKE_INLINE bool IsBorder(Int32 point) const
  {
    return Borders != 0 && (Borders >> Find(point) & 1) != 0;
  }
};

/// Whether the surface and its borders keep their topology if the centres of two stars merge: the link
/// condition of Dey, Edelsbrunner, Guha and Nekhayev. If so, the number of triangles that go, and otherwise
/// 0.
VTKMLIKE_INLINE int CountVanishing(const Star& own, const Star& other, Int32 partner, const auto& corners)
{
  // The third points of the edge's triangles must differ, and be the only neighbours that the two share.
  int vanishing = 0;
  UInt32 thirds = 0;
  for (int i = 0; i < own.Corners; ++i)
  {
    const RingCorner corner = corners.Get(own.Corner[i]);
    if (corner.Ahead == partner || corner.Behind == partner)
    {
      const Int32 third = corner.Ahead ^ corner.Behind ^ partner;
      if (own.IsBorder(third) && other.IsBorder(third))
      {
        return 0;
      }
      thirds |= 1U << own.Find(third);
      ++vanishing;
    }
  }
  int shared = 0;
  for (int i = 0; i < own.Neighbors; ++i)
  {
    shared += other.Find(own.Neighbor[i]) != Absent ? 1 : 0;
  }
  if (shared != vanishing || CountSetBits(thirds) != vanishing ||
      own.Neighbors + other.Neighbors - shared - 2 > Star::MostNeighbors ||
      own.Corners + other.Corners - 2 * vanishing > Star::MostCorners)
  {
    return 0;
  }

  // Nor may two triangles become one, as they would in a tetrahedron.
  for (int i = 0; i < own.Corners; ++i)
  {
    const RingCorner a = corners.Get(own.Corner[i]);
    const bool mayMatch = other.Find(a.Ahead) != Absent && other.Find(a.Behind) != Absent;
    for (int j = 0; mayMatch && j < other.Corners; ++j)
    {
      const RingCorner b = corners.Get(other.Corner[j]);
      if ((a.Ahead == b.Ahead && a.Behind == b.Behind) || (a.Ahead == b.Behind && a.Behind == b.Ahead))
      {
        return 0;
      }
    }
  }
  return vanishing;
}

/// Whether the triangle of `from`, `a` and `b` stays sound when that corner moves to `to`: it does not tip
/// far, nor turn away from the `facing` of the triangles round it, nor become a sliver.
VTKMLIKE_INLINE bool StaysSound(
  const Vec3f_64& from, const Vec3f_64& to, const Vec3f_64& a, const Vec3f_64& b, const Vec3f_64& facing)
{
  const Vec3f_64 before = Cross(a - from, b - from);
  const Vec3f_64 after = Cross(a - to, b - to);
  // Twice the area over the sum of the squared sides, squared. It is 1/12 for equal sides.
  const auto findShape = [&](const Vec3f_64& corner, const Vec3f_64& normal)
  {
    const Float64 sides =
      MagnitudeSquared(a - corner) + MagnitudeSquared(b - corner) + MagnitudeSquared(b - a);
    return sides > 0 ? MagnitudeSquared(normal) / (sides * sides) : 0;
  };
  constexpr Float64 collapsed = 1e-13;
  constexpr Float64 sliver = 1e-4;
  const Float64 oldShape = findShape(from, before);
  const Float64 newShape = findShape(to, after);
  if (oldShape <= collapsed)
  {
    return newShape <= collapsed || Dot(after, facing) > 0;
  }
  const Float64 agreement = Dot(before, after);
  return newShape > Clamp(oldShape / 16, collapsed, sliver) && agreement > 0 &&
    16 * agreement * agreement > MagnitudeSquared(before) * MagnitudeSquared(after) &&
    (Dot(after, facing) > 0 || Dot(before, facing) <= 0);
}

} // namespace vtkmlike::filter::internal
