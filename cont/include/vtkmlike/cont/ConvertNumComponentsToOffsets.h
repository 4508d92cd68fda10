#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// Turns the sizes of groups into offsets, as ArrayHandleGroupVecVariable and CellSetExplicit take them.
/// `offsets` gets where each group starts, and then the sum of the sizes, which also goes to `total`.
inline void ConvertNumComponentsToOffsets(const UnknownArrayHandle& sizes,
                                          ArrayHandle<Id>& offsets,
                                          Id& total,
                                          DeviceAdapterId device = DeviceAdapterTagAny{})
{
  internal::Step launch(internal::ResolveLibraryDevice(device), "ConvertNumComponentsToOffsets");
  const UnknownArrayHandle wide = internal::Convert(launch.GetDevice(), sizes, ArrayHandle<Id>(), true);
  total = internal::ToOffsets(launch, wide.AsArrayHandle<ArrayHandle<Id>>(), offsets);
}

/// Turns sizes into offsets, without giving the total separately.
inline void ConvertNumComponentsToOffsets(const UnknownArrayHandle& sizes,
                                          ArrayHandle<Id>& offsets,
                                          DeviceAdapterId device = DeviceAdapterTagAny{})
{
  Id total = 0;
  ConvertNumComponentsToOffsets(sizes, offsets, total, device);
}

/// Returns the offsets, and puts the sum of the sizes into `total`.
inline ArrayHandle<Id> ConvertNumComponentsToOffsets(const UnknownArrayHandle& sizes,
                                                     Id& total,
                                                     DeviceAdapterId device = DeviceAdapterTagAny{})
{
  ArrayHandle<Id> offsets;
  ConvertNumComponentsToOffsets(sizes, offsets, total, device);
  return offsets;
}

/// Returns the offsets.
inline ArrayHandle<Id> ConvertNumComponentsToOffsets(const UnknownArrayHandle& sizes,
                                                     DeviceAdapterId device = DeviceAdapterTagAny{})
{
  Id total = 0;
  return ConvertNumComponentsToOffsets(sizes, total, device);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
