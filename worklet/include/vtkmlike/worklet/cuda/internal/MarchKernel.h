// The kernel that takes several steps of a stencil of radius 1 in one pass over memory.
//
// The grid is cut into tiles, and a block *marches* through one: plane by plane, along the grid's last axis.
// Each thread holds a *patch*, a few points of a plane, in registers. It keeps three planes of its patch for
// each step, or *level*. A plane that enters is thus taken through all the steps, each one plane behind the
// step before. The points around a patch are its *rim*. They come by shuffle in x, and through shared memory
// in y.
//
// Tiles overlap, since each step can be computed for one point fewer on every side. The worklet also runs for
// the points that the result does not depend on, since a test for each would halve the speed. Its errors at
// those unneeded points are dropped.
//
// A *turn* is the work for one entering plane. In a *careful* turn, unneeded points keep their values through
// a step. That carries ghost values along, lets a pass have fewer steps than the kernel has levels, and takes
// the halo through the steps at both ends of the grid.
#pragma once

#include <vtkmlike/worklet/cuda/internal/Patch.h>
#include <vtkmlike/worklet/internal/MarchAxis.h>

namespace vtkmlike::worklet::cuda::internal
{

using vtkmlike::internal::At;

/// A PassPlan in 32 bits, with its tiles.
struct MarchPlan
{
  MarchAxis Axes[3];
  int Steps;
  /// The planes of a tile.
  int Depth;
  /// Whether every turn must be careful, and not only those at the ends of the grid.
  bool IsCareful;
};

/// A bit for each of the `count` indices from `at` that is from `first` up to `end`.
__device__ __forceinline__ UInt32 MaskBetween(int at, int count, int first, int end)
{
  const auto below = [&](int index) { return (1U << Min(Max(index - at, 0), count)) - 1; };
  return below(end) & ~below(first);
}

/// The window (Window.h) on a thread's registers, around one point of its patch at one level.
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
    // An offset beyond 1 is reported by the ReachCheck. Until then it must stay within the patch.
    const auto limit = [](IdComponent size) { return Min(Max(size, -1), 1); };
    const int row = Fetch::GridRank == 3 ? 1 + Row + limit(offset[1]) : 0;
    return At<Fetch::Position>(All).Planes[Level][1 + limit(offset[2])][row][1 + Column + limit(offset[0])];
  }
};

