// What a worklet is given during a pass of several steps. Its neighbourhoods then read through a *window*,
// which finds values that are not in the grid's memory, but in a GPU thread's registers or a host thread's
// scratch. StencilDriver.h defines states and fields; a *slot* is one of either.
//
// A pass marches along the grid's last axis, and has its own axes: x; *across*, which is the y of a grid of
// three dimensions; and *along*, which is the last. A grid of two dimensions has one point across.
#pragma once

#include <vtkmlike/worklet/internal/StepCall.h>

namespace vtkmlike::worklet::internal
{

using exec::internal::HaloKind;

/// Converts from the grid's axes to the pass's, or back.
template <IdComponent Rank, typename T>
VTKMLIKE_INLINE Vec<T, 3> ToPassAxes(const Vec<T, 3>& values)
{
  return Rank == 3 ? values : Vec<T, 3>(values[0], values[2], values[1]);
}

/// A StencilBlock on the device, in a pass's axes. Its stride in x is 1.
struct PassBlock
{
  void* Origin;
  Id3 Strides;
  Id3 Start;
  Id3 Extents;
};

/// A pass's box and steps, in its axes.
struct PassPlan
{
  Id3 First;
  Id3 End;
  Id3 Whole;
  Vec<bool, 3> Periodic;
  IdComponent Steps;
  IdComponent Radius;
};

/// An item's indices during a pass. A `Window` has `Get<Fetch>(offset)`, in the pass's axes.
template <typename Window>
struct WindowIndices : ThreadIndicesGrid
{
  Window Near;
  UInt32* Reach;
};

/// The portal of a neighbourhood that reads through a window.
template <typename Fetch, typename Window>
struct WindowPortal
{
  using ValueType = typename Fetch::Value;

  const Fetch& Source;
  Window Near;
  UInt32* Reach;

  VTKMLIKE_INLINE ValueType GetNear(const exec::BoundaryState&, const IdComponent3& offset) const
  {
    NoteReach(Reach, offset);
    if constexpr (Fetch::GridRank == 3)
    {
      return Near.template Get<Fetch>(offset);
    }
    else
    {
      const ValueType inPlane = Near.template Get<Fetch>({ offset[0], 0, offset[1] });
      const exec::HaloFace<ValueType>& face = offset[2] < 0 ? Source.Halo.Y.Low : Source.Halo.Y.High;
      return offset[2] != 0 && face.Kind == HaloKind::Constant ? face.Value : inPlane;
    }
  }
};

/// The fetch of a state or a field during a pass. It is number `Slot` among those, and at `Position` among
/// all the call's fetches. After a step it has the value of the fetch at `From`: an output, a newer time
/// level, or for a field itself. `Around` says whether the worklet reads its neighbours.
template <typename T,
          typename Outside,
          IdComponent Rank,
          std::size_t SlotIndex,
          std::size_t PositionIndex,
          std::size_t FromIndex,
          bool Around>
struct FetchWindow
{
  using Value = T;
  using HaloType = Outside;
  static constexpr IdComponent GridRank = Rank;
  static constexpr std::size_t Slot = SlotIndex;
  static constexpr std::size_t Position = PositionIndex;
  static constexpr std::size_t From = FromIndex;
  static constexpr bool IsState = From != Position;
  static constexpr bool IsOutput = From > Position;
  static constexpr bool IsAround = Around;
  static constexpr bool IsMutable = false;
  static constexpr bool IsRegular = true;

  PassBlock In;
  /// Only of a state.
  PassBlock Out;
  /// In the pass's axes.
  exec::HaloFaces<T> Halo;

  template <typename Window>
  VTKMLIKE_INLINE auto Load(const WindowIndices<Window>& at) const
  {
    if constexpr (IsAround)
    {
      return exec::FieldNeighborhood<WindowPortal<FetchWindow, Window>>({ *this, at.Near, at.Reach },
                                                                        at.Boundary);
    }
    else
    {
      return at.Near.template Get<FetchWindow>({ 0, 0, 0 });
    }
  }
};

template <typename Fetch>
concept WindowFetch = requires { Fetch::From; };

/// An output, which the pass takes from the item.
template <typename T>
struct FetchResult
{
  using ValueType = T;
  static constexpr bool IsRead = false;
  static constexpr bool IsMutable = true;
  static constexpr bool IsRegular = true;

  VTKMLIKE_INLINE T Load(const exec::internal::ThreadIndices&) const { return {}; }
  VTKMLIKE_INLINE void Store(const exec::internal::ThreadIndices&, const T&) const {}
};

/// Calls `visit(fetch)` for each FetchWindow of a call.
template <std::size_t... Is, typename... Fetches, typename Visit>
VTKMLIKE_INLINE void ForEachWindow(
  const vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Fetches...>& fetches, const Visit& visit)
{
  const auto visitOne = [&]<typename Fetch>([[maybe_unused]] const Fetch& fetch)
  {
    if constexpr (WindowFetch<Fetch>)
    {
      visit(fetch);
    }
  };
  (visitOne(vtkmlike::internal::At<Is>(fetches)), ...);
}

/// How a GPU's threads share out a pass (MarchKernel.h). A thread keeps a patch of `Rows` by `Columns` points
/// in registers, in three planes for each step. `Bytes` estimates the register space that one point needs for
/// one step.
template <IdComponent Rank, std::size_t Bytes>
struct MarchShape
{
  /// The steps of a pass. With 1, there is no kernel.
  static constexpr int Levels = Rank == 1 || Bytes > (Rank == 2 ? 64 : 48)
    ? 1
    : (Rank == 2 ? (Bytes <= 8 ? 8 : 4) : (Bytes <= 32 ? 4 : 3));
  static constexpr int Columns = Bytes <= (Rank == 2 ? 16 : 8) ? 4 : (Bytes <= (Rank == 2 ? 32 : 16) ? 2 : 1);
  static constexpr int Rows = Rank == 3 ? 4 : 1;
  /// The warps of a block. In two dimensions each has a tile of its own, and in three they are stacked in y
  /// within one tile.
  static constexpr int Warps = Rank == 3 ? 8 : 4;

  /// The points at each side of a tile that are not kept, in whole patches, and those that are.
  static constexpr int MarginX = (Levels + Columns - 1) / Columns * Columns;
  static constexpr int MarginY = Rank == 3 ? (Levels + Rows - 1) / Rows * Rows : 0;
  static constexpr int Width = 32 * Columns - 2 * MarginX;
  static constexpr int Height = Rank == 3 ? Warps * Rows - 2 * MarginY : 1;
};

} // namespace vtkmlike::worklet::internal
