#pragma once

#include <vtkmlike/cont/ForeignArray.h>

namespace vtkmlike::cont::internal
{

/// The bytes that strided values occupy, from the lowest: runs of `Width` bytes, repeated by nested loops.
struct ByteRuns
{
  struct Loop
  {
    Id Count = 1;
    Id Step = 0;
  };

  Id Width = 0;
  /// From the innermost out.
  Loop Loops[4];

  bool HasGaps() const { return Loops[0].Count > 1; }
};

/// What follows from a ForeignArray's extents and strides. Offsets and strides count numbers; only Runs
/// counts bytes.
struct ForeignLayout
{
  /// Throws ErrorBadValue if no memory could fit the description.
  explicit ForeignLayout(const ForeignArray& memory);

  Id Count = 0;
  /// How far the value at (0, 0, 0) is from the lowest number.
  Id Offset = 0;
  /// How far the end of the highest number is from the lowest.
  Id Span = 0;
  /// The strides. An axis of one value, where any stride would do, gets the one that continues the axis
  /// before it.
  Id3 Strides{};
  Id ComponentStride = 1;
  /// Whether the values, with i fastest, are all `Step` apart.
  bool IsLine = true;
  Id Step = 0;
  /// Whether the values lie side by side in order, as those of an ordinary array do.
  bool IsFlat = true;
  /// Whether the axes fail to nest, so that two values may share a number.
  bool MayOverlap = false;
  ByteRuns Runs;
};

} // namespace vtkmlike::cont::internal
