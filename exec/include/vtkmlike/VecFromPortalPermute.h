#pragma once

#include <vtkmlike/VecTraits.h>
#include <vtkmlike/exec/internal/GridHints.h>
#include <vtkmlike/exec/internal/LoadReadOnly.h>
#include <vtkmlike/exec/internal/PortalIterator.h>

namespace vtkmlike
{

/// A portal's values at some indices, such as a field at the points of a cell, used like a Vec. Each is
/// fetched when it is asked for. If the portal can be written, so can the components.
template <typename Indices, typename Portal>
class VecFromPortalPermute
{
public:
  using ComponentType = typename Portal::ValueType;
  /// For the library's use: it gives the class its VecTraits.
  static constexpr bool IsVariableVec = true;

  /// Copies both. `indices` is like a Vec of ids, and gives the number of components.
  VTKMLIKE_INLINE VecFromPortalPermute(const Indices& indices, const Portal& values)
    : Places(indices)
    , Values(values)
  {
  }

  VTKMLIKE_INLINE VecFromPortalPermute(const Indices* indices, const Portal& values)
    : VecFromPortalPermute(*indices, values)
  {
  }

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Places.GetNumberOfComponents(); }

  /// The value, or if the portal can be written, a reference that converts to it and can be assigned.
  VTKMLIKE_INLINE auto operator[](IdComponent index) const
  {
    using namespace exec::internal;
    if constexpr (WritablePortal<Portal>)
    {
      return PortalReference<Portal>(Values, Places[index]);
    }
    else if constexpr (ContiguousPortal<Portal> && requires { Places.GetPoint(index); })
    {
      // So that neighbouring cells share their loads.
      return LoadReadOnly(
        AddressOf(Values.GetArray(), Places.GetPoint(index), Places.Strides, Places.IsNarrow));
    }
    else
    {
      return Values.Get(Places[index]);
    }
  }

  /// Casts into `destination` as many leading components as both have.
  template <typename T, IdComponent Size>
  VTKMLIKE_INLINE void CopyInto(Vec<T, Size>& destination) const
  {
    for (IdComponent i = 0; i < Size && i < GetNumberOfComponents(); ++i)
    {
      destination[i] = static_cast<T>(Values.Get(Places[i]));
    }
  }

private:
  Indices Places;
  Portal Values;
};

/// Makes a VecFromPortalPermute of the portal's values at these indices. It copies the indices and the
/// portal.
template <typename Indices, typename Portal>
VTKMLIKE_INLINE VecFromPortalPermute<Indices, Portal> make_VecFromPortalPermute(const Indices* indices,
                                                                                const Portal& values)
{
  return { indices, values };
}

} // namespace vtkmlike
