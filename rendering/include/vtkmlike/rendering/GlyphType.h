#pragma once

namespace vtkmlike::rendering
{

/// What a glyph mapper draws at each point.
enum class GlyphType
{
  Arrow,
  /// Three rods that cross.
  Axes,
  Cube,
  /// A square that faces the camera.
  Quad,
  Sphere
};

} // namespace vtkmlike::rendering
