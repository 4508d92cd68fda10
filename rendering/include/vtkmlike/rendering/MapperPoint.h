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

  /// Draws at the points, as by default.
  void SetUsePoints() { How.IsAtCells = false; }
  /// Draws at the cells' centres.
  void SetUseCells() { How.IsAtCells = true; }
  bool GetUsePoints() const { return !How.IsAtCells; }
  bool GetUseCells() const { return How.IsAtCells; }

  /// The radius, in the data's units. By default it suits the data's size and number of points.
  void SetRadius(Float64 radius) { How.Size = radius; }
  /// Whether the radius follows the field, from 1 - delta times the radius at the low end of the scalar range
  /// to 1 + delta at the high one. By default it does not.
  void UseVariableRadius(bool value) { How.IsSizedByValue = value; }
  /// The delta of UseVariableRadius. By default, 0.5.
  void SetRadiusDelta(Float64 delta) { How.Spread = delta; }
};

} // namespace vtkmlike::rendering
