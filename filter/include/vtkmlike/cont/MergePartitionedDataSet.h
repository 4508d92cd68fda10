#pragma once

#include <vtkmlike/cont/PartitionedDataSet.h>

namespace vtkmlike::cont
{

namespace internal
{

VTKMLIKE_EXPORT DataSet MergePartitions(DeviceAdapterId device,
                                        const PartitionedDataSet& partitions,
                                        Float64 invalid);

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Joins the partitions' points and cells, one after the other, into an unstructured mesh. No points are
/// merged. It is in the library vtkmlike::filter.
///
/// Where a partition lacks a field, its points or cells get `invalid`; for integers, NaN is 0, and missing
/// ghost marks are always 0. A field whose type differs between partitions becomes doubles. A field of the
/// whole data set comes from the first partition that has it. Partitions without points are left out. Throws
/// ErrorBadValue if the others differ in the names of their coordinates, or in a field's number of
/// components.
inline DataSet MergePartitionedDataSet(const PartitionedDataSet& partitions, Float64 invalid = Nan64())
{
  return internal::MergePartitions(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), partitions,
                                   invalid);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
