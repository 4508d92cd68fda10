// A GPU thread's part of one grid during a march (MarchKernel.h).
#pragma once

#include <vtkmlike/exec/cuda/internal/Words.h>
#include <vtkmlike/worklet/cuda/internal/PatchMemory.h>

namespace vtkmlike::worklet::cuda::internal
{

/// The value that the lane below or above has. Unlike with CUDA's own shuffles, the compiler drops the
/// instruction if the result is not used.
template <int Delta, typename T>
__device__ __forceinline__ T FromLane(const T& value)
{
  return exec::cuda::internal::MapWords(value,
                                        [](UInt32 word)
                                        {
                                          if constexpr (Delta < 0)
                                          {
                                            asm("shfl.sync.up.b32 %0, %0, 1, 0, -1;" : "+r"(word));
                                          }
                                          else
                                          {
                                            asm("shfl.sync.down.b32 %0, %0, 1, 31, -1;" : "+r"(word));
                                          }
                                          return word;
                                        });
}

/// A thread's part of a state or a field. What the worklet never reads of it, the compiler drops.
template <typename Fetch, IdComponent Rank, typename Shape>
struct Patch
{
};

template <WindowFetch Fetch, IdComponent Rank, typename Shape>
struct Patch<Fetch, Rank, Shape> : PatchMemory<Fetch, Rank, Shape>
{
  using T = typename Fetch::Value;
  using Halo = typename Fetch::HaloType;
  static constexpr int Columns = Shape::Columns;
  static constexpr int Rows = Shape::Rows;
  static constexpr int Rim = Rank == 3 ? 1 : 0;
  using Row = PatchRow<T, Columns>;
  using PatchMemory<Fetch, Rank, Shape>::Moving;
  using PatchMemory<Fetch, Rank, Shape>::Ahead;

  /// For each level, its three newest planes, with the rim around each.
  T Planes[Shape::Levels][3][Rows + 2 * Rim][Columns + 2];
  /// The rims in y as they arrived. ApplyHalo may overwrite their copies in `Planes`.
  Row Rims[Shape::Levels][3][2];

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

  /// Fills a level's rims from the neighbouring threads. A barrier must come between Enter and this. The rims
  /// in x are fetched anew for each use, so that they take no registers in between.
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

  /// Sets the rims that lie outside the grid. It has no branch, since one would keep the compiler from
  /// overlapping the steps. `isFirst` and `isLast` say whether the middle plane lies on a face.
  __device__ __forceinline__ void ApplyHalo(
    int level, const exec::HaloFaces<T>& halo, UInt32 faces, bool isFirst, bool isLast)
  {
    auto& planes = Planes[level];
    VTKMLIKE_UNROLL
    for (int p = 0; p < 3; ++p)
    {
      // The constant of a later axis comes first.
      const bool isConstant = exec::internal::HasFaces<Halo> &&
        (p == 0 ? isFirst && halo.Z.Low.Kind == HaloKind::Constant
                : p == 2 && isLast && halo.Z.High.Kind == HaloKind::Constant);
      const UInt32 here = isConstant ? 0 : faces;
      auto& plane = planes[p];
      VTKMLIKE_UNROLL
      for (auto& row : plane)
      {
        SetOutside(row[0], (here & PatchPlace::LowX) != 0, halo.X.Low, row[1], row[2]);
        SetOutside(row[Columns + 1], (here & PatchPlace::HighX) != 0, halo.X.High, row[Columns],
                   row[Columns - 1]);
      }
      if constexpr (Rank == 3)
      {
        VTKMLIKE_UNROLL
        for (int c = 0; c < Columns + 2; ++c)
        {
          SetOutside(plane[0][c], (here & PatchPlace::LowY) != 0, halo.Y.Low, plane[1][c], plane[2][c]);
          SetOutside(plane[Rows + 1][c], (here & PatchPlace::HighY) != 0, halo.Y.High, plane[Rows][c],
                     plane[Rows - 1][c]);
        }
      }
    }
    // The other halos of the first plane are known before its turn, and are set by PrepareFirst.
    const bool isMirrored = isFirst && Is<HaloKind::Mirror>(halo.Z.Low);
    VTKMLIKE_UNROLL
    for (int r = 0; r < Rows + 2 * Rim; ++r)
    {
      VTKMLIKE_UNROLL
      for (int c = 0; c < Columns + 2; ++c)
      {
        planes[0][r][c] = isMirrored ? T(planes[2][r][c]) : T(planes[0][r][c]);
      }
    }
  }

