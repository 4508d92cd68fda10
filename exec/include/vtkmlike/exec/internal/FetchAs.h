// The fetches that hand a worklet its chosen type of value, whatever type an array holds. Each wraps the
// fetch of an ordinary tag.
#pragma once

#include <vtkmlike/exec/internal/AnyPortals.h>
#include <vtkmlike/exec/internal/CellPoints.h>
#include <vtkmlike/exec/internal/Fetch.h>

namespace vtkmlike::exec::internal
{

/// A portal, a neighbourhood or the values at incident elements, whose values are cast as they are read.
template <typename Value, typename Source>
struct Converted
{
  using ValueType = Value;
  using ComponentType = Value;
  static constexpr bool IsVariableVec = true;

  Source Stored;

  VTKMLIKE_INLINE Value Get(const auto&... place) const { return Value(Stored.Get(place...)); }
  VTKMLIKE_INLINE Value GetUnchecked(const auto&... place) const
  {
    return Value(Stored.GetUnchecked(place...));
  }
  VTKMLIKE_INLINE Value operator[](IdComponent index) const { return Value(Stored[index]); }
  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Stored.GetNumberOfValues(); }
  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Stored.GetNumberOfComponents(); }

  /// Tells a host processor that a portal's value will soon be read.
  VTKMLIKE_INLINE void Prefetch(Id index) const
  {
    if constexpr (ContiguousPortal<Source>)
    {
      intrinsic::PrefetchOnHost(Stored.GetArray() + index);
    }
    else
    {
      Stored.Prefetch(index);
    }
  }
};

/// The fetch for a stored array of a known type, and for any output.
template <typename Value, typename Fetch>
struct FetchTyped : Fetch
{
  VTKMLIKE_INLINE auto Load(const auto& at) const
  {
    if constexpr (StoringFetch<Fetch>)
    {
      return Value{};
    }
    else if constexpr (requires { Fetch::IsRead; })
    {
      return Value(Fetch::Load(at));
    }
    else
    {
      return Converted<Value, decltype(Fetch::Load(at))>{ Fetch::Load(at) };
    }
  }

  VTKMLIKE_INLINE static auto ToStored(const Value& value)
  {
    return Nearest<typename Fetch::ValueType>(value);
  }

  VTKMLIKE_INLINE void Store(const auto& at, const Value& value) const { Fetch::Store(at, ToStored(value)); }
};

/// A field's values at some ids, like a Vec.
template <typename Portal, typename Ids>
struct AtIds
{
  const Portal& Values;
  Ids Places;

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Places.GetNumberOfComponents(); }
  VTKMLIKE_INLINE auto operator[](IdComponent index) const { return Values.Get(Places[index]); }
};

/// The fetch for an input whose type is known only at run time. Its portal is large, so items refer to it and
/// do not copy it. With `AreCorners`, a cell's values are all read at once, since geometry needs each several
/// times.
template <typename Value, typename Fetch, bool AreCorners>
struct FetchAny : FetchTyped<Value, Fetch>
{
  using Portal = decltype(Fetch::Values);
  static constexpr bool IsMutable = false;
  static constexpr bool IsLarge = true;

  VTKMLIKE_INLINE decltype(auto) Load(const auto& at) const
  {
    if constexpr (requires { Fetch::IsIncident; })
    {
      return LoadIncident(at.Incident);
    }
    else if constexpr (!std::is_same_v<Fetch, FetchWholeArray<Portal>>)
    {
      return FetchTyped<Value, Fetch>::Load(at);
    }
    else if constexpr (std::is_same_v<Value, typename Portal::ValueType>)
    {
      return static_cast<const Portal&>(this->Values);
    }
    else
    {
      return Converted<Value, const Portal&>{ this->Values };
    }
  }

private:
  template <typename Ids>
  VTKMLIKE_INLINE auto LoadIncident(const Ids& ids) const
  {
    if constexpr (requires { Ids::NUM_COMPONENTS; })
    {
      return Vec<Value, Ids::NUM_COMPONENTS>(GetAll(this->Values, ids));
    }
    else if constexpr (AreCorners)
    {
      return CellPoints(this->Values, ids);
    }
    else
    {
      return Converted<Value, AtIds<Portal, Ids>>{ { this->Values, ids } };
    }
  }
};

/// The fetch for an output whose type is known only at run time.
template <typename Value, typename Fetch>
struct FetchAnyOutput : FetchTyped<Value, Fetch>
{
  static constexpr bool IsLarge = true;
};

} // namespace vtkmlike::exec::internal
