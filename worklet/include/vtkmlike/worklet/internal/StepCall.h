// One step of an iterated stencil over a box, as an ordinary launch that also sees that the worklet keeps
// within its radius. This is what runs in the kernel, and RunStep.h starts it.
#pragma once

#include <vtkmlike/exec/internal/Call.h>
#include <vtkmlike/exec/internal/ErrorReporter.h>
#include <vtkmlike/exec/internal/FetchWithHalo.h>

namespace vtkmlike::worklet::internal
{

using exec::internal::ThreadIndicesGrid;

/// Raises `*longest` to the offset's *reach*, its greatest length along an axis. A reach of 1 counts as 0,
/// since every radius allows it. So for the usual stencil, of constant offsets to the nearest points, the
/// whole check folds away.
VTKMLIKE_INLINE void NoteReach(UInt32* longest, const IdComponent3& offset)
{
  using exec::internal::SizeOf;
  const UInt32 reach = Max(Max(SizeOf(offset[0]), SizeOf(offset[1])), SizeOf(offset[2]));
  *longest = Max(*longest, reach > 1 ? reach : 0U);
}

/// Fails the launch if a reach exceeds the radius.
struct ReachCheck
{
  IdComponent Radius;
  exec::internal::ErrorReporter Reporter{};

  VTKMLIKE_INLINE void operator()(UInt32 reach) const
  {
    if (reach > 0 && reach > static_cast<UInt32>(Radius))
    {
      Reporter.Report("The stencil reads a value ", Id{ reach }, " points away, but its radius is set to ",
                      Id{ Radius }, ".");
    }
  }
};

/// A HaloPortal that notes the reach of each read.
template <typename Portal, typename Halo>
struct ReachingPortal : exec::internal::HaloPortal<Portal, Halo>
{
  UInt32* Reach = nullptr;

  VTKMLIKE_INLINE auto GetNear(const exec::BoundaryState& center, const IdComponent3& offset) const
  {
    NoteReach(Reach, offset);
    return exec::internal::HaloPortal<Portal, Halo>::GetNear(center, offset);
  }
};

/// Where a step's box lies. The fetches are indexed within the box, but the worklet's Boundary and WorkIndex
/// refer to the whole grid.
template <IdComponent Rank>
struct StepPlace
{
  Id3 First;
  Id3 Whole;

  /// A box reaches at most one period outside a periodic grid.
  VTKMLIKE_INLINE ThreadIndicesGrid InWhole(const ThreadIndicesGrid& at) const
  {
    Id3 point = at.Boundary.IJK + First;
    for (IdComponent axis = 0; axis < Rank; ++axis)
    {
      point[axis] += point[axis] < 0 ? Whole[axis] : (point[axis] < Whole[axis] ? 0 : -Whole[axis]);
    }
    return ThreadIndicesGrid({ point, Whole });
  }
};

struct RangeIn;

/// A worklet with the tags of StencilTags.h in place of its own.
template <typename Worklet, typename... Tags>
struct Stepped : Worklet
{
  using NamedAs = Worklet;
  using ControlSignature = void(RangeIn, Tags...);

  template <typename Range>
  static Range GetRange(const Range& range)
  {
    return range;
  }
};

inline namespace VTKMLIKE_BUILD
{

/// A call for one step, which checks the worklet's reach.
template <typename Call, IdComponent Rank>
struct StepCall : Call
{
  StepPlace<Rank> Where;
  ReachCheck Check;
  /// On the host, the longest reach in a box of points, since a test at each would stop vectorisation.
  UInt32* BoxReach = nullptr;

  struct Item
  {
    typename Call::Item Loaded;
    UInt32 Reach;
  };

  VTKMLIKE_INLINE Item Load(const ThreadIndicesGrid& at) const { return { Call::Load(at), 0 }; }

  VTKMLIKE_INLINE void Compute(Item& item, const ThreadIndicesGrid& at) const
  {
    // Not a member of the item, which would leave the GPU's registers if it pointed into itself.
    UInt32 reach = 0;
    Watch(item.Loaded, &reach);
    Call::Compute(item.Loaded, Where.InWhole(at));
    Watch(item.Loaded, nullptr);
    item.Reach = reach;
  }

  /// The reach is tested only here, so that no branch comes between the loads of a GPU thread's points.
  VTKMLIKE_INLINE void Store(const Item& item, const ThreadIndicesGrid& at) const
  {
    Call::Store(item.Loaded, at);
    if constexpr (!requires { decltype(Call::Functor)::ReadsOffsets; })
    {
      if (item.Reach > 0 && BoxReach != nullptr)
      {
        *BoxReach = Max(*BoxReach, item.Reach);
      }
      else
      {
        Check(item.Reach);
      }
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
    if constexpr (requires { value.GetPortal().Reach; })
    {
      value.GetPortal().Reach = reach;
    }
  }
};

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::worklet::internal
