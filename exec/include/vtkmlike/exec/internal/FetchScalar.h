// The fetches of a cont::Scalar: one value that all items read, or the result of a reduction. The value that
// one item gives to a reduction is its *share*.
#pragma once

#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/BinaryPredicates.h>
#include <vtkmlike/exec/internal/Call.h>

namespace vtkmlike::exec::internal
{

template <typename T>
struct FetchScalar
{
  static constexpr bool IsMutable = false;
  static constexpr bool IsRegular = true;

  const T* Address;
  /// What host loops read. The compiler could not know that their stores leave `*Address` alone, and would
  /// reload it.
  T Copy{};

  void Refresh() { Copy = *Address; }

  VTKMLIKE_INLINE T Load(const ThreadIndices&) const
  {
    return intrinsic::IsOnGpu ? LoadReadOnly(Address) : Copy;
  }
};

/// The value that changes nothing under `Op`. An operator of the user's may name it as `Identity()`.
template <typename T, typename Op>
VTKMLIKE_INLINE T IdentityOf()
{
  constexpr bool isMinimum = std::is_same_v<Op, Minimum>;
  if constexpr (requires { Op::Identity(); })
  {
    return static_cast<T>(Op::Identity());
  }
  else if constexpr (vtkmlike::internal::IsVec<T>)
  {
    using Component = typename T::ComponentType;
    if constexpr (std::is_same_v<Op, MinAndMax<Component>>)
    {
      return { IdentityOf<Component, Minimum>(), IdentityOf<Component, Maximum>() };
    }
    else
    {
      return T(IdentityOf<Component, Op>());
    }
  }
  else if constexpr (std::is_same_v<Op, Product> || std::is_same_v<Op, LogicalAnd>)
  {
    return T(1);
  }
  else if constexpr (std::is_same_v<Op, BitwiseAnd>)
  {
    return static_cast<T>(-1);
  }
  else if constexpr ((isMinimum || std::is_same_v<Op, Maximum>)&&std::is_floating_point_v<T>)
  {
    return static_cast<T>(isMinimum ? __builtin_huge_val() : -__builtin_huge_val());
  }
  else if constexpr (isMinimum || std::is_same_v<Op, Maximum>)
  {
    constexpr auto largest = static_cast<T>(~UInt64{ 0 } >> (64 - 8 * sizeof(T) + std::is_signed_v<T>));
    return isMinimum ? largest : static_cast<T>(std::is_signed_v<T> ? -largest - 1 : 0);
  }
  else
  {
    return T{};
  }
}

/// An item's share is like an output field, except that the task takes it from the item.
template <typename T, typename Op>
struct FetchShare
{
  using ValueType = T;
  struct Combine
  {
    VTKMLIKE_INLINE T operator()(const T& a, const T& b) const { return static_cast<T>(Op{}(a, b)); }
  };
  static constexpr bool IsRead = false;
  static constexpr bool IsMutable = true;
  static constexpr bool IsRegular = true;

  T* Result;

  VTKMLIKE_INLINE static T GetIdentity() { return IdentityOf<T, Op>(); }
  VTKMLIKE_INLINE T Load(const ThreadIndices&) const { return GetIdentity(); }
  VTKMLIKE_INLINE void Store(const ThreadIndices&, const T&) const {}
};

/// The share for the fetch at `Position`. A fetch that does not reduce has a NoShareAt instead.
template <std::size_t Position, typename Fetch>
struct ShareAt
{
  static constexpr std::size_t Index = Position;
  typename Fetch::ValueType Value;

  VTKMLIKE_INLINE static auto& In(ShareAt& shares) { return shares.Value; }
  VTKMLIKE_INLINE static const auto& In(const ShareAt& shares) { return shares.Value; }
};

template <std::size_t Position, typename Fetch, std::size_t Count>
struct ColumnAt
{
  typename Fetch::ValueType Values[Count];
};

template <std::size_t Position, typename Fetch>
struct NoShareAt
{
};

template <typename Fetches>
struct SharesOf;

/// One value for each reduction of a call, so that they all go through one tree.
template <std::size_t... Is, typename... Fetches>
struct SharesOf<vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Fetches...>>
  : std::conditional_t<ShareFetch<Fetches>, ShareAt<Is, Fetches>, NoShareAt<Is, Fetches>>...
{
  /// Calls `visit(ShareAt*, Fetch*)`, with null pointers, for each reduction.
  VTKMLIKE_INLINE static void ForEach(const auto& visit) { (VisitOne<Is, Fetches>(visit), ...); }

  VTKMLIKE_INLINE static SharesOf From(const auto& item)
  {
    SharesOf shares{};
    ForEach([&]<typename Share>(Share*, auto*) { Share::In(shares) = At<Share::Index>(item).Held; });
    return shares;
  }

  VTKMLIKE_INLINE static SharesOf GetIdentity()
  {
    SharesOf shares{};
    ForEach([&]<typename Share, typename Fetch>(Share*, Fetch*)
            { Share::In(shares) = Fetch::GetIdentity(); });
    return shares;
  }

  struct Combine
  {
    VTKMLIKE_INLINE SharesOf operator()(const SharesOf& a, const SharesOf& b) const
    {
      SharesOf both{};
      ForEach([&]<typename Share, typename Fetch>(Share*, Fetch*)
              { Share::In(both) = typename Fetch::Combine{}(Share::In(a), Share::In(b)); });
      return both;
    }
  };

  /// The shares of `Count` items, with each reduction's side by side.
  template <std::size_t Count>
  struct Columns
    : std::conditional_t<ShareFetch<Fetches>, ColumnAt<Is, Fetches, Count>, NoShareAt<Is, Fetches>>...
  {
    template <typename Share, typename Fetch>
    VTKMLIKE_INLINE auto& Of(Share*, Fetch*)
    {
      return static_cast<ColumnAt<Share::Index, Fetch, Count>&>(*this).Values;
    }

    VTKMLIKE_INLINE void Set(Id index, const SharesOf& shares)
    {
      ForEach([&]<typename Share>(Share* share, auto* fetch)
              { Of(share, fetch)[index] = Share::In(shares); });
    }
  };

  /// Writes these, as the results, to the call's scalars.
  VTKMLIKE_INLINE void Deliver(const Tuple<Fetches...>& fetches) const
  {
    ForEach([&]<typename Share>(Share*, auto*) { *At<Share::Index>(fetches).Result = Share::In(*this); });
  }

private:
  template <std::size_t Position, typename Fetch>
  VTKMLIKE_INLINE static void VisitOne([[maybe_unused]] const auto& visit)
  {
    if constexpr (ShareFetch<Fetch>)
    {
      visit(static_cast<ShareAt<Position, Fetch>*>(nullptr), static_cast<Fetch*>(nullptr));
    }
  }
};

inline namespace VTKMLIKE_BUILD
{

/// A worklet's own fetches, which a call that wraps it may hide.
template <typename Worklet, typename Signature, typename Indices, typename Fetches>
VTKMLIKE_INLINE const Fetches& GetFetches(const WorkletCall<Worklet, Signature, Indices, Fetches>& call)
{
  return call.Arguments;
}

template <typename Call>
using Shares = SharesOf<std::remove_cvref_t<decltype(GetFetches(std::declval<const Call&>()))>>;

/// RunItem, which returns the item's shares.
template <typename Call, typename Indices>
VTKMLIKE_INLINE Shares<Call> RunSharing(const Call& call, const Indices& at)
{
  auto item = call.Load(at);
  call.Compute(item, at);
  call.Store(item, at);
  return Shares<Call>::From(item);
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::exec::internal
