// The triangles round each point, in a form that a collapse can change.
#pragma once

#include "Reshaping.h"

namespace vtkmlike::filter::internal
{

/// In the place of a point or a corner that there is not.
inline constexpr Int32 Absent = -1;

/// A *corner* is one use of a point by a triangle. Those of triangle t are 3t to 3t + 2.
struct RingCorner
{
  /// Another corner at the same point.
  Int32 Next;
  /// The triangle's points after and before this one.
  Int32 Ahead;
  Int32 Behind;
};

/// A point's *ring* is its corners, as a linked list. It costs one atomic a corner, and two rings are joined
/// without moving any others. Its order depends on the threads' timing, so results must not.
struct Rings
{
  ArrayHandle<Int32> Firsts;
  ArrayHandle<RingCorner> Corners;
};

/// For triangles from ListToReshape. A triangle that repeats a point is in no ring,
/// and has no point ahead of its corners.
Rings LinkRings(const cont::CellSet& cells);

} // namespace vtkmlike::filter::internal
