// A fetch is what an argument becomes on the device. It has:
//   Load(indices)          one item's value
//   Store(indices, value)  if the value goes back to memory
//   Prefetch(indices)      if a GPU should ask for the item's memory before the item runs
//   AllowsNarrow(extents)  if it may rule out GridHints::Narrow
//   ToStored(value)        if it stores another type than it loads
//   Refresh()              if it keeps a copy of a value, which the host reads again before each run
//   Combine                if its values are the items' shares of a reduction (FetchScalar.h)
//   HasConstants           if a neighbour past a face may be a constant
//   IsLarge                if its code is too long to repeat for a batch of items
//   IsMutable              whether the worklet may change the value that it is given
//   IsRegular              whether items only read through it or write their own element, so that a task may
//                          reorder one item's stores with another's loads
#pragma once

#include <vtkmlike/exec/FieldNeighborhood.h>
#include <vtkmlike/exec/internal/ThreadIndices.h>

namespace vtkmlike::exec::internal
{

/// A value that refers to its array, so that changing it is the store.
template <typename Value>
concept WriteThrough = Value::WritesThrough;

/// The fetch of FieldIn, FieldOut and FieldInOut. An output that is not also read starts as zero.
template <typename Portal, bool Reads, bool Writes>
struct FetchField
{
  using ValueType = typename Portal::ValueType;
  static constexpr bool IsRead = Reads;
  static constexpr bool IsMutable = Writes;
  static constexpr bool IsRegular =
    ContiguousPortal<Portal> || PitchedPortal<Portal> || ComputedPortal<Portal> || !Writes;

  Portal Values;

  template <typename Indices>
  VTKMLIKE_INLINE ValueType Load(const Indices& at) const
  {
    if constexpr (Reads && PitchedPortal<Portal> && AtGridPoint<Indices>)
    {
      return *AddressIn(Values, at.Boundary.IJK, at.Boundary);
    }
    else if constexpr (Reads || WriteThrough<ValueType>)
    {
      return Values.Get(Writes ? at.Output : at.Input);
    }
    else
    {
      return ValueType{};
    }
  }

  template <typename Indices>
  VTKMLIKE_INLINE void Store(const Indices& at, const ValueType& value) const
  {
    if constexpr (PitchedPortal<Portal> && AtGridPoint<Indices>)
    {
      *AddressIn(Values, at.Boundary.IJK, at.Boundary) = value;
    }
    else if constexpr (ContiguousPortal<Portal> && !VTKMLIKE_CHECKED)
    {
      vtkmlike::internal::intrinsic::StoreBeside(Values.GetArray() + at.Output, value);
    }
    else if constexpr (!WriteThrough<ValueType>)
    {
      Values.Set(at.Output, value);
    }
  }

  bool AllowsNarrow(const Id3&) const
  {
    if constexpr (PitchedPortal<Portal>)
    {
      return Values.IsNarrow();
    }
    else
    {
      return true;
    }
  }
};

/// A field whose elements lie side by side, so that several can move in one instruction.
template <typename Fetch>
concept ContiguousField = ContiguousPortal<decltype(Fetch::Values)> && requires { Fetch::IsRead; };

/// A field with no memory behind it.
template <typename Fetch>
concept ComputedField = ComputedPortal<decltype(Fetch::Values)> && requires { Fetch::IsRead; };

/// The fetch of a FieldInNeighborhood that has no halo.
template <typename Portal>
struct FetchNeighborhood
{
  static constexpr bool IsMutable = false;
  static constexpr bool IsRegular = true;

  Portal Values;

  VTKMLIKE_INLINE FieldNeighborhood<Portal> Load(const ThreadIndicesGrid& at) const
  {
    return { Values, at.Boundary };
  }

  VTKMLIKE_INLINE void Prefetch([[maybe_unused]] const ThreadIndicesGrid& at) const
  {
    if constexpr (AddressedPortal<Portal>)
    {
      PrefetchOnGpu(AddressIn(Values, at.Boundary.IJK, at.Boundary));
    }
  }

  bool AllowsNarrow([[maybe_unused]] const Id3& dimensions) const
  {
    if constexpr (PitchedPortal<Portal>)
    {
      return Values.IsNarrow();
    }
    else
    {
      return IsNarrow<typename Portal::ValueType>(dimensions, DenseStrides(dimensions));
    }
  }
};

/// Each item gets its own copy of the portal, so that a worklet may take it by any kind of reference.
template <typename Portal>
struct FetchWholeArray
{
  static constexpr bool IsMutable = true;
  static constexpr bool IsRegular = requires { typename Portal::ValueType; } && !WritablePortal<Portal>;

  Portal Values;

  VTKMLIKE_INLINE Portal Load(const ThreadIndices&) const { return Values; }
};

/// Loads as a reference, because an execution object can be too large to copy for each item.
template <typename Object>
struct FetchObject
{
  static constexpr bool IsMutable = false;
  static constexpr bool IsRegular = false;

  Object Shared;

  VTKMLIKE_INLINE const Object& Load(const ThreadIndices&) const { return Shared; }
};

/// For an argument that only shapes the launch.
struct FetchNothing
{
  struct Nothing
  {
  };
  static constexpr bool IsMutable = false;
  static constexpr bool IsRegular = true;

  VTKMLIKE_INLINE Nothing Load(const ThreadIndices&) const { return {}; }
};

template <typename Fetch>
concept ShareFetch = requires { typename Fetch::Combine; };

template <typename Fetch>
concept RefreshedFetch = requires(Fetch fetch) { fetch.Refresh(); };

template <typename Fetch>
concept FetchWithConstants = Fetch::HasConstants;

/// A fetch whose value the call stores after the worklet has run. Only field-like fetches declare `IsRead`.
template <typename Fetch>
concept StoringFetch = Fetch::IsMutable && requires { Fetch::IsRead; };

} // namespace vtkmlike::exec::internal
