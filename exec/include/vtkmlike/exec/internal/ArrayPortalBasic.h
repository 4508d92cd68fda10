#pragma once

#include <vtkmlike/exec/internal/PortalGuard.h>

namespace vtkmlike::exec::internal
{

/// A view of values that lie side by side. It is read-only when `Element` is const.
template <typename Element>
class ArrayPortalBasic : PortalGuard
{
public:
  using ValueType = std::remove_const_t<Element>;

  ArrayPortalBasic() = default;

  VTKMLIKE_INLINE ArrayPortalBasic(Element* values, Id count, const PortalGuard& guard)
    : PortalGuard(guard)
    , Values(values)
    , Count(count)
  {
  }

  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Count; }

  VTKMLIKE_INLINE ValueType Get(Id index) const
  {
    if (!Allows(index, Count))
    {
      return ValueType{};
    }
    return Values[index];
  }

  VTKMLIKE_INLINE void Set(Id index, const ValueType& value) const
    requires(!std::is_const_v<Element>)
  {
    if (Allows(index, Count))
    {
      Values[index] = value;
    }
  }

  /// The first value's address. Accesses through it are not checked.
  VTKMLIKE_INLINE Element* GetArray() const { return IsCurrent() ? Values : nullptr; }

private:
  Element* Values = nullptr;
  Id Count = 0;
};

} // namespace vtkmlike::exec::internal
