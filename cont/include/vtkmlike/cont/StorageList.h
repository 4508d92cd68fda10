#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>

namespace vtkmlike::cont
{

/// A list of storage tags, for UnknownArrayHandle::CastAndCallForTypes, that has only ordinary arrays.
using StorageListBasic = List<StorageTagBasic>;

/// The storage tags that CastAndCall tries.
using StorageListCommon =
  List<StorageTagBasic, StorageTagUniformPoints, StorageTagCartesianProduct<>, StorageTagSOA>;

} // namespace vtkmlike::cont
