// What filters need in order to run on one block of a larger grid.
#pragma once

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::filter::internal
{

/// A face that a block shares with another.
struct Seam
{
  IdComponent Axis;
  /// The face's index along that axis, in the block.
  Id Layer;
  /// A thin part of the larger grid. It has the neighbours of every point on or next to the face.
  cont::DataSet Slab;
  /// The slab's first point, in the block's indices.
  Id3 Start;
};

/// While it lasts, the normals of this thread's contours are those of the larger grid.
class VTKMLIKE_EXPORT ScopedSeams
{
public:
  explicit ScopedSeams(const std::vector<Seam>& seams);
  ScopedSeams(const ScopedSeams&) = delete;
  ScopedSeams& operator=(const ScopedSeams&) = delete;
  ~ScopedSeams();
};

} // namespace vtkmlike::filter::internal
