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
    : Mapper({ .Draws = internal::Method::Surface })
  {
  }

  /// Without shading, the colours are exactly the table's. A camera in two dimensions never shades faces.
  void SetShadingOn(bool value) { How.IsLit = value; }
  /// Of lines and dots, in pixels. By default 2.
  void SetLineWidth(Float64 pixels) { How.LineWidth = pixels; }
};

} // namespace vtkmlike::rendering
