#pragma once

#include <vtkmlike/CellShape.h>
#include <vtkmlike/internal/CellShapeTable.h>

namespace vtkmlike
{

/// A shape's dimension as a type, to overload on. See CellTraits.
template <IdComponent Dimensions>
struct CellTopologicalDimensionsTag
{
};
/// The `IsSizeFixed` of CellTraits for a shape that always has the same number of points.
struct CellTraitsTagSizeFixed
{
};
/// The `IsSizeFixed` of CellTraits for polylines and polygons.
struct CellTraitsTagSizeVariable
{
};

/// The dimension and the number of points of the shape that a CellShapeTag names.
template <typename Tag>
struct CellTraits
{
private:
  static constexpr bool IsEmpty = Tag::Id == CELL_SHAPE_EMPTY;
  static constexpr bool IsVariable = Tag::Id == CELL_SHAPE_POLY_LINE || Tag::Id == CELL_SHAPE_POLYGON;

public:
  /// 0 for a vertex or the empty cell, 1 for lines, 2 for flat cells and 3 for solids.
  static constexpr IdComponent TOPOLOGICAL_DIMENSIONS = IsEmpty ? 0 : internal::DimensionOf(Tag::Id);
  using TopologicalDimensionsTag = CellTopologicalDimensionsTag<TOPOLOGICAL_DIMENSIONS>;

  using IsSizeFixed = std::conditional_t<IsVariable, CellTraitsTagSizeVariable, CellTraitsTagSizeFixed>;
  /// The number of points, or 0 if it is not fixed.
  static constexpr IdComponent NUM_POINTS = IsEmpty || IsVariable ? 0 : internal::PointsOf(Tag::Id);
};

} // namespace vtkmlike
