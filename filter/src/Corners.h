// Functions of the corners of a mesh's cells.
#pragma once

#include "Widely.h"

namespace vtkmlike::filter::internal
{

/// About the distance from a cell's first corner to its farthest.
template <typename Corners>
VTKMLIKE_INLINE Float64 RoughSize(const Corners& corners)
{
  Float64 size = 0;
  for (IdComponent i = 1; i < corners.GetNumberOfComponents(); ++i)
  {
    const Float64 length = RoughLength(corners[i] - corners[0]);
    size = length > size ? length : size;
  }
  return size;
}

/// How thick a cell would be if it had its full size in all its other dimensions. A line has its length.
template <typename Corners>
VTKMLIKE_INLINE Float64 RoughThickness(UInt8 shape, const Corners& corners)
{
  const Float64 size = RoughSize(corners);
  if (DimensionOf(shape) < 2 || size == 0)
  {
    return size;
  }
  return DimensionOf(shape) == 3 ? Abs(SignedVolume(shape, corners)) / size / size
                                 : RoughLength(DoubleArea(corners)) / size;
}

template <UInt8 Common, typename Function>
struct OfAnyCorners
{
  AnyCells Cells;
  AnyPoints Points;
  Function Compute;

  VTKMLIKE_EXEC auto operator()(Id cell) const
  {
    return Favoring<Common>(Cells.GetCellShape(cell).Id, Cells.GetIndices(cell),
                            [&](UInt8 shape, const AnyIds& ids)
                            { return Compute(cell, shape, CellPoints(Points, ids)); });
  }
};

/// With the shape, the layout and the type all known, the corners stay in registers.
template <UInt8 Shape, typename Point, typename Function>
struct OfPackedCorners
{
  IdPointer Ids;
  const Point* Points;
  Function Compute;

  VTKMLIKE_EXEC auto operator()(Id cell) const
  {
    constexpr IdComponent size = vtkmlike::internal::PointsOf(Shape);
    return Compute(cell, Shape,
                   vtkmlike::internal::GenerateVec<Vec3f_64, size>(
                     [&](IdComponent i) { return Vec3f_64(Points[Ids[size * cell + i]]); }));
  }
};

/// Calls `use(ofCell)`, where `ofCell(cell)` is `function(cell, shape, corners)` and `corners` is like a Vec
/// of Vec3f_64. It is fastest for cells of the shape `Common`, above all if the mesh has no others.
template <UInt8 Common, typename Function, typename Use>
void WithCorners(const AnyCells& cells, const AnyPoints& points, const Function& function, const Use& use)
{
  const bool isPacked = cells.Shape == Common && cells.Offsets == nullptr && cells.Selection == nullptr;
  if (isPacked && points.Floats != nullptr)
  {
    return use(OfPackedCorners<Common, Vec3f_32, Function>{ cells.Connectivity, points.Floats, function });
  }
  if (isPacked && points.Doubles != nullptr)
  {
    return use(OfPackedCorners<Common, Vec3f_64, Function>{ cells.Connectivity, points.Doubles, function });
  }
  use(OfAnyCorners<Common, Function>{ cells, points, function });
}

/// Calls such a function for each cell.
template <UInt8 Common, typename Function>
void ForEachCell(Launch& launch, const AnyCells& cells, const AnyPoints& points, const Function& function)
{
  WithCorners<Common>(cells, points, function,
                      [&](const auto& ofCell) { ForEachWidely(launch, cells.Count, ofCell); });
}

} // namespace vtkmlike::filter::internal
