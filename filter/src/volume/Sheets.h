// Where voxels touch only along an edge or at a corner, the faces at a site fall into several *sheets*. Each
// gets a point of its own, so that the surface is not pinched there.
//
// Twelve faces touch a site. Number 4a + u + 2v lies across axis a, on the low (0) or high (1) side u along
// the next axis, and v along the third. A set of faces has a bit for each. Six edges leave a site, and number
// 2a + s runs down (0) or up (1) axis a.
#pragma once

#include "VoxelLabels.h"

namespace vtkmlike::filter::internal
{

VTKMLIKE_INLINE constexpr IdComponent NextAxis(IdComponent axis)
{
  return axis == 2 ? 0 : axis + 1;
}

VTKMLIKE_INLINE Id3 UnitStep(IdComponent axis)
{
  return { axis == 0, axis == 1, axis == 2 };
}

/// The four faces round an edge.
VTKMLIKE_INLINE constexpr UInt32 FacesAlong(IdComponent edge)
{
  const IdComponent next = NextAxis(edge / 2);
  return 0b0011U << (2 * (edge % 2) + 4 * next) | 0b0101U << (edge % 2 + 4 * NextAxis(next));
}

/// The number that one of those has at the edge's other end.
VTKMLIKE_INLINE IdComponent SeenFromOtherEnd(IdComponent edge, IdComponent face)
{
  return face ^ (face / 4 == NextAxis(edge / 2) ? 2 : 1);
}

/// Given which of 32 sites have each face: those that may have several sheets. They have an edge with four
/// faces, or else two opposite voxels that each have all their three.
VTKMLIKE_INLINE UInt32 FindPinched(const Vec<UInt32, 12>& has)
{
  UInt32 pinched = 0;
  VTKMLIKE_UNROLL
  for (IdComponent edge = 0; edge < 6; ++edge)
  {
    const IdComponent b = 4 * NextAxis(edge / 2) + 2 * (edge % 2);
    const IdComponent c = 4 * NextAxis(NextAxis(edge / 2)) + edge % 2;
    pinched |= has[b] & has[b + 1] & has[c] & has[c + 2];
  }
  const auto isWalled = [&](IdComponent x, IdComponent y, IdComponent z)
  { return has[y + 2 * z] & has[4 + z + 2 * x] & has[8 + x + 2 * y]; };
  VTKMLIKE_UNROLL
  for (IdComponent corner = 0; corner < 4; ++corner)
  {
    pinched |= isWalled(corner % 2, corner / 2, 0) & isWalled(1 - corner % 2, 1 - corner / 2, 1);
  }
  return pinched;
}

/// The set of faces of one of those 32 sites.
VTKMLIKE_INLINE UInt32 GetFacesAt(const Vec<UInt32, 12>& has, UInt32 bit)
{
  UInt32 faces = 0;
  VTKMLIKE_UNROLL
  for (IdComponent face = 0; face < 12; ++face)
  {
    faces |= (has[face] >> bit & 1) << face;
  }
  return faces;
}

/// For an edge with four faces: two of them that go together, apart from the other two; or all four if four
/// labels meet there. Both ends of the edge give the same answer.
VTKMLIKE_INLINE UInt32 PairFaces(const VoxelLabels& labels, const Id3& site, IdComponent edge)
{
  const IdComponent b = NextAxis(edge / 2);
  const IdComponent c = NextAxis(b);
  const IdComponent side = edge % 2;
  // Voxel p + 2q of the ring round the edge, or of a ring before or after it.
  const auto at = [&](IdComponent voxel, IdComponent ring)
  {
    return labels.Get(site - 1 + UnitStep(edge / 2) * Id{ side + ring } + UnitStep(b) * Id{ voxel % 2 } +
                      UnitStep(c) * Id{ voxel / 2 });
  };
  const UInt64 first = at(0, 0);
  const UInt64 second = at(1, 0);
  const bool isFirstTwice = first == at(3, 0);
  const bool isSecondTwice = second == at(2, 0);
  if (!isFirstTwice && !isSecondTwice)
  {
    return FacesAlong(edge);
  }
  // This voxel and the opposite one are parted, and the other two are joined.
  IdComponent parted = isFirstTwice ? 1 : 0;
  if (isFirstTwice && isSecondTwice)
  {
    parted = labels.Precedes(first, second) ? 0 : 1;
    // If they are connected round both ends, parting them would give two edges between the same two points.
    const UInt64 label = parted == 0 ? first : second;
    bool areConnected = true;
    for (IdComponent ring = -1; ring <= 1 && areConnected; ring += 2)
    {
      UInt32 same = 0;
      for (IdComponent voxel = 0; voxel < 4; ++voxel)
      {
        same |= UInt32{ at(voxel ^ parted, ring) == label } << voxel;
      }
      areConnected = (same & 0b1001) == 0b1001 && same != 0b1001;
    }
    parted ^= areConnected ? 1 : 0;
  }
  return 1U << (4 * b + 2 * side) | 1U << (4 * c + side + 2 * parted);
}

/// From one to four sets of faces.
struct Sheets
{
  UInt64 Packed = 0;
  UInt32 Count = 0;

  VTKMLIKE_INLINE UInt32 Get(UInt32 sheet) const { return static_cast<UInt32>(Packed >> 12 * sheet) & 0xFFF; }
};

/// Few sites need this, so a kernel does not hold a copy of it.
VTKMLIKE_EXEC __attribute__((noinline)) inline Sheets FindSheets(const VoxelLabels& labels,
                                                                 Id3 site,
                                                                 UInt32 faces)
{
  UInt32 pairs[6];
  for (IdComponent edge = 0; edge < 6; ++edge)
  {
    const UInt32 along = faces & FacesAlong(edge);
    pairs[edge] = along == FacesAlong(edge) ? PairFaces(labels, site, edge) : along;
  }
  Sheets sheets;
  for (UInt32 left = faces; left != 0; ++sheets.Count)
  {
    UInt32 sheet = left & (0U - left);
    for (UInt32 before = 0; before != sheet;)
    {
      before = sheet;
      VTKMLIKE_UNROLL
      for (IdComponent edge = 0; edge < 6; ++edge)
      {
        const UInt32 others = faces & FacesAlong(edge) & ~pairs[edge];
        sheet |= ((sheet & pairs[edge]) != 0 ? pairs[edge] : 0) | ((sheet & others) != 0 ? others : 0);
      }
    }
    sheets.Packed |= UInt64{ sheet } << 12 * sheets.Count;
    left &= ~sheet;
  }
  return sheets;
}

} // namespace vtkmlike::filter::internal
