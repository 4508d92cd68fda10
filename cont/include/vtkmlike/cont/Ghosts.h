// Which cells and points of a data set count, by its ghost marks.
#pragma once

#include <vtkmlike/CellClassification.h>
#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cont
{

namespace internal
{

VTKMLIKE_EXPORT ArrayHandle<UInt8> ClassifyCells(DeviceAdapterId device, const DataSet& data);
VTKMLIKE_EXPORT ArrayHandle<UInt8> ClassifyPoints(DeviceAdapterId device, const DataSet& data);

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Reduces a data set's ghost marks to one class for each cell: CellClassification's Normal, Ghost or Hidden.
/// A cell is also Hidden if it is blanked or has a hidden point. The array is empty if the data set has no
/// marks.
inline ArrayHandle<UInt8> ClassifyCells(const DataSet& data)
{
  return internal::ClassifyCells(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), data);
}

/// Reduces a data set's ghost marks to one class for each point: PointClassification's Normal, Ghost or
/// Hidden. Where only the cells have marks, a point is a Ghost if all its cells are. The array is empty if
/// the data set has no marks.
inline ArrayHandle<UInt8> ClassifyPoints(const DataSet& data)
{
  return internal::ClassifyPoints(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), data);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
