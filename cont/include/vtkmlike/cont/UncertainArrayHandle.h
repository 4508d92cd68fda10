#pragma once

#include <vtkmlike/cont/StorageList.h>

namespace vtkmlike::cont
{

/// An UnknownArrayHandle with Lists of the value types and storage tags that it may have. As a worklet's
/// argument it is cast to one of those, and the worklet is compiled for them all.
template <typename Types, typename Storages>
class UncertainArrayHandle : public UnknownArrayHandle
{
public:
  /// They hold no array, or share one. Its type is not checked until it is cast.
  UncertainArrayHandle() = default;
  template <typename T, typename Tag, typename = internal::ThisBuild>
  UncertainArrayHandle(const ArrayHandle<T, Tag>& array)
    : UnknownArrayHandle(array)
  {
  }
  explicit UncertainArrayHandle(const UnknownArrayHandle& array)
    : UnknownArrayHandle(array)
  {
  }

  UncertainArrayHandle NewInstance() const { return UncertainArrayHandle(UnknownArrayHandle::NewInstance()); }

  /// The same array, with one list replaced.
  template <typename Others>
  auto ResetValueTypes(Others = {}) const
  {
    return ResetTypes<Others, Storages>();
  }
  template <typename Others>
  auto ResetStorageTypes(Others = {}) const
  {
    return ResetTypes<Types, Others>();
  }

  /// CastAndCallForTypes and its form with a fallback, with these lists.
  void CastAndCall(auto&& function, auto&&... arguments) const
  {
    CastAndCallForTypes<Types, Storages>(function, arguments...);
  }
  template <typename = internal::ThisBuild>
  void CastAndCallWithFloatFallback(auto&& function, auto&&... arguments) const
  {
    CastAndCallForTypesWithFloatFallback<Types, Storages>(function, arguments...);
  }

  /// For the library's use.
  static constexpr bool IsStandIn = true;
  void PassToWorklet(const auto& use) const { CastAndCall(use); }
};

} // namespace vtkmlike::cont
