// What the library's kernels share.
#pragma once

#include "Common.h"

#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/internal/DivideUp.h>
#include <vtkmlike/worklet/AnyFields.h>
#include <vtkmlike/worklet/WorkletMapField.h>

namespace vtkmlike::rendering::internal
{

using cont::ArrayHandleIndex;
using vtkmlike::internal::DivideUp;
using worklet::AsPoint;
using worklet::AsScalar;

inline constexpr cont::Invoker Invoke;
inline constexpr MemoryOrder Relaxed = MemoryOrder::Relaxed;

/// The base of a worklet that is compiled in one form, for any type and one item at a time.
struct MapOnce : worklet::WorkletMapField
{
  using FastTypes = List<>;
  static constexpr bool IsLarge = true;
};

} // namespace vtkmlike::rendering::internal
