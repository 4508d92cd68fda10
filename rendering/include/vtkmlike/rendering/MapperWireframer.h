#pragma once

#include <vtkmlike/rendering/Mapper.h>

namespace vtkmlike::rendering
{

/// Draws the cells' edges as unlit lines.
class MapperWireframer : public Mapper
{
public:
  MapperWireframer()
    : Mapper({ .Draws = internal::Method::Edges, .IsLit = false, .LineWidth = 1.5 })
  {
  }

  /// Whether solids show their inner edges too. By default they do not.
  void SetShowInternalZones(bool value) { How.ShowsInnerEdges = value; }
  bool GetShowInternalZones() const { return How.ShowsInnerEdges; }
  /// The width of the lines, in pixels. By default, 1.5.
  void SetLineWidth(Float64 pixels) { How.LineWidth = pixels; }
};

} // namespace vtkmlike::rendering