inline namespace VTKMLIKE_BUILD
{

/// One thread's march, for a call that was made for the host's indices.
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
  /// Whether the worklet has an argument that it might index by a value, and so must see only true values.
  static constexpr bool LooksUp = !((WindowFetch<Fetches> || exec::internal::StoringFetch<Fetches> ||
                                     exec::internal::RefreshedFetch<Fetches> ||
                                     std::is_same_v<Fetches, exec::internal::FetchNothing>)&&...);

  /// Returns the longest offset that the worklet read, as NoteReach keeps it.
  __device__ __forceinline__ static UInt32 Run(const Call& call, const MarchPlan& plan)
  {
    const auto& [x, y, along] = plan.Axes;
    const MarchAxis::Span spans[] = {
      x.GetSpan(static_cast<int>(Rank == 3 ? blockIdx.x : blockIdx.x * Shape::Warps + threadIdx.y),
                Shape::Width),
      y.GetSpan(static_cast<int>(blockIdx.y), Shape::Height),
      along.GetSpan(static_cast<int>(blockIdx.z), plan.Depth)
    };
    const IdComponent3 first(spans[0].First, spans[1].First, spans[2].First);
    const IdComponent3 end(spans[0].End, spans[1].End, spans[2].End);
    const IdComponent3 whole(x.Whole, y.Whole, along.Whole);
    if (first[0] >= end[0])
    {
      return 0;
    }

    PatchPlace place{
      spans[0].Corner - Shape::MarginX + static_cast<int>(threadIdx.x) * Shape::Columns,
      Rank == 3 ? spans[1].Corner - Shape::MarginY + static_cast<int>(threadIdx.y) * Shape::Rows : 0, 0
    };
    const auto addFace = [&](const MarchAxis& axis, bool isOnFace, UInt32 face)
    { place.Faces |= isOnFace && !axis.IsPeriodic ? face : 0; };
    addFace(x, place.X == 0, PatchPlace::LowX);
    addFace(x, place.X + Shape::Columns == x.Whole, PatchPlace::HighX);
    addFace(y, place.Y == 0, PatchPlace::LowY);
    addFace(y, place.Y + Shape::Rows == y.Whole, PatchPlace::HighY);

    // A bit for each of `count` indices from `at` that the result depends on, at the step that has `left`
    // more steps after it.
    const auto findAlong = [&](IdComponent axis, int at, int count, int left)
    {
      const bool isOpen = plan.Axes[axis].IsPeriodic;
      const int low = first[axis] - left;
      const int high = end[axis] + left;
      return left < 0
        ? 0
        : MaskBetween(at, count, isOpen ? low : Max(low, 0), isOpen ? high : Min(high, whole[axis]));
    };
    const auto findNeeded = [&](int left)
    {
      const UInt32 columns = findAlong(0, place.X, Shape::Columns, left);
      const UInt32 rows = Rank == 3 ? findAlong(1, place.Y, Shape::Rows, left) : 1;
      UInt32 points = 0;
      VTKMLIKE_UNROLL
      for (int r = 0; r < Shape::Rows; ++r)
      {
        points |= (rows >> r & 1) * columns << r * Shape::Columns;
      }
      return points;
    };
    const UInt32 kept = findNeeded(0);
    UInt64 needed = 0;
    VTKMLIKE_UNROLL
    for (int level = 0; level < Shape::Levels; ++level)
    {
      needed |= UInt64{ findNeeded(plan.Steps - 1 - level) } << level * Points;
    }

    Patches patches{};
    const auto forEach = [&](const auto& visit)
    {
      ForEachWindow(call.Arguments,
                    [&]<typename Fetch>(const Fetch& fetch) { visit(fetch, At<Fetch::Position>(patches)); });
    };
    const int begin = first[2] - plan.Steps;
    forEach(
      [&]<typename Fetch>(const Fetch& fetch, auto& patch)
      {
        IdComponent3 low = first - plan.Steps;
        IdComponent3 high = end + plan.Steps;
        VTKMLIKE_UNROLL
        for (IdComponent axis = 0; axis < 2; ++axis)
        {
          const auto start = static_cast<int>(fetch.In.Start[axis]);
          low[axis] = plan.Axes[axis].IsPeriodic ? low[axis] : Max(low[axis], start);
          high[axis] = plan.Axes[axis].IsPeriodic
            ? high[axis]
            : Min(high[axis], start + static_cast<int>(fetch.In.Extents[axis]));
        }
        patch.BeginLoads(fetch.In, place, low, high);
        patch.FillPlanes();
        if constexpr (Fetch::IsState)
        {
          patch.BeginStores(fetch.Out, place, begin - Shape::Levels, kept);
        }
      });

    // While plane `z` enters, the step `level` computes plane `z - 1 - level`.
    UInt32 reach = 0;
    const auto takeTurn = [&]<bool IsCareful>(int z)
    {
      forEach([&](const auto& fetch, auto& patch) { patch.Advance(fetch.In); });
      UInt64 points = needed;
      VTKMLIKE_UNROLL
      for (int level = 0; level < Shape::Levels; ++level)
      {
        const UInt64 all = ((UInt64{ 1 } << Points) - 1) << level * Points;
        points &= findAlong(2, z - 1 - level, 1, plan.Steps - 1 - level) != 0 ? ~UInt64{ 0 } : ~all;
      }
      const bool isKept =
        static_cast<UInt32>(z - Shape::Levels - first[2]) < static_cast<UInt32>(end[2] - first[2]);
      const int firstLevel = IsCareful && !along.IsPeriodic ? z - 1 : -1;
      const int lastLevel = IsCareful && !along.IsPeriodic ? z - whole[2] : -1;
      forEach(
        [&]<typename Fetch>(const Fetch& fetch, auto& patch)
        {
          if (Fetch::IsAround &&
              (static_cast<UInt32>(firstLevel) < Shape::Levels ||
               static_cast<UInt32>(lastLevel) < Shape::Levels))
          {
            VTKMLIKE_UNROLL
            for (int level = 0; level < Shape::Levels; ++level)
            {
              patch.PrepareFirst(level, level == firstLevel, fetch.Halo.Z.Low);
              patch.PrepareLast(level, level == lastLevel, fetch.Halo.Z.High);
            }
          }
        });

      VTKMLIKE_UNROLL
      for (int level = 0; level < Shape::Levels; ++level)
      {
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
              patch.ApplyHalo(level, fetch.Halo, place.Faces, level == firstLevel, level == lastLevel);
            }
          });
        VTKMLIKE_UNROLL
        for (int point = 0; point < Points; ++point)
        {
          const int r = point / Shape::Columns;
          const int c = point % Shape::Columns;
          const IdComponent3 at(Modulo(place.X + c, whole[0]), Modulo(place.Y + r, whole[1]),
                                Modulo(z - 1 - level, whole[2]));
          const Indices indices{ ThreadIndicesGrid({ ToPassAxes<Rank>(at), ToPassAxes<Rank>(whole) }),
                                 { patches, level, r, c },
                                 nullptr };
          reach = Max(reach,
                      Step<IsCareful>(call, indices, (points >> (level * Points + point) & 1) != 0, patches));
        }
      }
      forEach(
        [&]<typename Fetch>(const Fetch& fetch, auto& patch)
        {
          if constexpr (Fetch::IsState)
          {
            patch.Store(fetch.Out, isKept, kept);
          }
        });
    };
    const int stop = end[2] + Shape::Levels;
    const int quickFirst = plan.IsCareful ? stop : (along.IsPeriodic ? begin : Shape::Levels + 1);
    const int quickEnd = along.IsPeriodic ? stop : Min(stop, whole[2]);
    for (int z = begin; z < stop;)
    {
      // Unrolling would save moves between registers, but leaves too few of them free.
#pragma unroll 1
      for (; z >= quickFirst && z < quickEnd; ++z)
      {
        takeTurn.template operator()<false>(z);
      }
      if (z < stop)
      {
        takeTurn.template operator()<true>(z++);
      }
    }
    return reach;
  }

