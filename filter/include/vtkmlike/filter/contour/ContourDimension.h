#pragma once

namespace vtkmlike::filter::contour
{

/// Which of a mesh's cells a contour or a slice cuts.
enum class ContourDimension
{
  /// Those of the highest dimension that gives anything, in each partition.
  Auto,
  /// Solids, flat cells and lines.
  All,
  /// Only the solids, which give triangles.
  Polyhedra,
  /// Only the flat cells, which give lines.
  Polygons,
  /// Only the lines, which give vertices.
  Lines
};

} // namespace vtkmlike::filter::contour
