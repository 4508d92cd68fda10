#pragma once

namespace vtkmlike::filter::contour
{

/// Which of a mesh's cells a contour or a slice cuts.
enum class ContourDimension
{
  /// Those of the highest dimension that gives anything, in each partition.
  Auto,
  All,
  Polyhedra,
  Polygons,
  Lines
};

} // namespace vtkmlike::filter::contour
