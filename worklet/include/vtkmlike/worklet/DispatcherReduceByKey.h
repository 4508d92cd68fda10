#pragma once

#include <vtkmlike/worklet/Keys.h>
#include <vtkmlike/worklet/WorkletReduceByKey.h>
#include <vtkmlike/worklet/internal/BoundWorklet.h>

namespace vtkmlike::worklet
{

/// VTK-m's older way to run a worklet, in place of a cont::Invoker. Construct it from any of the worklet, its
/// scatter and its mask, choose a device with `SetDevice` if you wish, and call `Invoke(arguments...)`.
template <typename Worklet>
struct DispatcherReduceByKey : internal::BoundWorklet<Worklet>
{
  using internal::BoundWorklet<Worklet>::BoundWorklet;
};

} // namespace vtkmlike::worklet
