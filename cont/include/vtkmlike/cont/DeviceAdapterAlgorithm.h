#pragma once

#include <vtkmlike/cont/Algorithm.h>

namespace vtkmlike::cont
{

#define VTKMLIKE_ON_DEVICE(Name)                                                                             \
  static auto Name(const auto&... arguments)                                                                 \
  {                                                                                                          \
    return Algorithm::Name(Device{}, arguments...);                                                          \
  }

inline namespace VTKMLIKE_BUILD
{

/// The functions of Algorithm on one device, as VTK-m spells them.
/// `DeviceAdapterAlgorithm<Tag>::Sort(values)` calls `Algorithm::Sort(Tag{}, values)`.
template <typename Device>
struct DeviceAdapterAlgorithm
{
  VTKMLIKE_ON_DEVICE(ArgMax)
  VTKMLIKE_ON_DEVICE(ArgMin)
  VTKMLIKE_ON_DEVICE(BitFieldToUnorderedSet)
  VTKMLIKE_ON_DEVICE(Copy)
  VTKMLIKE_ON_DEVICE(CopyIf)
  VTKMLIKE_ON_DEVICE(CopySubRange)
  VTKMLIKE_ON_DEVICE(CountSetBits)
  VTKMLIKE_ON_DEVICE(Fill)
  VTKMLIKE_ON_DEVICE(LowerBounds)
  VTKMLIKE_ON_DEVICE(Reduce)
  VTKMLIKE_ON_DEVICE(ReduceByKey)
  VTKMLIKE_ON_DEVICE(ScanExclusive)
  VTKMLIKE_ON_DEVICE(ScanExclusiveByKey)
  VTKMLIKE_ON_DEVICE(ScanExtended)
  VTKMLIKE_ON_DEVICE(ScanInclusive)
  VTKMLIKE_ON_DEVICE(ScanInclusiveByKey)
  VTKMLIKE_ON_DEVICE(Schedule)
  VTKMLIKE_ON_DEVICE(Sort)
  VTKMLIKE_ON_DEVICE(SortByKey)
  VTKMLIKE_ON_DEVICE(Synchronize)
  VTKMLIKE_ON_DEVICE(Transform)
  VTKMLIKE_ON_DEVICE(Unique)
  VTKMLIKE_ON_DEVICE(UpperBounds)
};

} // namespace VTKMLIKE_BUILD

#undef VTKMLIKE_ON_DEVICE

} // namespace vtkmlike::cont
