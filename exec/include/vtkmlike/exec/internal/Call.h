// A *call* is a worklet with its fetches (Fetch.h). It handles one item in three steps, Load, Compute and
// Store, which a task can interleave across items.
#pragma once

#include <vtkmlike/exec/FunctorBase.h>
#include <vtkmlike/exec/internal/Fetch.h>
#include <vtkmlike/exec/internal/Placeholders.h>
#include <vtkmlike/internal/Build.h>

namespace vtkmlike::exec::internal
{

template <typename Fetch, typename Indices>
using LoadedFrom =
  Loaded<decltype(std::declval<const Fetch&>().Load(std::declval<const Indices&>())), Fetch::IsMutable>;

/// Whether a worklet, fetch or call has code that is too long to repeat for a batch of items.
template <typename T>
inline constexpr bool Large = false;

template <typename T>
  requires requires { T::IsLarge; }
inline constexpr bool Large<T> = T::IsLarge;

/// The members of the team that runs each item of a worklet, or 0 if its items are not teams.
template <typename Worklet>
inline constexpr IdComponent TeamSizeOf = 0;

template <typename Worklet>
  requires requires { Worklet::TeamSize; }
inline constexpr IdComponent TeamSizeOf<Worklet> = Worklet::TeamSize;

inline namespace VTKMLIKE_BUILD
{

template <typename Worklet, typename Signature, typename Indices, typename Fetches>
struct WorkletCall;

/// A worklet with its arguments.
template <typename Worklet,
          typename Result,
          typename... Parameters,
          typename Indices,
          std::size_t... Is,
          typename... Fetches>
struct WorkletCall<Worklet,
                   Result(Parameters...),
                   Indices,
                   vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Fetches...>>
{
  using Item = Tuple<LoadedFrom<Fetches, Indices>...>;
  static constexpr bool IsLarge = Large<Worklet> || (Large<Fetches> || ...);
  static constexpr bool Reduces = (ShareFetch<Fetches> || ...);
  static constexpr bool HasConstants = (FetchWithConstants<Fetches> || ...);
  static constexpr IdComponent TeamSize = TeamSizeOf<Worklet>;

  Worklet Functor;
  Tuple<Fetches...> Arguments;

  VTKMLIKE_INLINE Item Load(const Indices& at) const { return { { { At<Is>(Arguments).Load(at) } }... }; }

  VTKMLIKE_INLINE void Compute(Item& item, const Indices& at) const
  {
    if constexpr (std::is_void_v<Result>)
    {
      Functor(Parameters::Select(item, at)...);
    }
    else
    {
      auto& result = Result::Select(item, at);
      result =
        static_cast<std::remove_reference_t<decltype(result)>>(Functor(Parameters::Select(item, at)...));
    }
  }

  VTKMLIKE_INLINE void Store(const Item& item, const Indices& at) const
  {
    (StoreOne(At<Is>(Arguments), At<Is>(item), at), ...);
  }

  VTKMLIKE_INLINE void Prefetch(const Indices& at) const { (PrefetchOne(At<Is>(Arguments), at), ...); }

  void Refresh()
    requires(RefreshedFetch<Fetches> || ...)
  {
    (RefreshOne(At<Is>(Arguments)), ...);
  }

private:
  template <typename Fetch>
  static void RefreshOne([[maybe_unused]] Fetch& fetch)
  {
    if constexpr (RefreshedFetch<Fetch>)
    {
      fetch.Refresh();
    }
  }

  template <typename Fetch>
  VTKMLIKE_INLINE static void PrefetchOne([[maybe_unused]] const Fetch& fetch,
                                          [[maybe_unused]] const Indices& at)
  {
    if constexpr (requires { fetch.Prefetch(at); })
    {
      fetch.Prefetch(at);
    }
  }

  template <typename Fetch, typename Value>
  VTKMLIKE_INLINE static void StoreOne(const Fetch& fetch, const Value& value, const Indices& at)
  {
    if constexpr (StoringFetch<Fetch>)
    {
      fetch.Store(at, value.Held);
    }
  }
};

/// A bare functor, which does its own loads and stores. On a grid it is given (i, j, k) if it takes an Id3,
/// and otherwise the flat index.
template <typename Function>
struct FunctorCall
{
  using Item = Tuple<>;
  static constexpr bool Reduces = false;
  static constexpr bool HasConstants = false;

  Function Functor;
  /// An irregular fetch, so that tasks assume nothing about the functor's own accesses.
  Tuple<FetchObject<FetchNothing>> Arguments{};

  VTKMLIKE_INLINE Item Load(const ThreadIndices&) const { return {}; }
  VTKMLIKE_INLINE void Store(const Item&, const ThreadIndices&) const {}
  VTKMLIKE_INLINE void Prefetch(const ThreadIndicesGrid&) const {}

  VTKMLIKE_INLINE void Compute(Item&, const ThreadIndices& at) const { Functor(at.Work); }

  VTKMLIKE_INLINE void Compute(Item&, const ThreadIndicesGrid& at) const
  {
    if constexpr (std::is_invocable_v<const Function&, Id3>)
    {
      Functor(at.Boundary.IJK);
    }
    else
    {
      Functor(at.Work);
    }
  }
};

/// A call whose indices are worked out from the task's by `Locate`.
template <typename Call, typename Locator>
struct LocatedCall : Call
{
  using Item = typename Call::Item;

  Locator Locate;

  VTKMLIKE_INLINE Item Load(const auto& at) const { return Call::Load(Locate(at)); }
  VTKMLIKE_INLINE void Compute(Item& item, const auto& at) const { Call::Compute(item, Locate(at)); }
  VTKMLIKE_INLINE void Store(const Item& item, const auto& at) const { Call::Store(item, Locate(at)); }
  VTKMLIKE_INLINE void Prefetch(const auto& at) const { Call::Prefetch(Locate(at)); }
};

/// A LocatedCall in a linear task. Its `Arguments` hide the real ones, so that the task does not assume that
/// item i is at element i of the fields.
template <typename Call, typename Locator>
struct IndirectCall : LocatedCall<Call, Locator>
{
  Tuple<FetchObject<FetchNothing>> Arguments{};
};

/// All three steps for one item.
template <typename Call, typename Indices>
VTKMLIKE_INLINE void RunItem(const Call& call, const Indices& at)
{
  auto item = call.Load(at);
  call.Compute(item, at);
  call.Store(item, at);
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::exec::internal
