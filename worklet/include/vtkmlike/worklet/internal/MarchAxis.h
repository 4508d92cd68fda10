// How the tiles of MarchKernel.h, which defines the words used here, cover the box of a pass.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike::worklet::internal
{

/// The tiles along one axis. A face of the grid must not run through a thread's patch, so the last tile may
/// be aligned with the high face while the others are aligned with the low one.
struct VTKMLIKE_EXPORT MarchAxis
{
  /// A tile's results would start at `Corner` if it were whole. It stores those from `First` to `End`.
  struct Span
  {
    int Corner;
    int First;
    int End;
  };

  /// The grid's extent.
  int Whole;
  bool IsPeriodic;
  /// All the tiles that are aligned with the low face, as one span.
  Span Low;
  int LowTiles;
  /// The tile that is aligned with the high face. It is empty if there is none.
  Span High;

  /// Covers the points from `first` to `end` with tiles that each store `size` points. A patch has `patch`
  /// points, which is a power of two. Returns false if the grid is too short for a pass of `steps` steps.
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
