#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>

namespace vtkmlike::cont
{

/// Lists of storage tags, for CastAndCallForTypes.
using StorageListBasic = List<StorageTagBasic>;
using StorageListCommon =
  List<StorageTagBasic, StorageTagUniformPoints, StorageTagCartesianProduct<>, StorageTagSOA>;

} // namespace vtkmlike::cont
