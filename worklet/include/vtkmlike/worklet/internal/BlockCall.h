// Runs a stencil's call over part of a block of the grid, and sees that it keeps within its radius.
#pragma once

#include <vtkmlike/cont/internal/RunCall.h>
#include <vtkmlike/exec/internal/ErrorReporter.h>

namespace vtkmlike::worklet::internal
{

using exec::internal::ThreadIndicesGrid;

/// A box of a block of the grid. Memory is addressed within the block, and the worklet is told its place in
/// the whole.
template <IdComponent Rank, bool IsPeriodic>
struct BlockRange : cont::internal::GridRange<Rank>
{
  Id3 First;
  Id3 Block;
  Id3 Origin;
  Id3 Whole;
  IdComponent Radius;

  VTKMLIKE_INLINE ThreadIndicesGrid InBlock(const ThreadIndicesGrid& at) const
  {
    Id3 point = at.Boundary.IJK + First;
    if (at.Boundary.GetHints().Narrow)
    {
      point = Vec3ui_32(at.Boundary.IJK) + Vec3ui_32(First);
    }
    return ThreadIndicesGrid({ point, Block, at.Boundary.GetHints() });
  }

  VTKMLIKE_INLINE ThreadIndicesGrid InWhole(const ThreadIndicesGrid& at) const
  {
    Id3 point = at.Boundary.IJK + First + Origin;
    for (IdComponent axis = 0; IsPeriodic && axis < Rank; ++axis)
    {
      if (point[axis] < 0 || point[axis] >= Whole[axis])
      {
        point[axis] = (point[axis] % Whole[axis] + Whole[axis]) % Whole[axis];
      }
    }
    return ThreadIndicesGrid({ point, Whole });
  }
};

/// A halo that records how far the worklet reaches.
template <typename Halo>
struct ReachingHalo : Halo
{
  UInt32* Reach = nullptr;

  /// Returns whether the offset was worth recording. The radius is at least 1, so for the usual stencil, of
  /// constant offsets to the nearest points, the whole check folds away.
  VTKMLIKE_INLINE bool NoteReach(IdComponent i, IdComponent j, IdComponent k) const
  {
    const UInt32 reach = Max(Max(SizeOf(i), SizeOf(j)), SizeOf(k));
    *Reach = Max(*Reach, reach > 1 ? reach : 0U);
    return reach > 1;
  }

private:
  VTKMLIKE_INLINE static UInt32 SizeOf(IdComponent offset)
  {
    return offset < 0 ? 0U - static_cast<UInt32>(offset) : static_cast<UInt32>(offset);
  }
};

inline namespace VTKMLIKE_BUILD
{

template <typename Call, typename Range>
struct BlockCall : Call
{
  Range Where;
  exec::internal::ErrorReporter Reporter;
  /// On the host, the longest reach in a box of points, since a test at each would stop vectorisation.
  UInt32* BoxReach = nullptr;

  struct Item
  {
    typename Call::Item Loaded;
    UInt32 Reach;
  };

  VTKMLIKE_INLINE Item Load(const ThreadIndicesGrid& at) const
  {
    return { Call::Load(Where.InBlock(at)), 0 };
  }

  VTKMLIKE_INLINE void Compute(Item& item, const ThreadIndicesGrid& at) const
  {
    // Apart from the item, which would leave the GPU's registers if it pointed into itself.
    UInt32 reach = 0;
    Watch(item.Loaded, &reach);
    Call::Compute(item.Loaded, Where.InWhole(at));
    Watch(item.Loaded, nullptr);
    item.Reach = reach;
  }

  /// The reach is tested only here, so that no branch comes between the loads of a GPU thread's points.
  VTKMLIKE_INLINE void Store(const Item& item, const ThreadIndicesGrid& at) const
  {
    Call::Store(item.Loaded, Where.InBlock(at));
    if constexpr (!requires { decltype(Call::Functor)::KeepsToRadius; })
    {
      if (item.Reach > 0 && BoxReach != nullptr)
      {
        *BoxReach = Max(*BoxReach, item.Reach);
      }
      else
      {
        CheckReach(item.Reach);
      }
    }
  }

  VTKMLIKE_INLINE void Prefetch(const ThreadIndicesGrid& at) const { Call::Prefetch(Where.InBlock(at)); }

  VTKMLIKE_INLINE void CheckReach(UInt32 reach) const
  {
    if (reach > 0 && reach > static_cast<UInt32>(Where.Radius))
    {
      Reporter.Report("The stencil reads a value ", Id{ reach },
                      " points away, but StencilOptions::Radius is ", Id{ Where.Radius }, ".");
    }
  }

private:
  template <std::size_t... Is, typename... Values>
  VTKMLIKE_INLINE static void Watch(
    vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Values...>& loaded, UInt32* reach)
  {
    (WatchOne(vtkmlike::internal::At<Is>(loaded).Held, reach), ...);
  }

  template <typename Value>
  VTKMLIKE_INLINE static void WatchOne([[maybe_unused]] Value& value, [[maybe_unused]] UInt32* reach)
  {
    if constexpr (requires { value.GetHalo().Reach; })
    {
      value.GetHalo().Reach = reach;
    }
  }
};

/// RunCall finds this in place of the plain one.
template <typename Call, typename Range>
__attribute__((flatten, noinline)) void RunOnHost(
  const exec::internal::TaskStrided3D<BlockCall<Call, Range>>& shared, const Id3& begin, const Id3& end)
{
  auto task = shared;
  UInt32 reach = 0;
  task.Call.BoxReach = &reach;
  RunBox(task, begin, end);
  shared.Call.CheckReach(reach);
}

template <typename Call, IdComponent Rank, bool IsPeriodic>
void RunCall(cont::internal::Launch& launch, Call call, const BlockRange<Rank, IsPeriodic>& range)
{
  using Block = BlockCall<Call, BlockRange<Rank, IsPeriodic>>;
  cont::internal::RunCall(launch, Block{ std::move(call), range, { launch.GetErrorBuffer() } },
                          cont::internal::GridRange<Rank>{ range.Dimensions });
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::worklet::internal
