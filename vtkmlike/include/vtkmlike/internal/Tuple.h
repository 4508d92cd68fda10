// A flat, trivially copyable tuple that works in kernels and compiles quickly.
#pragma once

#include <vtkmlike/internal/Attributes.h>

#include <cstddef>
#include <utility>

namespace vtkmlike::internal
{

template <std::size_t Index, typename T>
struct TupleSlot
{
  T Value;
};

template <typename Indices, typename... Ts>
struct TupleOf;

template <std::size_t... Indices, typename... Ts>
struct TupleOf<std::index_sequence<Indices...>, Ts...> : TupleSlot<Indices, Ts>...
{
};

/// An aggregate: `Tuple<A, B>{ { a }, { b } }` evaluates `a` before `b`.
template <typename... Ts>
using Tuple = TupleOf<std::index_sequence_for<Ts...>, Ts...>;

template <std::size_t Index, typename T>
VTKMLIKE_INLINE T& At(TupleSlot<Index, T>& slot)
{
  return slot.Value;
}

template <std::size_t Index, typename T>
VTKMLIKE_INLINE const T& At(const TupleSlot<Index, T>& slot)
{
  return slot.Value;
}

template <std::size_t Index, typename T>
T TypeOfSlot(const TupleSlot<Index, T>*);

/// The type at `Index` in a pack.
template <std::size_t Index, typename... Ts>
using TypeAt = decltype(TypeOfSlot<Index>(static_cast<Tuple<Ts...>*>(nullptr)));

} // namespace vtkmlike::internal
