#pragma once

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::filter
{

namespace internal
{

VTKMLIKE_EXPORT cont::Field MergeAverage(cont::DeviceAdapterId device,
                                         const cont::Field& field,
                                         const cont::ArrayHandle<Id>& offsets,
                                         const cont::ArrayHandle<Id>& order);

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Averages a field over the groups of equal keys of a worklet::Keys. The result has one value for each
/// group, and the field's name, association and type. Returns true, or throws ErrorBadValue unless the field
/// is as long as the array that the keys came from.
template <typename Keys>
bool MapFieldMergeAverage(const cont::Field& field, const Keys& keys, cont::Field& result)
{
  result = internal::MergeAverage(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), field,
                                  keys.GetOffsets(), keys.GetSortedValuesMap());
  return true;
}

/// Averages a field over the groups of equal keys, and adds the result to a data set.
template <typename Keys>
bool MapFieldMergeAverage(const cont::Field& field, const Keys& keys, cont::DataSet& result)
{
  cont::Field merged;
  MapFieldMergeAverage(field, keys, merged);
  result.AddField(merged);
  return true;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::filter
