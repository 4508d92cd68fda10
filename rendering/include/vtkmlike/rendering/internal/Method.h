#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/rendering/GlyphType.h>

#include <optional>

namespace vtkmlike::rendering::internal
{

/// How a data set becomes things to draw: the settings of every kind of mapper.
struct Method
{
  enum Kind
  {
    Surface,
    Edges,
    Points,
    Glyphs,
    Volume
  };

  Kind Draws = Surface;
  bool IsLit = true;
  /// Whether normals are worked out for triangles that have none.
  bool IsSmooth = true;

  /// The width in pixels of lines and dots that have no size in the data's units.
  Float64 LineWidth = 2;
  bool IsSizedInPixels = true;
  /// A radius, or a glyph's size. Without it, one that suits the data.
  std::optional<Float64> Size{};
  /// From the lowest value to the highest, the size runs from 1 - Spread to 1 + Spread times that.
  bool IsSizedByValue = false;
  Float64 Spread = 0.5;

  bool ShowsInnerEdges = false;
  /// For edges: whether those of lines and vertices are left out.
  bool SkipsLines = false;
  bool IsAtCells = false;
  Id Stride = 1;
  GlyphType Glyph = GlyphType::Sphere;

  std::optional<Float64> SampleDistance{};
  std::optional<Float64> OpacityDistance{};
};

} // namespace vtkmlike::rendering::internal
