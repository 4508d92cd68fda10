// Standard iterators over a portal.
#pragma once

#include <vtkmlike/exec/internal/PortalIterator.h>

namespace vtkmlike::cont
{

/// A random-access iterator to the portal's first value: a plain pointer if the values lie side by side.
template <typename Portal>
VTKMLIKE_EXEC_CONT auto ArrayPortalToIteratorBegin(const Portal& portal)
{
  if constexpr (exec::internal::ContiguousPortal<Portal>)
  {
    return portal.GetArray();
  }
  else
  {
    return exec::internal::PortalIterator<Portal>(portal, 0);
  }
}

/// The iterator past the portal's last value.
template <typename Portal>
VTKMLIKE_EXEC_CONT auto ArrayPortalToIteratorEnd(const Portal& portal)
{
  return ArrayPortalToIteratorBegin(portal) + portal.GetNumberOfValues();
}

/// Gives a portal standard iterators. It is a range, so it works in `for` loops and with `std::ranges`.
template <typename Portal>
class ArrayPortalToIterators
{
public:
  using IteratorType = decltype(ArrayPortalToIteratorBegin(std::declval<Portal>()));

  /// Copies the portal. The iterators are valid for as long as the portal is, and may outlive this object.
  VTKMLIKE_EXEC_CONT explicit ArrayPortalToIterators(const Portal& portal)
    : Values(portal)
  {
  }

  VTKMLIKE_EXEC_CONT IteratorType GetBegin() const { return ArrayPortalToIteratorBegin(Values); }
  VTKMLIKE_EXEC_CONT IteratorType GetEnd() const { return ArrayPortalToIteratorEnd(Values); }
  VTKMLIKE_EXEC_CONT IteratorType begin() const { return GetBegin(); }
  VTKMLIKE_EXEC_CONT IteratorType end() const { return GetEnd(); }

private:
  Portal Values;
};

} // namespace vtkmlike::cont
