#pragma once

#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/VecTraits.h>
#include <vtkmlike/exec/internal/PortalIterator.h>

namespace vtkmlike
{

/// A run of a portal's values, used like a Vec whose length is known only at run time. Assigning to a
/// component writes to the portal.
template <typename Portal>
class VecFromPortal
{
public:
  using ComponentType = typename Portal::ValueType;
  /// For the library's use: it gives the class its VecTraits.
  static constexpr bool IsVariableVec = true;
  /// For the library's use: it says that a change needs no store afterwards.
  static constexpr bool WritesThrough = true;

  /// No components.
  VecFromPortal() = default;
  /// The `count` values from `offset`. They are not checked to be in the portal.
  VTKMLIKE_INLINE VecFromPortal(const Portal& portal, IdComponent count, Id offset = 0)
    : First(portal, offset)
    , Count(count)
  {
  }

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Count; }
  /// The value, or if the portal can be written, a reference that converts to it and can be assigned.
  VTKMLIKE_INLINE auto operator[](IdComponent index) const { return First[index]; }

  /// Casts into `destination` as many leading components as both have.
  template <typename T, IdComponent Size>
  VTKMLIKE_INLINE void CopyInto(Vec<T, Size>& destination) const
  {
    for (IdComponent i = 0; i < Count && i < Size; ++i)
    {
      destination[i] = static_cast<T>(ComponentType(First[i]));
    }
  }

  /// A Vec of the leading components, with zeros for any that are missing.
  template <typename T, IdComponent Size>
  VTKMLIKE_INLINE operator Vec<T, Size>() const
  {
    Vec<T, Size> values{};
    CopyInto(values);
    return values;
  }

  /// Writes to the portal as many leading components as both have, from anything like a Vec. A number stands
  /// for every component. The compound assignments work likewise. Assigning a VecFromPortal of the very same
  /// type writes nothing, but makes this one refer to the other's values.
  template <typename Source>
  VTKMLIKE_INLINE VecFromPortal& operator=(const Source& source)
  {
    Update(source, [](const auto&, const auto& given) { return given; });
    return *this;
  }
  VTKMLIKE_INLINE VecFromPortal& operator+=(const auto& source) { return Update(source, Sum{}); }
  VTKMLIKE_INLINE VecFromPortal& operator-=(const auto& source) { return Update(source, Subtract{}); }
  VTKMLIKE_INLINE VecFromPortal& operator*=(const auto& source) { return Update(source, Product{}); }
  VTKMLIKE_INLINE VecFromPortal& operator/=(const auto& source) { return Update(source, Divide{}); }

private:
  template <typename Source>
  VTKMLIKE_INLINE VecFromPortal& Update(const Source& source, const auto& combine)
  {
    using Traits = VecTraits<Source>;
    constexpr bool isNumber = std::is_arithmetic_v<Source>;
    for (IdComponent i = 0; i < Count && (isNumber || i < Traits::GetNumberOfComponents(source)); ++i)
    {
      const auto given = Traits::GetComponent(source, isNumber ? 0 : i);
      First[i] = static_cast<ComponentType>(combine(ComponentType(First[i]), given));
    }
    return *this;
  }

  exec::internal::PortalIterator<Portal> First;
  IdComponent Count = 0;
};

} // namespace vtkmlike
