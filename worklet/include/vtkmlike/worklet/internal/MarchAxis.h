// How a GPU's tiles cover a pass's box.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike::worklet::internal
{

/// The tiles along one axis. A face of the grid must not run through a thread's patch, so the last tile may
/// be set against the high face and the others against the low one.
struct VTKMLIKE_EXPORT MarchAxis
{
  /// The points that a tile could keep start at `Corner`, and it keeps those from `First` to `End`.
  struct Span
  {
    int Corner;
    int First;
    int End;
  };

  int Whole;
  bool IsPeriodic;
  /// All the tiles that are set against the low face, as one.
  Span Low;
  int LowTiles;
  /// It is empty if there is no such tile.
  Span High;

  /// For tiles that keep `size` points, of patches of `patch` points, which is a power of two. Returns false
  /// if the grid is too short for that.
  bool Cover(Id first, Id end, int size, int patch, int steps);

  int CountTiles() const { return LowTiles + (High.First < High.End ? 1 : 0); }

  /// A tile past the last is empty.
  VTKMLIKE_INLINE Span GetSpan(int tile, int size) const
  {
    const int corner = Low.Corner + tile * size;
    return tile == LowTiles ? High : Span{ corner, Max(corner, Low.First), Min(corner + size, Low.End) };
  }
};

/// How many planes each block should march over, if `tiles` cover a plane, the GPU runs `resident` blocks at
/// once, and each takes `overlap` planes to get going.
VTKMLIKE_EXPORT int ChooseDepth(Id tiles, Id resident, Id planes, Id overlap);

} // namespace vtkmlike::worklet::internal
