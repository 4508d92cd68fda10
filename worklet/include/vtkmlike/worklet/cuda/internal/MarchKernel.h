// The kernel for several steps of a stencil of radius 1. A block marches along the grid over a tile of it.
// Each thread keeps a patch of the tile, in three planes for each step, in registers; a plane that enters is
// thereby taken through all the steps, each a plane behind the one before. The points around a patch, its
// rim, come by shuffle in x and through shared memory across.
//
// Tiles overlap, since each step can be computed for one point fewer on every side. The worklet runs only for
// the points that the result depends on, so it never sees a value that single steps would not give it. The
// other points pass through a step unchanged, and that also carries ghosts along.
#pragma once

#include <vtkmlike/exec/cuda/internal/SharingKernel.h>
#include <vtkmlike/worklet/internal/MarchAxis.h>
#include <vtkmlike/worklet/internal/Window.h>

#ifndef MARCH_UNROLL
#define MARCH_UNROLL 1
#endif

namespace vtkmlike::worklet::cuda::internal
{

using namespace worklet::internal;
using vtkmlike::internal::At;

/// A PassPlan in 32 bits, with its tiles.
struct MarchPlan
{
  MarchAxis Axes[3];
  int Steps;
  /// The planes of a tile.
  int Depth;
};

/// One row of a patch, which moves in as few instructions as its size allows.
template <typename T, int Columns>
struct alignas(sizeof(T) * Columns % 16 == 0
                 ? 16
                 : (16 % (sizeof(T) * Columns) == 0 ? sizeof(T) * Columns : alignof(T))) PatchRow
{
  T Values[static_cast<std::size_t>(Columns)];
};

/// The value of the lane below or above. Unlike CUDA's own functions, it is dropped if the result is not
/// used.
template <int Delta, typename T>
__device__ __forceinline__ T FromLane(const T& value)
{
  exec::cuda::internal::Words<T> words{};
  memcpy(&words, &value, sizeof(T));
  VTKMLIKE_UNROLL
  for (UInt32& word : words.Values)
  {
    if constexpr (Delta < 0)
    {
      asm("shfl.sync.up.b32 %0, %0, 1, 0, -1;" : "+r"(word));
    }
    else
    {
      asm("shfl.sync.down.b32 %0, %0, 1, 31, -1;" : "+r"(word));
    }
  }
  T other;
  memcpy(&other, &words, sizeof(T));
  return other;
}

__device__ __forceinline__ int Modulo(int index, int extent)
{
  const int rest = index % extent;
  return rest < 0 ? rest + extent : rest;
}

/// Where a thread's patch lies.
struct PatchPlace
{
  int X;
  int Y;
  /// Which of its sides lie on a face of the grid that is not periodic.
  UInt32 Faces;

  static constexpr UInt32 LowX = 1;
  static constexpr UInt32 HighX = 2;
  static constexpr UInt32 LowY = 4;
  static constexpr UInt32 HighY = 8;
};

/// A thread's part of a state or a field. What the worklet never reads of it, the compiler drops.
template <typename Fetch, IdComponent Rank, typename Shape>
struct Patch
{
};

template <WindowFetch Fetch, IdComponent Rank, typename Shape>
struct Patch<Fetch, Rank, Shape>
{
  using T = typename Fetch::Value;
  static constexpr int Columns = Shape::Columns;
  static constexpr int Rows = Shape::Rows;
  static constexpr int Rim = Rank == 3 ? 1 : 0;
  using Row = PatchRow<T, Columns>;

  T Planes[Shape::Levels][3][Rows + 2 * Rim][Columns + 2];
  /// The rims across as they arrived, which a halo may change in `Planes` for one use.
  Row Rims[Shape::Levels][3][2];
  /// The plane that is on its way through the steps, and the next to enter.
  Row Moving[Rows];
  Row Ahead[Rows];

  /// In the block that is read, which is taken to repeat.
  int Offsets[Rows];
  int Column;
  int Plane;
  bool IsWide;

  __device__ __forceinline__ static bool IsAligned(const PassBlock& block, int column)
  {
    const auto bits = reinterpret_cast<UInt64>(static_cast<T*>(block.Origin) + column) |
      static_cast<UInt64>(block.Strides[1] | block.Strides[2]) * sizeof(T);
    return bits % alignof(Row) == 0;
  }

