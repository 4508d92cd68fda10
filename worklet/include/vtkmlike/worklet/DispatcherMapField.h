#pragma once

#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/internal/BoundWorklet.h>

namespace vtkmlike::worklet
{

/// Holds a worklet, which `Invoke(arguments...)` runs as a cont::Invoker would.
template <typename Worklet>
struct DispatcherMapField : internal::BoundWorklet<Worklet>
{
  using internal::BoundWorklet<Worklet>::BoundWorklet;
};

} // namespace vtkmlike::worklet
