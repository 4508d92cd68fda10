// The kernel for a TaskStrided1D. A thread loads several items before its first store, so that enough loads
// are in flight to fill the memory bus, and moves contiguous fields 16 bytes at a time.
#pragma once

#include <vtkmlike/exec/internal/TaskStrided.h>

namespace vtkmlike::exec::cuda::internal
{

using namespace exec::internal;

inline constexpr int MapBlockSize = 256;

/// `Width` values that move in one instruction.
template <typename T, int Width>
struct alignas(sizeof(T) * Width) Chunk
{
  T Values[static_cast<std::size_t>(Width)];
};

/// The size of a contiguous field's values, and otherwise 0.
template <typename Fetch>
inline constexpr int ContiguousBytes = 0;

template <ContiguousField Fetch>
inline constexpr int ContiguousBytes<Fetch> = sizeof(typename Fetch::ValueType);

/// The size of any field's values, and otherwise 0.
template <typename Fetch>
inline constexpr int FieldBytes = 0;

template <typename Fetch>
  requires requires { Fetch::IsRead; }
inline constexpr int FieldBytes<Fetch> = sizeof(typename Fetch::ValueType);

inline namespace VTKMLIKE_BUILD
{

template <typename Call, typename Arguments = decltype(Call::Arguments)>
struct MapBatch;

/// The *batch* of items that one thread runs together. A *lane* is an item's number in it.
template <typename Call, std::size_t... Is, typename... Fetches>
struct MapBatch<Call, vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Fetches...>>
{
private:
  static constexpr int ItemBytes = (FieldBytes<Fetches> + ...);

  static constexpr int ChooseWidth()
  {
    // With wide accesses a thread's items are neighbours, so a warp's other accesses would no longer be
    // coalesced. They are used only if every argument is a contiguous or computed field.
    constexpr bool ownsEveryAccess =
      ((ComputedField<Fetches> || (ContiguousField<Fetches> && 16 % Max(ContiguousBytes<Fetches>, 1) == 0)) &&
       ...);
    int largest = 0;
    ((largest = Max(largest, ContiguousBytes<Fetches>)), ...);
    return ownsEveryAccess && largest > 0 ? 16 / largest : 1;
  }

  static constexpr int ChooseSize(int width)
  {
    if (ItemBytes == 0 || ItemBytes > 128)
    {
      return width;
    }
    int smallest = 16;
    ((smallest = ContiguousBytes<Fetches> > 0 ? Min(smallest, ContiguousBytes<Fetches>) : smallest), ...);
    return Max(ItemBytes > 64 ? 2 : 4, Min(16 / smallest, 4 * width));
  }

public:
  /// Items in one wide access, and in the batch.
  static constexpr int Width = Large<Call> ? 1 : ChooseWidth();
  static constexpr int Size = Large<Call> ? 1 : ChooseSize(Width);

  /// Whether the arguments' addresses allow wide accesses.
  static bool IsAligned(const Call& call) { return (IsAligned(At<Is>(call.Arguments)) && ...); }

  /// Runs this thread's share of the MapBlockSize * Size items from `tile`.
  __device__ __forceinline__ static void Run(const Call& call, Id tile, int thread, bool aligned)
  {
    Run(call, tile, thread, Width > 1 && aligned, std::make_integer_sequence<int, Size>{});
  }

private:
  using Item = typename Call::Item;

  struct Items
  {
    Item Lanes[static_cast<std::size_t>(Size)];
  };

  template <typename Fetch>
  static bool IsAligned(const Fetch& fetch)
  {
    if constexpr (ContiguousField<Fetch>)
    {
      return reinterpret_cast<std::uintptr_t>(fetch.Values.GetArray()) % (Width * ContiguousBytes<Fetch>) ==
        0;
    }
    else
    {
      return true;
    }
  }

  // Either way, neighbouring threads touch neighbouring memory.
  __device__ __forceinline__ static ThreadIndices Locate(Id tile, int thread, int lane, bool wide)
  {
    return ThreadIndices{ wide ? tile + thread * Width + (lane / Width * Width * MapBlockSize + lane % Width)
                               : tile + thread + lane * MapBlockSize };
  }

  // The two layouts share one inlined copy of the worklet for each lane.
  template <int... Lanes>
  __device__ __forceinline__ static void Run(
    const Call& call, Id tile, int thread, bool wide, std::integer_sequence<int, Lanes...>)
  {
    Items items = wide ? LoadWide<Lanes...>(call, tile, thread)
                       : Items{ { call.Load(Locate(tile, thread, Lanes, false))... } };
    (call.Compute(items.Lanes[Lanes], Locate(tile, thread, Lanes, wide)), ...);
    if (wide)
    {
      (MoveWide<Is, true>(At<Is>(call.Arguments), items, tile, thread), ...);
    }
    else
    {
      (call.Store(items.Lanes[Lanes], Locate(tile, thread, Lanes, false)), ...);
    }
  }

  template <int... Lanes>
  __device__ __forceinline__ static Items LoadWide(const Call& call, Id tile, int thread)
  {
    // The compiler drops those of these loads that the wide ones replace.
    Items items{ { call.Load(Locate(tile, thread, Lanes, true))... } };
    (MoveWide<Is, false>(At<Is>(call.Arguments), items, tile, thread), ...);
    return items;
  }

  template <typename Fetch>
  __device__ __forceinline__ static typename Fetch::ValueType ToStored(const auto& value)
  {
    if constexpr (requires { Fetch::ToStored(value); })
    {
      return Fetch::ToStored(value);
    }
    else
    {
      return value;
    }
  }

  /// Moves argument `I` of all items from memory, or with `Storing` to memory.
  template <std::size_t I, bool Storing, typename Fetch>
  __device__ __forceinline__ static void MoveWide(const Fetch& fetch, Items& items, Id tile, int thread)
  {
    if constexpr (Width > 1 && ContiguousField<Fetch>)
    {
      using Wide = Chunk<typename Fetch::ValueType, Width>;
      VTKMLIKE_UNROLL
      for (int first = 0; first < Size; first += Width)
      {
        auto* const address = fetch.Values.GetArray() + Locate(tile, thread, first, true).Work;
        if constexpr (Storing && Fetch::IsMutable)
        {
          Wide chunk;
          VTKMLIKE_UNROLL
          for (int i = 0; i < Width; ++i)
          {
            chunk.Values[i] = ToStored<Fetch>(At<I>(items.Lanes[first + i]).Held);
          }
          *reinterpret_cast<Wide*>(address) = chunk;
        }
        else if constexpr (!Storing && Fetch::IsRead)
        {
          const Wide chunk = *reinterpret_cast<const Wide*>(address);
          VTKMLIKE_UNROLL
          for (int i = 0; i < Width; ++i)
          {
            At<I>(items.Lanes[first + i]).Held = chunk.Values[i];
          }
        }
      }
    }
    else if constexpr (Storing && StoringFetch<Fetch>)
    {
      VTKMLIKE_UNROLL
      for (int lane = 0; lane < Size; ++lane)
      {
        fetch.Store(Locate(tile, thread, lane, true), At<I>(items.Lanes[lane]).Held);
      }
    }
  }
};

/// The first `batchedBlocks` blocks each run a whole tile in batches. The others share what is left.
template <typename Call>
__global__ void __launch_bounds__(MapBlockSize)
  MapKernel(const __grid_constant__ TaskStrided1D<Call> task, Id count, UInt32 batchedBlocks, bool aligned)
{
  constexpr Id tileSize = MapBlockSize * MapBatch<Call>::Size;
  if constexpr (MapBatch<Call>::Size > 1)
  {
    if (blockIdx.x < batchedBlocks)
    {
      MapBatch<Call>::Run(task.Call, blockIdx.x * tileSize, static_cast<int>(threadIdx.x), aligned);
      return;
    }
  }
  const Id stride = Id{ gridDim.x - batchedBlocks } * MapBlockSize;
  const Id start = batchedBlocks * tileSize + Id{ blockIdx.x - batchedBlocks } * MapBlockSize + threadIdx.x;
  task(start, count, stride);
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::exec::cuda::internal
