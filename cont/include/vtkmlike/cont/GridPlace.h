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
  /// The index of the grid's first point.
  Id3 Start{ 0, 0, 0 };
  /// How many points the grid has along each axis. Axes with one point count here, though the cell set leaves
  /// them out.
  Id3 Points{ 0, 0, 0 };
  /// The index of the whole grid's first point; by default Start.
  Id3 WholeStart = Start;
  /// How many points the whole grid has along each axis; by default Points.
  Id3 WholePoints = Points;
  /// For an image: the map from the whole's indices to space, as its file gave it.
  std::optional<ImagePlacement> Image{};
  /// For a medical scan, the directions of its axes in the body, such as "left-posterior-superior". It is
  /// empty if they are not known.
  std::string AnatomicalSpace{};
};

} // namespace vtkmlike::cont
