#pragma once

#include <vtkmlike/rendering/Mapper.h>

namespace vtkmlike::rendering
{

/// Draws each line, and each edge of another cell, as a cylinder with round ends.
class MapperCylinder : public Mapper
{
public:
  MapperCylinder()
    : Mapper({ .Draws = internal::Method::Edges, .IsSizedInPixels = false, .ShowsInnerEdges = true })
  {
  }

  /// As for MapperPoint.
  void SetRadius(Float64 radius) { How.Size = radius; }
  void UseVariableRadius(bool value) { How.IsSizedByValue = value; }
  void SetRadiusDelta(Float64 delta) { How.Spread = delta; }
};

} // namespace vtkmlike::rendering
