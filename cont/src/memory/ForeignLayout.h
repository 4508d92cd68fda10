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

/// What follows from a ForeignArray's extents and strides. All but Runs counts numbers.
struct ForeignLayout
{
  /// Throws ErrorBadValue if no memory could fit the description.
  explicit ForeignLayout(const ForeignArray& memory);

  Id Count = 0;
  /// From the lowest number to the first value, and to the end of the highest.
  Id Offset = 0;
  Id Span = 0;
  /// Along an axis of one value any stride would do, and these have the one that continues the axis before.
  Id3 Strides{};
  Id ComponentStride = 1;
  /// Whether the values, with i fastest, are all `Step` apart.
  bool IsLine = true;
  Id Step = 0;
  /// Whether they are those of an ordinary array.
  bool IsFlat = true;
  /// Whether the axes fail to nest, so that two values may share a number.
  bool MayOverlap = false;
  ByteRuns Runs;
};

} // namespace vtkmlike::cont::internal
