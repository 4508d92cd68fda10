#pragma once

#include <vtkmlike/ImagePlacement.h>

#include <optional>
#include <string>

namespace vtkmlike::cont
{

/// Where a structured grid lies in the whole grid that it is a part of. It moves no point: the coordinates
/// alone do that. Files record it, as VTK's extents.
struct GridPlace
{
  /// The index of the grid's first point, and how many points it has along each axis. Axes with one point
  /// count here, though the cell set leaves them out.
  Id3 Start{ 0, 0, 0 };
  Id3 Points{ 0, 0, 0 };
  /// The same for the whole.
  Id3 WholeStart = Start;
  Id3 WholePoints = Points;
  /// For an image: the map from the whole's indices to space, as its file gave it.
  std::optional<ImagePlacement> Image{};
  /// For a scan, such as "left-posterior-superior"; empty if it is not known.
  std::string AnatomicalSpace{};
};

} // namespace vtkmlike::cont
