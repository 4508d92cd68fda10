#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike::exec::internal
{

template <typename Portal>
concept WritablePortal =
  requires(const Portal portal, const typename Portal::ValueType value) { portal.Set(Id{}, value); };

/// Its values lie side by side in memory, starting at GetArray().
template <typename Portal>
concept ContiguousPortal = requires(const Portal portal) { portal.GetArray(); };

/// Its values lie in rows and planes, starting at GetOrigin().
template <typename Portal>
concept PitchedPortal = requires(const Portal portal) { portal.GetOrigin() + portal.GetStrides3()[0]; };

/// Its values are computed from the index alone, with no memory behind them.
template <typename Portal>
concept ComputedPortal = Portal::IsComputed;

} // namespace vtkmlike::exec::internal
