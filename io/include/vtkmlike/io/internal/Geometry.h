// Where a grid lies: among indices, and in space.
#pragma once

#include <vtkmlike/ImagePlacement.h>

namespace vtkmlike::io::internal
{

/// A box of grid points.
struct Extent
{
  Id3 First{ 0, 0, 0 };
  Id3 Size{ 0, 0, 0 };

  bool operator==(const Extent&) const = default;
};

using Placement = ImagePlacement;

} // namespace vtkmlike::io::internal
