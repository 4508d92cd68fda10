// The way to add an array type: write a mapping, which says how one value follows from other arrays.
//
// A mapping is a small, trivially copyable, default-constructible type with two members:
//
// - `Id GetNumberOfValues(Id sourceSizes...) const`, which throws if the sizes do not fit.
// - `VTKMLIKE_EXEC_CONT T Get(Id index, const auto&... sourcePortals) const`.
//
// These are optional:
//
// - `VTKMLIKE_EXEC_CONT void Set(Id index, const T& value, const auto&... sourcePortals) const` makes the
//   array writable.
// - `static constexpr std::size_t IndexSources` says how many leading sources are never written.
// - `Id GetSourceSize(Id size) const` makes the array resizable, and gives its sources' new size. The array
//   must then cover all their values.
// - `SourceItems GetSourceItems(Id sourceSize) const` says which of a source's values each value uses.
//   Without it, a value may use any.
// - `VTKMLIKE_EXEC_CONT auto* GetArray(const auto&... sourcePortals) const` gives the first value's address,
//   if the values lie side by side.
// - `void Fill(const T& value, Id begin, Id end, const auto&... sourceArrays) const` fills through the
//   sources. Without it, Fill calls Set on the host.
#pragma once

#include <vtkmlike/cont/internal/StorageDerived.h>

namespace vtkmlike::cont
{

/// Value i of a derived array uses only the `Span` values of each source from `Start + i * Step`. Knowing
/// that, a launch accepts arguments that share memory without interfering.
struct SourceItems
{
  Id Start = 0;
  Id Step = 1;
  Id Span = 1;
};

namespace internal
{

/// The base of a mapping whose value i is made from value i of each source, all of one length.
struct ElementwiseMapping
{
  template <typename... Sizes>
  static Id GetNumberOfValues(Id first, Sizes... rest)
  {
    for (const Id size : { first, rest... })
    {
      if (size != first)
      {
        ThrowBadValue(
          "Arrays that are combined value by value must have one length, but these have {} and {}.",
          { first, size });
      }
    }
    return first;
  }

  static Id GetSourceSize(Id size) { return size; }
  static SourceItems GetSourceItems(Id) { return {}; }
};

} // namespace internal

/// The storage of an ArrayHandleDerived.
template <typename Mapping, typename... Sources>
struct StorageTagDerived
{
  /// For the library's use.
  template <typename>
  using Storage = internal::StorageDerived<Mapping, Sources...>;
};

/// An array that stores nothing of its own: `Mapping` computes its values from `Sources`, of which there may
/// be none. It shares ownership of them, and works wherever an ArrayHandle does.
template <typename Mapping, typename... Sources>
class ArrayHandleDerived
  : public ArrayHandle<typename internal::StorageDerived<Mapping, Sources...>::ValueType,
                       StorageTagDerived<Mapping, Sources...>>
{
  static_assert(std::is_trivially_copyable_v<Mapping> || VTKMLIKE_WRAPS_LAMBDAS,
                "A derived array's mapping or functor is copied to the device as bytes, so it must be "
                "trivially copyable.");

public:
  /// The plain ArrayHandle that it converts to and from.
  using Superclass = ArrayHandle<typename internal::StorageDerived<Mapping, Sources...>::ValueType,
                                 StorageTagDerived<Mapping, Sources...>>;

  /// An empty array.
  ArrayHandleDerived() = default;

  /// Another handle to `array`.
  ArrayHandleDerived(const Superclass& array)
    : Superclass(array)
  {
  }

  /// Throws what the mapping's GetNumberOfValues throws.
  explicit ArrayHandleDerived(const Mapping& mapping, const Sources&... sources)
    : Superclass(typename Superclass::StorageType{ mapping, { { sources }... } })
  {
    if (this->GetNumberOfValues() < 0)
    {
      internal::ThrowBadValue("An array cannot have {} values.", { this->GetNumberOfValues() });
    }
  }

  /// The handle's copy of the mapping. Those of the library's own arrays are internal.
  const Mapping& GetMapping() const { return this->GetStorage().Map; }

  /// The source at `Position`, counting from 0.
  template <std::size_t Position = 0>
  const auto& GetSource() const
  {
    return internal::At<Position>(this->GetStorage().Arrays);
  }
};

/// Copies the mapping and shares the sources. Throws what the mapping's GetNumberOfValues throws.
template <typename Mapping, internal::Array... Sources>
ArrayHandleDerived<Mapping, Sources...> make_ArrayHandleDerived(const Mapping& mapping,
                                                                const Sources&... sources)
{
  return ArrayHandleDerived<Mapping, Sources...>(mapping, sources...);
}

} // namespace vtkmlike::cont
