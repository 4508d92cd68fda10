#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike::mpi
{

/// A box of a grid's points, in the indices of the whole grid. An axis that the grid lacks has the extent 1.
struct Block
{
  /// Its first point.
  Id3 Start{ 0, 0, 0 };
  /// Its number of points along each axis.
  Id3 Extents{ 0, 0, 0 };

  /// Whether it has no points. Empty blocks compare equal only if their numbers do.
  bool IsEmpty() const { return Extents[0] <= 0 || Extents[1] <= 0 || Extents[2] <= 0; }
  bool operator==(const Block&) const = default;
};

} // namespace vtkmlike::mpi