  /// Points from `endX` and `endY` on are not needed, and all read the same memory.
  __device__ __forceinline__ void Begin(
    const PassBlock& in, const PatchPlace& place, int endX, int endY, int z)
  {
    const IdComponent3 start = in.Start;
    const IdComponent3 extents = in.Extents;
    Column = place.X < endX ? Modulo(place.X - start[0], extents[0]) : 0;
    IsWide = Column + Columns <= extents[0] && IsAligned(in, Column);
    Plane = Modulo(z - start[2], extents[2]);
    VTKMLIKE_UNROLL
    for (int r = 0; r < Rows; ++r)
    {
      const int row = Rank == 3 && place.Y + r < endY ? Modulo(place.Y + r - start[1], extents[1]) : 0;
      Offsets[r] = row * static_cast<int>(in.Strides[1]) + Column;
    }
    Load(in);
  }

  __device__ __forceinline__ void Load(const PassBlock& in)
  {
    const T* const plane = static_cast<const T*>(in.Origin) + Plane * in.Strides[2];
    Plane = Plane + 1 == static_cast<int>(in.Extents[2]) ? 0 : Plane + 1;
    if (IsWide)
    {
      VTKMLIKE_UNROLL
      for (int r = 0; r < Rows; ++r)
      {
        Ahead[r] = *reinterpret_cast<const Row*>(plane + Offsets[r]);
      }
      return;
    }
    // Hidden, or each of these addresses would take registers throughout the march.
    int shift =
      static_cast<int>(vtkmlike::internal::intrinsic::HideOrigin(static_cast<UInt32>(Plane))) - Plane;
    VTKMLIKE_UNROLL
    for (int c = 0; c < Columns; ++c)
    {
      VTKMLIKE_UNROLL
      for (int r = 0; r < Rows; ++r)
      {
        Ahead[r].Values[c] = plane[Offsets[r] + shift];
      }
      shift = Column + shift + 1 == static_cast<int>(in.Extents[0]) ? -Column : shift + 1;
    }
  }

  /// `kept` has a bit for each point.
  __device__ __forceinline__ void Store(const PassBlock& out,
                                        const PatchPlace& place,
                                        int z,
                                        UInt32 kept) const
  {
    constexpr UInt32 wholeRow = (1U << Columns) - 1;
    const IdComponent3 start = out.Start;
    const int column = place.X - start[0];
    T* const first = static_cast<T*>(out.Origin) + (z - start[2]) * out.Strides[2] + column;
    const bool isAligned = IsAligned(out, column);
    VTKMLIKE_UNROLL
    for (int r = 0; r < Rows; ++r)
    {
      T* const row = first + (Rank == 3 ? (place.Y + r - start[1]) * static_cast<int>(out.Strides[1]) : 0);
      const UInt32 columns = kept >> (r * Columns) & wholeRow;
      if (columns == wholeRow && isAligned)
      {
        StoreWhole(row, Moving[r]);
      }
      else if (columns != 0)
      {
        VTKMLIKE_UNROLL
        for (int c = 0; c < Columns; ++c)
        {
          if ((columns >> c & 1) != 0)
          {
            row[c] = Moving[r].Values[c];
          }
        }
      }
    }
  }

  /// The first and last rows of each thread's patch. Steps take turns at several copies, so that one barrier
  /// a step is enough.
  __device__ __forceinline__ static Row& Shared(int level, int warp, int side)
  {
    constexpr int copies = Shape::Levels % 2 == 0 ? 2 : Shape::Levels;
    return vtkmlike::internal::intrinsic::BlockMemory<Row[copies][Shape::Warps][2][32], Fetch>()
      .Get()[level % copies][warp][side][threadIdx.x];
  }

  /// Makes the moving plane the newest of a step's three.
  __device__ __forceinline__ void Enter(int level)
  {
    auto& planes = Planes[level];
    VTKMLIKE_UNROLL
    for (int r = Rim; r < Rows + Rim; ++r)
    {
      VTKMLIKE_UNROLL
      for (int c = 1; c <= Columns; ++c)
      {
        planes[0][r][c] = planes[1][r][c];
        planes[1][r][c] = planes[2][r][c];
        planes[2][r][c] = Moving[r - Rim].Values[c - 1];
      }
    }
    if constexpr (Rank == 3 && Fetch::IsAround)
    {
      Shared(level, static_cast<int>(threadIdx.y), 0) = Moving[0];
      Shared(level, static_cast<int>(threadIdx.y), 1) = Moving[Rows - 1];
    }
  }