  /// Before a turn in which a step's middle plane will be the grid's first: sets the plane before that.
  __device__ __forceinline__ void PrepareFirst(int level, bool isFirst, const exec::HaloFace<T>& face)
  {
    auto& planes = Planes[level];
    VTKMLIKE_UNROLL
    for (int c = 0; c < Columns; ++c)
    {
      VTKMLIKE_UNROLL
      for (int r = Rim; r < Rows + Rim; ++r)
      {
        SetOutside(planes[1][r][c + 1], isFirst, face, planes[2][r][c + 1], planes[1][r][c + 1]);
      }
      VTKMLIKE_UNROLL
      for (int side = 0; side < 2 * Rim; ++side)
      {
        T& rim = Rims[level][1][side].Values[c];
        SetOutside(rim, isFirst, face, Rims[level][2][side].Values[c], rim);
      }
    }
  }

  /// Before a turn in which a step's middle plane will be the grid's last: sets the plane after that. That
  /// plane is still held by the step before, which will pass it on unchanged.
  __device__ __forceinline__ void PrepareLast(int level, bool isLast, const exec::HaloFace<T>& face)
  {
    auto& planes = Planes[level];
    VTKMLIKE_UNROLL
    for (int point = 0; point < Rows * Columns; ++point)
    {
      const int r = point / Columns;
      const int c = point % Columns;
      SetOutside(level == 0 ? Moving[r].Values[c] : Planes[Max(level - 1, 0)][2][r + Rim][c + 1], isLast,
                 face, planes[2][r + Rim][c + 1], planes[1][r + Rim][c + 1]);
    }
  }

  /// Until the march has filled them, the planes hold copies of the first, so that the worklet sees no values
  /// that the grid never had.
  __device__ __forceinline__ void FillPlanes()
  {
    VTKMLIKE_UNROLL
    for (int index = 0; index < Shape::Levels * 3; ++index)
    {
      VTKMLIKE_UNROLL
      for (int point = 0; point < Rows * Columns; ++point)
      {
        Planes[index / 3][index % 3][point / Columns + Rim][point % Columns + 1] =
          Ahead[point / Columns].Values[point % Columns];
      }
      Rims[index / 3][index % 3][0] = Ahead[0];
      Rims[index / 3][index % 3][1] = Ahead[Rows - 1];
    }
  }

private:
  /// Whether the face has this kind of halo. Unless the halo is chosen at run time, the answer is a constant.
  template <HaloKind Kind>
  __device__ __forceinline__ static bool Is(const exec::HaloFace<T>& face)
  {
    if constexpr (exec::internal::HasFaces<Halo>)
    {
      return face.Kind == Kind;
    }
    else
    {
      return exec::internal::AxisOf<T>(Halo{}, 0).Low.Kind == Kind;
    }
  }

  __device__ __forceinline__ static void SetOutside(
    T& value, bool isOutside, const exec::HaloFace<T>& face, T nearest, T mirrored)
  {
    value = isOutside && Is<HaloKind::Clamp>(face) ? nearest : T(value);
    value = isOutside && Is<HaloKind::Mirror>(face) ? mirrored : T(value);
    value = isOutside && Is<HaloKind::Constant>(face) ? T(face.Value) : T(value);
  }
};

} // namespace vtkmlike::worklet::cuda::internal
