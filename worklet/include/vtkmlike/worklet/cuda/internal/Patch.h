// A GPU thread's part of one grid during a march (MarchKernel.h).
#pragma once

#include <vtkmlike/exec/cuda/internal/Words.h>
#include <vtkmlike/worklet/internal/Window.h>

namespace vtkmlike::worklet::cuda::internal
{

using namespace worklet::internal;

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
  using Halo = typename Fetch::HaloType;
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

  /// In the block that is read, which is taken to repeat: the next plane, and where the patch lies in it.
  const char* Source;
  int PlanesLeft;
  struct Spot
  {
    /// In bytes.
    PatchRow<UInt32, Rows> Offsets;
    int Column;
  } OwnSpot;
  bool IsWide;
  /// The patch's first point in the next plane that is written, and the rows that are written whole.
  char* Target;
  UInt32 WideRows;
  bool HasSingles;

  /// Three dimensions leave no register for it, and shared memory is much nearer than the compiler's spills.
  __device__ __forceinline__ Spot& GetSpot()
  {
    if constexpr (Rank == 3 && Fetch::Slot < 2)
    {
      return vtkmlike::internal::intrinsic::BlockMemory<Spot[Shape::Warps][32], Fetch>().Get()[threadIdx.y][threadIdx.x];
    }
    else
    {
      return OwnSpot;
    }
  }

  __device__ __forceinline__ static bool IsAligned(const PassBlock& block, int column)
  {
    const auto bits = reinterpret_cast<UInt64>(static_cast<T*>(block.Origin) + column) |
      static_cast<UInt64>(block.Strides[1] | block.Strides[2]) * sizeof(T);
    return bits % alignof(Row) == 0;
  }

  /// A patch or a row outside the box from `first` to `end` is not needed, and reads the nearest that is.
  __device__ __forceinline__ void BeginLoads(const PassBlock& in, const PatchPlace& place, const IdComponent3& first, const IdComponent3& end)
  {
    const IdComponent3 start = in.Start;
    const IdComponent3 extents = in.Extents;
    const int patches = (Max(place.X - (end[0] - 1), 0) + Columns - 1) / Columns - Max(first[0] - place.X, 0) / Columns;
    const int column = Modulo(place.X - patches * Columns - start[0], extents[0]);
    GetSpot().Column = column;
    // The same for a whole warp, or its second way of loading would wait for its first.
    IsWide = __all_sync(~0U, column + Columns <= extents[0] && IsAligned(in, column));
    const int plane = Modulo(first[2] - start[2], extents[2]);
    Source = reinterpret_cast<const char*>(static_cast<T*>(in.Origin) + plane * in.Strides[2]);
    PlanesLeft = extents[2] - plane;
    VTKMLIKE_UNROLL
    for (int r = 0; r < Rows; ++r)
    {
      const int row = Rank == 3 ? Modulo(Min(Max(place.Y + r, first[1]), end[1] - 1) - start[1], extents[1]) : 0;
      GetSpot().Offsets.Values[r] = exec::internal::LowHalf((row * in.Strides[1] + column) * Id{ sizeof(T) });
    }
    Load(in);
    FillPlanes();
  }

  __device__ __forceinline__ void Load(const PassBlock& in)
  {
    const auto offsets = GetSpot().Offsets;
    if (IsWide) [[likely]]
    {
      VTKMLIKE_UNROLL
      for (int r = 0; r < Rows; ++r)
      {
        Ahead[r] = *reinterpret_cast<const Row*>(Source + offsets.Values[r]);
      }
    }
    else
    {
      const int column = GetSpot().Column;
      // It seems to change, or each of these addresses would take registers throughout the march.
      auto shift = static_cast<int>(exec::internal::LowHalf(PlanesLeft)) - PlanesLeft;
      VTKMLIKE_UNROLL
      for (int c = 0; c < Columns; ++c)
      {
        VTKMLIKE_UNROLL
        for (int r = 0; r < Rows; ++r)
        {
          Ahead[r].Values[c] = *reinterpret_cast<const T*>(Source + (offsets.Values[r] + static_cast<UInt32>(shift) * UInt32{ sizeof(T) }));
        }
        shift = column + shift + 1 == static_cast<int>(in.Extents[0]) ? -column : shift + 1;
      }
    }
    Source += in.Strides[2] * Id{ sizeof(T) };
    if (--PlanesLeft == 0)
    {
      Source = static_cast<const char*>(in.Origin);
      PlanesLeft = static_cast<int>(in.Extents[2]);
    }
  }

  /// Lets the next plane enter.
  __device__ __forceinline__ void Advance(const PassBlock& in)
  {
    VTKMLIKE_UNROLL
    for (int r = 0; r < Rows; ++r)
    {
      Moving[r] = Ahead[r];
    }
    Load(in);
  }

