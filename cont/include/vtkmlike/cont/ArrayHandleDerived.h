#pragma once

#include <vtkmlike/cont/internal/StorageDerived.h>

namespace vtkmlike::cont
{

/// Says which values of its sources each value of an ArrayHandleDerived uses: value i uses only the `Span`
/// values from index `Start + i * Step`. Knowing that, a launch can accept arguments that share memory
/// without interfering.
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

/// The storage tag of an ArrayHandleDerived.
template <typename Mapping, typename... Sources>
struct StorageTagDerived
{
  /// For the library's use.
  template <typename>
  using Storage = internal::StorageDerived<Mapping, Sources...>;
};

/// An array that stores nothing of its own, and the way to add an array type. A `Mapping` computes its values
/// from `Sources`, of which there may be none. It shares ownership of the sources, and works wherever an
/// ArrayHandle does.
///
///     struct Pairs  // value i is the sum of values 2i and 2i + 1
///     {
///       static vtkmlike::Id GetNumberOfValues(vtkmlike::Id size) { return size / 2; }
///       template <typename Portal>
///       VTKMLIKE_EXEC_CONT static auto Get(vtkmlike::Id i, const Portal& source)
///       {
///         return source.Get(2 * i) + source.Get(2 * i + 1);
///       }
///     };
///     const auto values = vtkmlike::cont::make_ArrayHandle<int>({ 1, 2, 3, 4 });
///     const auto sums = vtkmlike::cont::make_ArrayHandleDerived(Pairs{}, values);  // 3, 7
///
/// A mapping is a small, trivially copyable, default-constructible type with two members:
///
/// - `Id GetNumberOfValues(Id sourceSizes...) const` gives the length, and throws if the sources' sizes do
///   not fit.
/// - `VTKMLIKE_EXEC_CONT T Get(Id index, const auto&... sourcePortals) const` gives one value.
///
/// These members are optional:
///
/// - `VTKMLIKE_EXEC_CONT void Set(Id index, const T& value, const auto&... sourcePortals) const` makes the
///   array writable.
/// - `static constexpr std::size_t IndexSources` says how many leading sources are never written.
/// - `Id GetSourceSize(Id size) const` makes the array resizable, and gives its sources' new size. The array
///   must then cover all their values.
/// - `SourceItems GetSourceItems(Id sourceSize) const` says which of a source's values each value uses.
///   Without it, a value may use any.
/// - `VTKMLIKE_EXEC_CONT auto* GetArray(const auto&... sourcePortals) const` gives the first value's address,
///   if the values lie side by side.
/// - `void Fill(const T& value, Id begin, Id end, const auto&... sourceArrays) const` fills through the
///   sources. Without it, Fill calls Set on the host.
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

  /// Copies the mapping and shares the sources. Throws what the mapping's GetNumberOfValues throws.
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

/// Makes an ArrayHandleDerived, which copies the mapping and shares the sources. Throws what the mapping's
/// GetNumberOfValues throws.
template <typename Mapping, internal::Array... Sources>
ArrayHandleDerived<Mapping, Sources...> make_ArrayHandleDerived(const Mapping& mapping,
                                                                const Sources&... sources)
{
  return ArrayHandleDerived<Mapping, Sources...>(mapping, sources...);
}

} // namespace vtkmlike::cont
