#pragma once

#include <vtkmlike/rendering/Mapper.h>

namespace vtkmlike::rendering
{

/// Draws a sphere at each point, or at each cell's centre.
class MapperPoint : public Mapper
{
public:
  MapperPoint()
    : Mapper({ .Draws = internal::Method::Points, .IsSizedInPixels = false })
  {
  }

  void SetUsePoints() { How.IsAtCells = false; }
  void SetUseCells() { How.IsAtCells = true; }
  bool GetUsePoints() const { return !How.IsAtCells; }
  bool GetUseCells() const { return How.IsAtCells; }

  /// In the data's units. By default it suits their size and number.
  void SetRadius(Float64 radius) { How.Size = radius; }
  /// Whether it follows the field, from 1 - delta times the radius at the low end of the scalar range to
  /// 1 + delta at the high one. By default it does not, and delta is 0.5.
  void UseVariableRadius(bool value) { How.IsSizedByValue = value; }
  void SetRadiusDelta(Float64 delta) { How.Spread = delta; }
};

} // namespace vtkmlike::rendering
