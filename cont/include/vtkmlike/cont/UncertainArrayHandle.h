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
  /// Holds no array.
  UncertainArrayHandle() = default;

  /// Shares `array`, whose type is not checked against the lists until it is cast.
  template <typename T, typename Tag, typename = internal::ThisBuild>
  UncertainArrayHandle(const ArrayHandle<T, Tag>& array)
    : UnknownArrayHandle(array)
  {
  }
  explicit UncertainArrayHandle(const UnknownArrayHandle& array)
    : UnknownArrayHandle(array)
  {
  }

  /// A new, empty array of the same type, with the same lists.
  UncertainArrayHandle NewInstance() const { return UncertainArrayHandle(UnknownArrayHandle::NewInstance()); }

  /// The same array, with another list of value types.
  template <typename Others>
  auto ResetValueTypes(Others = {}) const
  {
    return ResetTypes<Others, Storages>();
  }

  /// The same array, with another list of storage tags.
  template <typename Others>
  auto ResetStorageTypes(Others = {}) const
  {
    return ResetTypes<Types, Others>();
  }

  /// Calls CastAndCallForTypes with this array's lists.
  void CastAndCall(auto&& function, auto&&... arguments) const
  {
    CastAndCallForTypes<Types, Storages>(function, arguments...);
  }

  /// Calls CastAndCallForTypesWithFloatFallback with this array's lists.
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
