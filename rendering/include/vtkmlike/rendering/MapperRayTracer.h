#pragma once

#include <vtkmlike/rendering/Mapper.h>

namespace vtkmlike::rendering
{

/// Draws the outer faces of solids, flat cells, lines as thin tubes, and vertices as dots. It has VTK-m's
/// name, but rasterises, which needs no tree to be built for a new mesh.
class MapperRayTracer : public Mapper
{
public:
  MapperRayTracer()
    : Mapper({ .Draws = internal::Method::Surface, .IsSmooth = false })
  {
  }

  /// Whether surfaces are lit, as they are by default. Otherwise the colours are exactly the table's. A
  /// camera in two dimensions never shades faces.
  void SetShadingOn(bool value) { How.IsLit = value; }
  /// Whether a surface without normals is shaded smoothly but for its sharp edges, which takes longer. By
  /// default each triangle is flat, as in VTK-m.
  void SetSmoothShadingOn(bool value) { How.IsSmooth = value; }
  /// The width of lines and dots, in pixels. By default, 2.
  void SetLineWidth(Float64 pixels) { How.LineWidth = pixels; }
};

} // namespace vtkmlike::rendering