  /// After a barrier. The rims in x are fetched anew for each use, so that they take no registers in between.
  __device__ __forceinline__ void FetchRims(int level)
  {
    auto& planes = Planes[level];
    if constexpr (Rank == 3)
    {
      const auto warp = static_cast<int>(threadIdx.y);
      auto& rims = Rims[level];
      VTKMLIKE_UNROLL
      for (int plane = 0; plane < 3; ++plane)
      {
        rims[plane][0] = plane < 2 ? rims[plane + 1][0] : Shared(level, Max(warp - 1, 0), 1);
        rims[plane][1] = plane < 2 ? rims[plane + 1][1] : Shared(level, Min(warp + 1, Shape::Warps - 1), 0);
        VTKMLIKE_UNROLL
        for (int c = 0; c < Columns; ++c)
        {
          planes[plane][0][c + 1] = rims[plane][0].Values[c];
          planes[plane][Rows + 1][c + 1] = rims[plane][1].Values[c];
        }
      }
    }
    VTKMLIKE_UNROLL
    for (auto& plane : planes)
    {
      VTKMLIKE_UNROLL
      for (auto& row : plane)
      {
        row[0] = FromLane<-1>(row[Columns]);
        row[Columns + 1] = FromLane<1>(row[1]);
      }
    }
  }

  /// Sets the rims and planes that lie outside the grid.
  __device__ __forceinline__ void ApplyHalo(
    int level, const exec::HaloFaces<T>& halo, UInt32 faces, bool isFirst, bool isLast)
  {
    ApplyFace<0>(level, (faces & PatchPlace::LowX) != 0, halo.X.Low, 0, 1);
    ApplyFace<0>(level, (faces & PatchPlace::HighX) != 0, halo.X.High, Columns + 1, -1);
    if constexpr (Rank == 3)
    {
      ApplyFace<1>(level, (faces & PatchPlace::LowY) != 0, halo.Y.Low, 0, 1);
      ApplyFace<1>(level, (faces & PatchPlace::HighY) != 0, halo.Y.High, Rows + 1, -1);
    }
    ApplyFace<2>(level, isFirst, halo.Z.Low, 0, 1);
    ApplyFace<2>(level, isLast, halo.Z.High, 2, -1);
  }

private:
  /// nvcc would split a plain assignment, to share its parts with the stores of single values.
  __device__ __forceinline__ static void StoreWhole(T* address, const Row& row)
  {
    if constexpr (alignof(Row) == 16)
    {
      uint4 words[sizeof(Row) / 16];
      memcpy(words, &row, sizeof(Row));
      VTKMLIKE_UNROLL
      for (std::size_t i = 0; i < sizeof(Row) / 16; ++i)
      {
        __stwb(reinterpret_cast<uint4*>(address) + i, words[i]);
      }
    }
    else
    {
      *reinterpret_cast<Row*>(address) = row;
    }
  }

  /// Sets the layer `outside` along `Axis`, from which the grid lies in the direction `inward`.
  template <int Axis>
  __device__ __forceinline__ void ApplyFace(
    int level, bool isHere, const exec::HaloFace<T>& face, int outside, int inward)
  {
    if (!isHere || face.Kind == HaloKind::Ghosts)
    {
      return;
    }
    auto& planes = Planes[level];
    VTKMLIKE_UNROLL
    for (int a = 0; a < (Axis == 2 ? Rows + 2 * Rim : 3); ++a)
    {
      VTKMLIKE_UNROLL
      for (int b = 0; b < (Axis == 0 ? Rows + 2 * Rim : Columns + 2); ++b)
      {
        const auto at = [&](int layer) -> T&
        { return Axis == 0 ? planes[a][b][layer] : (Axis == 1 ? planes[a][layer][b] : planes[layer][a][b]); };
        const T nearest = at(outside + inward);
        const T mirrored = at(outside + 2 * inward);
        const T constant = face.Value;
        at(outside) = face.Kind == HaloKind::Clamp
          ? T(nearest)
          : (face.Kind == HaloKind::Mirror ? T(mirrored) : T(constant));
      }
    }
  }
};

template <typename Patches>
struct PatchWindow
{
  const Patches& All;
  int Level;
  int Row;
  int Column;

