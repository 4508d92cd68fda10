#pragma once

#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/exec/internal/Pairwise.h>
#include <vtkmlike/internal/Intrinsics.h>

namespace vtkmlike::exec
{

/// The `Size` members that together run one item of a worklet::WorkletTeam, and the memory that they share.
///
/// On a GPU the members are the threads of a block, and all of them run the worklet's body. On the host one
/// thread runs the body, and takes each member's part of a loop in turn. The results have the same bits on
/// every device if the body keeps these rules:
///
/// - Outside the functions that it passes to ForEach, Reduce and the like, the body does the same for every
///   member, and writes no memory.
/// - All members call each of those, and never one from within another. Each ends with a barrier.
template <IdComponent Size, typename Scratch>
class Team
{
  static_assert(Size >= 32 && Size <= 256 && (Size & (Size - 1)) == 0,
                "A team has 32, 64, 128 or 256 members.");
  static_assert(std::is_trivially_copyable_v<Scratch> && sizeof(Scratch) <= 32768,
                "A team's scratch is a trivially copyable type of at most 32,768 bytes.");
  static constexpr bool IsOnGpu = vtkmlike::internal::intrinsic::IsOnGpu;

public:
  /// One value for each member, which only that member may use. A GPU keeps it in registers.
  template <typename T>
  class Private
  {
  public:
    /// The value of `member`, which must be the caller's own number.
    VTKMLIKE_INLINE T& operator[](IdComponent member) { return Values[IsOnGpu ? 0 : member]; }

  private:
    T Values[static_cast<std::size_t>(IsOnGpu ? 1 : Size)]{};
  };

  VTKMLIKE_INLINE static constexpr IdComponent GetSize() { return Size; }

  /// The memory that the members share. Its contents are unspecified when the item begins.
  VTKMLIKE_INLINE Scratch& GetScratch() const { return Shared.Get(); }

  /// Waits for all members. It is needed between reading scratch outside these functions and changing it.
  VTKMLIKE_INLINE static void Barrier() { vtkmlike::internal::intrinsic::SyncBlock(); }

  /// Each member calls `function(member)` with its own number.
  VTKMLIKE_INLINE static void ForEachMember(const auto& function)
  {
    if constexpr (IsOnGpu)
    {
      function(vtkmlike::internal::intrinsic::GetThreadInBlock());
    }
    else
    {
      for (IdComponent member = 0; member < Size; ++member)
      {
        function(member);
      }
    }
    Barrier();
  }

  /// Calls `function(index)` for each index below `count`, which goes to the member `index % Size`.
  VTKMLIKE_INLINE static void ForEach(Id count, const auto& function)
  {
    for (Id index = vtkmlike::internal::intrinsic::GetThreadInBlock(); index < count;
         index += IsOnGpu ? Size : 1)
    {
      function(index);
    }
    Barrier();
  }

  /// One member calls `function()`.
  VTKMLIKE_INLINE static void Once(const auto& function)
  {
    ForEach(1, [&](Id) { function(); });
  }

  /// Gives every member `identity` combined with `get(index)` for each index below `count`. `op` must be
  /// associative and commutative, and `identity` must change nothing under it.
  template <typename T, typename Op>
  VTKMLIKE_INLINE static T Reduce(Id count, const auto& get, const T& identity, const Op& op)
  {
    const auto combine = [&](const T& a, const T& b) { return static_cast<T>(op(a, b)); };
    const Memory<T> memory;
    Work<T>& work = memory.Get();
    Private<T> own;
    ForEachMember([&](IdComponent member) { own[member] = identity; });
    ForEach(count,
            [&](Id index)
            {
              T& sum = own[static_cast<IdComponent>(index % Size)];
              sum = combine(sum, static_cast<T>(get(index)));
            });
    ForEachMember([&](IdComponent member) { work.Members[member] = own[member]; });
    ForEach(Groups,
            [&](Id group)
            {
              const internal::Addressed<T> members{ work.Members + group * GroupSize };
              work.Totals[group] = internal::Pairwise<GroupSize>(members, 0, GroupSize, combine);
            });
    const T total = internal::Pairwise<Groups>(internal::Addressed<T>{ work.Totals }, 0, Groups, combine);
    Barrier();
    return total;
  }

  /// Gives every member the sum of `get(index)` over the indices below `count`.
  VTKMLIKE_INLINE static auto Sum(Id count, const auto& get)
  {
    return Reduce(count, get, std::remove_cvref_t<decltype(get(Id{}))>{}, vtkmlike::Sum{});
  }

  /// Computes running sums. For each index below `count`, it calls `put(index, sum)` with the sum of `get`
  /// over the earlier indices. It gives every member the total. An index's `get` is called before its `put`,
  /// by the same member.
  VTKMLIKE_INLINE static auto ScanExclusive(Id count, const auto& get, const auto& put)
  {
    using T = std::remove_cvref_t<decltype(get(Id{}))>;
    const auto add = [](const T& a, const T& b) { return static_cast<T>(a + b); };
    const Memory<T> memory;
    Work<T>& work = memory.Get();
    T carry{};
    for (Id first = 0; first < count; first += Size)
    {
      ForEach(Size,
              [&](Id member) { work.Members[member] = first + member < count ? get(first + member) : T{}; });
      ForEach(Groups,
              [&](Id group)
              {
                T sum{};
                for (Id member = group * GroupSize; member < (group + 1) * GroupSize; ++member)
                {
                  const T value = work.Members[member];
                  work.Members[member] = sum;
                  sum = add(sum, value);
                }
                work.Totals[group] = sum;
              });
      const auto before = [&](Id group)
      {
        T sum = carry;
        for (Id earlier = 0; earlier < group; ++earlier)
        {
          sum = add(sum, work.Totals[earlier]);
        }
        return sum;
      };
      const T next = before(Groups);
      ForEach(Min(count - first, Id{ Size }),
              [&](Id member) { put(first + member, add(before(member / GroupSize), work.Members[member])); });
      carry = next;
    }
    return carry;
  }

private:
  /// Sums and scans go over groups of members first, and then over the groups.
  static constexpr IdComponent GroupSize = 16;
  static constexpr IdComponent Groups = Size / GroupSize;

  template <typename T>
  struct Work
  {
    T Members[static_cast<std::size_t>(Size)];
    T Totals[static_cast<std::size_t>(Groups)];
  };
  template <typename T>
  using Memory = vtkmlike::internal::intrinsic::BlockMemory<Work<T>, Team>;

  vtkmlike::internal::intrinsic::BlockMemory<Scratch, Team> Shared;
};

} // namespace vtkmlike::exec
