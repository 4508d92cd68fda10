#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

#include <memory>

namespace vtkmlike::cont
{

namespace internal
{

struct NoSetter
{
};

template <typename Getter, typename Setter>
struct DecoratedPortal
{
  using ValueType = std::remove_cvref_t<decltype(std::declval<const Getter&>()(Id{}))>;

  exec::internal::PortalGuard Guard;
  Id Count;
  Getter Read;
  Setter Write;

  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Count; }
  VTKMLIKE_INLINE ValueType Get(Id index) const
  {
    return Guard.Allows(index, Count) ? Read(index) : ValueType{};
  }

  VTKMLIKE_INLINE void Set(Id index, const ValueType& value) const
    requires(!std::is_same_v<Setter, NoSetter>)
  {
    if (Guard.Allows(index, Count))
    {
      Write(index, value);
    }
  }
};

template <typename Decorator, typename Indices, typename... Sources>
struct StorageDecorated;

template <typename Decorator, std::size_t... Is, typename... Sources>
struct StorageDecorated<Decorator, std::index_sequence<Is...>, Sources...>
{
  Decorator Maker{};
  Tuple<Sources...> Arrays{};
  /// Shared, so that copies of the handle see a new size.
  std::shared_ptr<Id> Count = std::make_shared<Id>(0);
  UInt64 Serial = NewSerial();

  static constexpr bool IsWritable =
    requires(const Decorator maker, typename Sources::WritePortalType... portals) {
      maker.CreateInverseFunctor(portals...);
    };
  static constexpr bool IsResizable = requires(const Decorator maker, Token token, Sources... arrays) {
    maker.AllocateSourceArrays(Id{}, CopyFlag::On, token, arrays...);
  };
  static constexpr int RegionCount = (Sources::StorageType::RegionCount + ... + 0);

  template <bool Writes>
  static auto Decorate(const Decorator& maker, Id count, const Destination& to, auto... portals)
  {
    using Getter = decltype(maker.CreateFunctor(portals...));
    if constexpr (Writes)
    {
      using Setter = decltype(maker.CreateInverseFunctor(portals...));
      return DecoratedPortal<Getter, Setter>{ MakeGuard(to), count, maker.CreateFunctor(portals...),
                                              maker.CreateInverseFunctor(portals...) };
    }
    else
    {
      return DecoratedPortal<Getter, NoSetter>{ MakeGuard(to), count, maker.CreateFunctor(portals...), {} };
    }
  }

  using ReadPortal =
    decltype(Decorate<false>(Maker, 0, {}, std::declval<typename Sources::ReadPortalType>()...));
  using WritePortal =
    decltype(Decorate<IsWritable>(Maker, 0, {}, std::declval<typename Sources::WritePortalType>()...));

  Id GetNumberOfValues() const { return *Count; }

  ReadPortal PrepareForInput(const Destination& to) const
  {
    return Decorate<false>(Maker, *Count, to, At<Is>(Arrays).GetStorage().PrepareForInput(to)...);
  }

  WritePortal PrepareForInPlace(const Destination& to) const
  {
    const auto prepare = [&]<typename Source>(const Source& source)
    {
      if constexpr (WritableArray<Source>)
      {
        return source.GetStorage().PrepareForInPlace(to);
      }
      else
      {
        return source.GetStorage().PrepareForInput(to);
      }
    };
    return Decorate<true>(Maker, *Count, to, prepare(At<Is>(Arrays))...);
  }

  /// The functor may leave parts of the sources as they are, so those are kept.
  WritePortal PrepareForOutput(Id count, const Destination& to) const
  {
    Allocate(count, CopyFlag::On);
    return PrepareForInPlace(to);
  }

  bool CanHold(Id count) const { return IsResizable || count == *Count; }

  void Allocate(Id count, [[maybe_unused]] CopyFlag preserve) const
  {
    if (count < 0 || !CanHold(count))
    {
      ThrowBadValue("This decorator has {} values and cannot be resized to {}.", { *Count, count });
    }
    if constexpr (IsResizable)
    {
      Token token;
      Tuple<Sources...> arrays = Arrays;
      Maker.AllocateSourceArrays(count, preserve, token, At<Is>(arrays)...);
      *Count = count;
    }
  }

  void Fill(const typename ReadPortal::ValueType& value, Id begin, Id end) const
  {
    const WritePortal portal = PrepareForInPlace({});
    for (Id index = begin; index < end; ++index)
    {
      portal.Set(index, value);
    }
  }

  void ReleaseResources() { *this = { Maker }; }

  /// Any value may use any of the sources'.
  void GetRegions([[maybe_unused]] Region* regions) const
  {
    Region* end = regions;
    (At<Is>(Arrays).GetStorage().GetRegions(std::exchange(end, end + Sources::StorageType::RegionCount)),
     ...);
    for (; regions != end; ++regions)
    {
      regions->Order = Hash(regions->Order, GetIdentity()) | 1U;
    }
  }

  UInt64 GetIdentity() const { return Hash(0, Serial); }
};

template <typename Decorator, typename... Sources>
struct StorageTagDecorator
{
  template <typename>
  using Storage = StorageDecorated<Decorator, std::index_sequence_for<Sources...>, Sources...>;
};

template <typename Decorator, typename... Sources>
using DecoratedArray = ArrayHandle<
  typename StorageTagDecorator<Decorator, Sources...>::template Storage<void>::ReadPortal::ValueType,
  StorageTagDecorator<Decorator, Sources...>>;

} // namespace internal

/// An array whose values a functor computes from the portals of other arrays. It is VTK-m's way to define an
/// array; ArrayHandleDerived is simpler.
///
/// The `Decorator` makes the functor on the host. It has the first of these members, and may have the others:
///
/// - `CreateFunctor(portals...) const` gives a functor that takes an index and returns the value.
/// - `CreateInverseFunctor(portals...) const` gives one that takes an index and a value to write. It makes
///   the array writable.
/// - `AllocateSourceArrays(count, preserve, token, arrays...) const` resizes the sources. It makes the array
///   resizable.
template <typename Decorator, typename... Sources>
class ArrayHandleDecorator : public internal::DecoratedArray<Decorator, Sources...>
{
public:
  using Superclass = internal::DecoratedArray<Decorator, Sources...>;

  /// An empty array.
  ArrayHandleDecorator() = default;

  /// Another handle to `array`.
  ArrayHandleDecorator(const Superclass& array)
    : Superclass(array)
  {
  }

  /// Shares the sources. Throws ErrorBadValue if `count` is negative.
  ArrayHandleDecorator(Id count, const Decorator& decorator, const Sources&... sources)
    : Superclass(typename Superclass::StorageType{ decorator, { { sources }... } })
  {
    *this->GetStorage().Count = internal::CountBytes(count, 1);
  }
};

/// Makes an ArrayHandleDecorator of `count` values, which shares the sources.
template <typename Decorator, internal::Array... Sources>
ArrayHandleDecorator<Decorator, Sources...> make_ArrayHandleDecorator(Id count,
                                                                      const Decorator& decorator,
                                                                      const Sources&... sources)
{
  return { count, decorator, sources... };
}

} // namespace vtkmlike::cont
