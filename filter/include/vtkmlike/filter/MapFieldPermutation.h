#pragma once

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::filter
{

namespace internal
{

VTKMLIKE_EXPORT cont::Field Permute(cont::DeviceAdapterId device,
                                    const cont::Field& field,
                                    const cont::ArrayHandle<Id>& indices,
                                    Float64 invalid);

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Reorders or selects a field's values. Value i of the result is value `indices[i]` of the field, or
/// `invalid` if there is none; for integers, NaN stands for 0. The name, association and type are kept. It
/// always returns true.
inline bool MapFieldPermutation(const cont::Field& field,
                                const cont::ArrayHandle<Id>& indices,
                                cont::Field& result,
                                Float64 invalid = Nan64())
{
  result = internal::Permute(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), field,
                             indices, invalid);
  return true;
}

/// Reorders or selects a field's values, and adds the result to a data set.
inline bool MapFieldPermutation(const cont::Field& field,
                                const cont::ArrayHandle<Id>& indices,
                                cont::DataSet& result,
                                Float64 invalid = Nan64())
{
  cont::Field mapped;
  MapFieldPermutation(field, indices, mapped, invalid);
  result.AddField(mapped);
  return true;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::filter
