// Where a grid lies: among indices, and in space.
#pragma once

#include <vtkmlike/ImagePlacement.h>
#include <vtkmlike/Math.h>

namespace vtkmlike::io::internal
{

/// A box of grid points.
struct Extent
{
  Id3 First{ 0, 0, 0 };
  Id3 Size{ 0, 0, 0 };

  bool operator==(const Extent&) const = default;
};

/// The indices that both boxes have. The box is all 0 if there are none.
inline Extent Overlap(const Extent& a, const Extent& b)
{
  const Id3 first = Max(a.First, b.First);
  const Id3 size = Max(Min(a.First + a.Size, b.First + b.Size) - first, Id3(0));
  return ReduceProduct(size) > 0 ? Extent{ first, size } : Extent{};
}

/// The cells between a box's points, in a grid of `whole` points. Along an axis where that is flat, its one
/// layer counts as cells.
inline Extent CellsIn(const Extent& box, const Id3& whole)
{
  return { box.First, Max(box.Size - Min(whole - Id3(1), Id3(1)), Id3(0)) };
}

/// Where an index comes among those of a box.
inline Id IndexIn(const Extent& box, const Id3& index)
{
  const Id3 at = index - box.First;
  return at[0] + box.Size[0] * (at[1] + box.Size[1] * at[2]);
}

using Placement = ImagePlacement;

} // namespace vtkmlike::io::internal
