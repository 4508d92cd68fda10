#pragma once

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cont::internal
{

/// Axes with one point are left out of the cell set, so a flat grid has quadrilaterals whichever way it lies.
VTKMLIKE_EXPORT DataSet MakeGrid(const Id3& points,
                                 const std::string& name,
                                 const UnknownArrayHandle& coordinates);

VTKMLIKE_EXPORT DataSet MakeMesh(const CellData& cells,
                                 const std::string& name,
                                 const UnknownArrayHandle& coordinates);

/// Explicit cells, from each one's number of points.
VTKMLIKE_EXPORT CellData ListCells(const ArrayHandle<UInt8>& shapes,
                                   const ArrayHandle<IdComponent>& sizes,
                                   const IdArray& connectivity);

/// An array as it is, or a copy of a vector.
template <typename T>
ArrayHandle<T> AsArray(const std::vector<T>& values)
{
  return make_ArrayHandle(values, CopyFlag::On);
}

template <Array A>
const A& AsArray(const A& array)
{
  return array;
}

} // namespace vtkmlike::cont::internal