  /// `kept` has a bit for each point.
  __device__ __forceinline__ void BeginStores(const PassBlock& out, const PatchPlace& place, int z, UInt32 kept)
  {
    constexpr UInt32 wholeRow = (1U << Columns) - 1;
    const Id3 point = Id3(place.X, place.Y, z) - out.Start;
    Target = reinterpret_cast<char*>(static_cast<T*>(out.Origin) + Dot(point, out.Strides));
    WideRows = 0;
    HasSingles = false;
    VTKMLIKE_UNROLL
    for (int r = 0; r < Rows; ++r)
    {
      const UInt32 columns = kept >> (r * Columns) & wholeRow;
      const bool isWide = columns == wholeRow && IsAligned(out, static_cast<int>(point[0]));
      WideRows |= UInt32{ isWide } << r;
      HasSingles = HasSingles || (!isWide && columns != 0);
    }
  }

  __device__ __forceinline__ void Store(const PassBlock& out, bool isKept, UInt32 kept)
  {
    const auto findRow = [&](int r) { return reinterpret_cast<T*>(Target + r * out.Strides[1] * Id{ sizeof(T) }); };
    VTKMLIKE_UNROLL
    for (int r = 0; r < Rows; ++r)
    {
      if (isKept && (WideRows >> r & 1) != 0)
      {
        StoreWhole(findRow(r), Moving[r]);
      }
    }
    if (isKept && HasSingles) [[unlikely]]
    {
      VTKMLIKE_UNROLL
      for (int point = 0; point < Rows * Columns; ++point)
      {
        if ((kept >> point & 1) != 0)
        {
          findRow(point / Columns)[point % Columns] = Moving[point / Columns].Values[point % Columns];
        }
      }
    }
    Target += out.Strides[2] * Id{ sizeof(T) };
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

  /// Sets the rims that lie outside the grid. It has no branch, since one would keep the compiler from
  /// overlapping the steps. `isFirst` and `isLast` say whether the middle plane lies on a face.
  __device__ __forceinline__ void ApplyHalo(int level, const exec::HaloFaces<T>& halo, UInt32 faces, bool isFirst, bool isLast)
  {
    auto& planes = Planes[level];
    VTKMLIKE_UNROLL
    for (int p = 0; p < 3; ++p)
    {
      // The constant of a later axis comes first.
      const bool isConstant = exec::internal::HasFaces<Halo> && (p == 0 ? isFirst && halo.Z.Low.Kind == HaloKind::Constant : p == 2 && isLast && halo.Z.High.Kind == HaloKind::Constant);
      const UInt32 here = isConstant ? 0 : faces;
      auto& plane = planes[p];
      VTKMLIKE_UNROLL
      for (auto& row : plane)
      {
        SetOutside(row[0], (here & PatchPlace::LowX) != 0, halo.X.Low, row[1], row[2]);
        SetOutside(row[Columns + 1], (here & PatchPlace::HighX) != 0, halo.X.High, row[Columns], row[Columns - 1]);
      }
      if constexpr (Rank == 3)
      {
        VTKMLIKE_UNROLL
        for (int c = 0; c < Columns + 2; ++c)
        {
          SetOutside(plane[0][c], (here & PatchPlace::LowY) != 0, halo.Y.Low, plane[1][c], plane[2][c]);
          SetOutside(plane[Rows + 1][c], (here & PatchPlace::HighY) != 0, halo.Y.High, plane[Rows][c], plane[Rows - 1][c]);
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

  /// The same for the plane after the grid's last. That is still with the step before, which will pass it on
  /// unchanged.
  __device__ __forceinline__ void PrepareLast(int level, bool isLast, const exec::HaloFace<T>& face)
  {
    auto& planes = Planes[level];
    VTKMLIKE_UNROLL
    for (int point = 0; point < Rows * Columns; ++point)
    {
      const int r = point / Columns;
      const int c = point % Columns;
      SetOutside(level == 0 ? Moving[r].Values[c] : Planes[Max(level - 1, 0)][2][r + Rim][c + 1], isLast, face,
                 planes[2][r + Rim][c + 1], planes[1][r + Rim][c + 1]);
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
        Planes[index / 3][index % 3][point / Columns + Rim][point % Columns + 1] = Ahead[point / Columns].Values[point % Columns];
      }
      Rims[index / 3][index % 3][0] = Ahead[0];
      Rims[index / 3][index % 3][1] = Ahead[Rows - 1];
    }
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

  /// Unless the halo is chosen at run time, this is a constant.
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

  __device__ __forceinline__ static void SetOutside(T& value, bool isOutside, const exec::HaloFace<T>& face, T nearest, T mirrored)
  {
    value = isOutside && Is<HaloKind::Clamp>(face) ? nearest : T(value);
    value = isOutside && Is<HaloKind::Mirror>(face) ? mirrored : T(value);
    value = isOutside && Is<HaloKind::Constant>(face) ? T(face.Value) : T(value);
  }
};

} // namespace vtkmlike::worklet::cuda::internal