  template <typename Fetch>
  __device__ __forceinline__ typename Fetch::Value Get(const IdComponent3& offset) const
  {
    // A longer reach is an error.
    const auto limit = [](IdComponent size) { return Min(Max(size, -1), 1); };
    const int row = Fetch::GridRank == 3 ? 1 + Row + limit(offset[1]) : 0;
    return At<Fetch::Position>(All).Planes[Level][1 + limit(offset[2])][row][1 + Column + limit(offset[0])];
  }
};

inline namespace VTKMLIKE_BUILD
{

template <IdComponent Rank, typename Shape, typename Call>
struct March;

template <IdComponent Rank,
          typename Shape,
          typename Worklet,
          typename Signature,
          typename HostIndices,
          std::size_t... Is,
          typename... Fetches>
struct March<Rank,
             Shape,
             exec::internal::WorkletCall<Worklet,
                                         Signature,
                                         HostIndices,
                                         vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Fetches...>>>
{
  using Patches = vtkmlike::internal::Tuple<Patch<Fetches, Rank, Shape>...>;
  using Indices = WindowIndices<PatchWindow<Patches>>;
  using Call =
    exec::internal::WorkletCall<Worklet, Signature, Indices, vtkmlike::internal::Tuple<Fetches...>>;
  static constexpr int Points = Shape::Rows * Shape::Columns;
  static constexpr int Turns = MARCH_UNROLL;

  /// Returns the longest reach.
  __device__ __forceinline__ static UInt32 Run(const Call& call, const MarchPlan& plan)
  {
    const auto warp = static_cast<int>(threadIdx.y);
    const auto& [x, y, along] = plan.Axes;
    const MarchAxis::Span spans[] = {
      x.GetSpan(static_cast<int>(Rank == 3 ? blockIdx.x : blockIdx.x * Shape::Warps + threadIdx.y),
                Shape::Width),
      y.GetSpan(static_cast<int>(blockIdx.y), Shape::Height),
      along.GetSpan(static_cast<int>(blockIdx.z), plan.Depth)
    };
    const IdComponent3 corner(spans[0].Corner, spans[1].Corner, 0);
    const IdComponent3 first(spans[0].First, spans[1].First, spans[2].First);
    const IdComponent3 end(spans[0].End, spans[1].End, spans[2].End);
    const IdComponent3 whole(x.Whole, y.Whole, along.Whole);
    if (first[0] >= end[0])
    {
      return 0;
    }

    // Whether a point is needed from the step that has `left` more after it.
    const auto isNeeded = [&](IdComponent axis, int at, int left)
    {
      return left >= 0 && at >= first[axis] - left && at < end[axis] + left &&
        (plan.Axes[axis].IsPeriodic || static_cast<UInt32>(at) < static_cast<UInt32>(whole[axis]));
    };
    PatchPlace place{ corner[0] - Shape::MarginX + static_cast<int>(threadIdx.x) * Shape::Columns,
                      Rank == 3 ? corner[1] - Shape::MarginY + warp * Shape::Rows : 0, 0 };
    const auto findNeeded = [&](int left)
    {
      UInt32 needed = 0;
#pragma unroll 1
      for (int point = 0; point < Points; ++point)
      {
        const bool isRowNeeded = Rank == 2 || isNeeded(1, place.Y + point / Shape::Columns, left);
        needed |= UInt32{ isRowNeeded && isNeeded(0, place.X + point % Shape::Columns, left) } << point;
      }
      return needed;
    };
    const UInt32 kept = findNeeded(0);
    UInt64 needed = 0;
#pragma unroll 1
    for (int level = 0; level < Shape::Levels; ++level)
    {
      needed |= UInt64{ findNeeded(plan.Steps - 1 - level) } << level * Points;
    }
    place.Faces = (x.IsPeriodic ? 0
                                : (place.X == 0 ? PatchPlace::LowX : 0) |
                       (place.X + Shape::Columns == x.Whole ? PatchPlace::HighX : 0)) |
      (Rank == 2 || y.IsPeriodic ? 0
                                 : (place.Y == 0 ? PatchPlace::LowY : 0) |
           (place.Y + Shape::Rows == y.Whole ? PatchPlace::HighY : 0));

    Patches patches{};
    const auto forEach = [&](const auto& visit)
    {
      ForEachWindow(call.Arguments,
                    [&]<typename Fetch>(const Fetch& fetch) { visit(fetch, At<Fetch::Position>(patches)); });
    };
    forEach(
      [&](const auto& fetch, auto& patch)
      { patch.Begin(fetch.In, place, end[0] + plan.Steps, end[1] + plan.Steps, first[2] - plan.Steps); });

    UInt32 reach = 0;
    const auto march = [&](int z)
    {
      forEach(
        [&](const auto& fetch, auto& patch)
        {
          VTKMLIKE_UNROLL
          for (int r = 0; r < Shape::Rows; ++r)
          {
            patch.Moving[r] = patch.Ahead[r];
          }
          patch.Load(fetch.In);
        });
      // The step `level` computes the plane `z - 1 - level`. These have a bit for each step.
      const auto below = [](int level) { return (1U << Min(Max(level, 0), Shape::Levels + 1)) - 1; };
      const UInt32 fromFirst = along.IsPeriodic ? ~0U : below(z);
      const UInt32 toLast = along.IsPeriodic ? ~0U : ~below(z - whole[2]);
      const UInt32 active =
        z < end[2] + plan.Steps ? below((z - first[2] + plan.Steps) / 2) & fromFirst & toLast : 0;
      const UInt32 atFirst = along.IsPeriodic ? 0 : fromFirst ^ below(z - 1);
      const UInt32 atLast = along.IsPeriodic ? 0 : toLast ^ ~below(z + 1 - whole[2]);
      const UInt32 atFace = place.Faces != 0 ? ~0U : atFirst | atLast;
      VTKMLIKE_UNROLL
      for (int level = 0; level < Shape::Levels; ++level)
      {
        const int plane = z - 1 - level;
        forEach([&](const auto&, auto& patch) { patch.Enter(level); });
        if constexpr (Rank == 3)
        {
          __syncthreads();
        }
        forEach(
          [&]<typename Fetch>(const Fetch& fetch, auto& patch)
          {
            if constexpr (Fetch::IsAround)
            {
              patch.FetchRims(level);
              if ((atFace >> level & 1) != 0) [[unlikely]]
              {
                patch.ApplyHalo(level, fetch.Halo, place.Faces, (atFirst >> level & 1) != 0,
                                (atLast >> level & 1) != 0);
              }
            }
          });
        const UInt32 points = (active >> level & 1) != 0 ? static_cast<UInt32>(needed >> level * Points) : 0;
        VTKMLIKE_UNROLL
        for (int point = 0; point < Points; ++point)
        {
          const int r = point / Shape::Columns;
          const int c = point % Shape::Columns;
          const IdComponent3 at(Modulo(place.X + c, whole[0]), Modulo(place.Y + r, whole[1]),
                                Modulo(plane, whole[2]));
          const Indices indices{ ThreadIndicesGrid({ ToPassAxes<Rank>(at), ToPassAxes<Rank>(whole) }),
                                 { patches, level, r, c },
                                 &reach };
          Step(call, indices, (points >> point & 1) != 0, patches);
        }
      }
      if (z - Shape::Levels >= first[2] && z - Shape::Levels < end[2])
      {
        forEach(
          [&]<typename Fetch>(const Fetch& fetch, const auto& patch)
          {
            if constexpr (Fetch::IsState)
            {
              patch.Store(fetch.Out, place, z - Shape::Levels, kept);
            }
          });
      }
    };
    // Planes change their roles by moves between registers, most of which a few turns at a time avoid.
#pragma unroll 1
    for (int z = first[2] - plan.Steps; z < end[2] + Shape::Levels; z += Turns)
    {
      VTKMLIKE_UNROLL
      for (int turn = 0; turn < Turns; ++turn)
      {
        march(z + turn);
      }
    }
    return reach;
  }

private:
  /// Puts one point's next values into the moving planes.
  __device__ __forceinline__ static void Step(const Call& call,
                                              const Indices& at,
                                              bool isNeeded,
                                              Patches& patches)
  {
    const auto set = [&]<typename Fetch>(const Fetch&, const auto& value)
    { At<Fetch::Position>(patches).Moving[at.Near.Row].Values[at.Near.Column] = value; };
    ForEachWindow(call.Arguments,
                  [&]<typename Fetch>(const Fetch& fetch) {
                    set(fetch, at.Near.template Get<Fetch>({ 0, 0, 0 }));
                  });
    if (isNeeded)
    {
      auto item = call.Load(at);
      call.Compute(item, at);
      ForEachWindow(
        call.Arguments,
        [&]<typename Fetch>(const Fetch& fetch)
        {
          if constexpr (Fetch::IsOutput)
          {
            set(fetch, At<Fetch::From>(item).Held);
          }
          else if constexpr (Fetch::IsState)
          {
            set(fetch,
                at.Near.template Get<vtkmlike::internal::TypeAt<Fetch::From, Fetches...>>({ 0, 0, 0 }));
          }
        });
    }
  }
};

template <IdComponent Rank, typename Shape, typename HostCall>
__global__ void __launch_bounds__(32 * Shape::Warps, 1)
  MarchKernel(const __grid_constant__ typename March<Rank, Shape, HostCall>::Call call,
              const __grid_constant__ MarchPlan plan,
              const __grid_constant__ ReachCheck check)
{
  check(March<Rank, Shape, HostCall>::Run(call, plan));
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::worklet::cuda::internal