private:
  /// Puts one point's next values into the moving planes, and returns its reach.
  template <bool IsCareful>
  __device__ __forceinline__ static UInt32 Step(const Call& shared,
                                                Indices at,
                                                bool isNeeded,
                                                Patches& patches)
  {
    UInt32 reach = 0;
    at.Reach = &reach;
    auto item = shared.Load(at);
    if (isNeeded || !LooksUp)
    {
      Call call = shared;
      call.Functor.DropErrorsUnless(isNeeded);
      call.Compute(item, at);
    }
    ForEachWindow(
      shared.Arguments,
      [&]<typename Fetch>(const Fetch&)
      {
        using T = typename Fetch::Value;
        const T own = at.Near.template Get<Fetch>({ 0, 0, 0 });
        T next = own;
        if constexpr (Fetch::IsOutput)
        {
          next = At<Fetch::From>(item).Held;
        }
        else if constexpr (Fetch::IsState)
        {
          next = at.Near.template Get<vtkmlike::internal::TypeAt<Fetch::From, Fetches...>>({ 0, 0, 0 });
        }
        At<Fetch::Position>(patches).Moving[at.Near.Row].Values[at.Near.Column] =
          isNeeded || !IsCareful ? T(next) : T(own);
      });
    return isNeeded ? reach : 0;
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
