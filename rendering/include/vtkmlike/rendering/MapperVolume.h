#pragma once

#include <vtkmlike/rendering/Mapper.h>

namespace vtkmlike::rendering
{

/// Draws solid cells as a glowing fog, in front of and round what the canvas already holds. Uniform, turned
/// and rectilinear grids are read as they are, and other meshes are resampled first.
class MapperVolume : public Mapper
{
public:
  MapperVolume()
    : Mapper({ .Draws = internal::Method::Volume, .IsLit = false })
  {
  }

  /// The step along a ray, in the data's units. By default it is the width of a cell, or less in a small
  /// grid. It changes the detail, and not the opacity.
  void SetSampleDistance(Float64 distance) { How.SampleDistance = distance; }
  /// The thickness of the layer that has the colour table's opacity. By default 1/200 of the diagonal.
  void SetOpacityDistance(Float64 distance) { How.OpacityDistance = distance; }
  /// Whether the volume is lit as if the field's gradient were a normal. By default it is not.
  void SetShadingOn(bool value) { How.IsLit = value; }
};

} // namespace vtkmlike::rendering
