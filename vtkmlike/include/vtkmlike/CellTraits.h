#pragma once

#include <vtkmlike/CellShape.h>
#include <vtkmlike/internal/CellShapeTable.h>

namespace vtkmlike
{

/// What TopologicalDimensionsTag and IsSizeFixed can be.
template <IdComponent Dimensions>
struct CellTopologicalDimensionsTag
{
};
struct CellTraitsTagSizeFixed
{
};
struct CellTraitsTagSizeVariable
{
};

/// What is known of the shape that a CellShapeTag names.
template <typename Tag>
struct CellTraits
{
private:
  static constexpr bool IsEmpty = Tag::Id == CELL_SHAPE_EMPTY;
  static constexpr bool IsVariable = Tag::Id == CELL_SHAPE_POLY_LINE || Tag::Id == CELL_SHAPE_POLYGON;

public:
  static constexpr IdComponent TOPOLOGICAL_DIMENSIONS = IsEmpty ? 0 : internal::DimensionOf(Tag::Id);
  using TopologicalDimensionsTag = CellTopologicalDimensionsTag<TOPOLOGICAL_DIMENSIONS>;

  using IsSizeFixed = std::conditional_t<IsVariable, CellTraitsTagSizeVariable, CellTraitsTagSizeFixed>;
  /// 0 unless the size is fixed.
  static constexpr IdComponent NUM_POINTS = IsEmpty || IsVariable ? 0 : internal::PointsOf(Tag::Id);
};

} // namespace vtkmlike
