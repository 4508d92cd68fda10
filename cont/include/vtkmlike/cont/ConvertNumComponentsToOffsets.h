#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// Where each group starts if they have these sizes, and then their `total`, as ArrayHandleGroupVecVariable
/// and CellSetExplicit take them.
inline void ConvertNumComponentsToOffsets(const UnknownArrayHandle& sizes,
                                          ArrayHandle<Id>& offsets,
                                          Id& total,
                                          DeviceAdapterId device = DeviceAdapterTagAny{})
{
  internal::Step launch(internal::ResolveLibraryDevice(device), "ConvertNumComponentsToOffsets");
  const UnknownArrayHandle wide = internal::Convert(launch.GetDevice(), sizes, ArrayHandle<Id>(), true);
  total = internal::ToOffsets(launch, wide.AsArrayHandle<ArrayHandle<Id>>(), offsets);
}

/// The same without the total, or with the offsets returned, or both.
inline void ConvertNumComponentsToOffsets(const UnknownArrayHandle& sizes,
                                          ArrayHandle<Id>& offsets,
                                          DeviceAdapterId device = DeviceAdapterTagAny{})
{
  Id total = 0;
  ConvertNumComponentsToOffsets(sizes, offsets, total, device);
}

inline ArrayHandle<Id> ConvertNumComponentsToOffsets(const UnknownArrayHandle& sizes,
                                                     Id& total,
                                                     DeviceAdapterId device = DeviceAdapterTagAny{})
{
  ArrayHandle<Id> offsets;
  ConvertNumComponentsToOffsets(sizes, offsets, total, device);
  return offsets;
}

inline ArrayHandle<Id> ConvertNumComponentsToOffsets(const UnknownArrayHandle& sizes,
                                                     DeviceAdapterId device = DeviceAdapterTagAny{})
{
  Id total = 0;
  return ConvertNumComponentsToOffsets(sizes, total, device);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
