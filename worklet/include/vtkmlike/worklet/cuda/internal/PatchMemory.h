// How a GPU thread's patch of a plane enters and leaves a march (MarchKernel.h).
#pragma once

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

/// Loads a thread's patch of one grid, a plane ahead of its use, and stores the results.
template <typename Fetch, IdComponent Rank, typename Shape>
struct PatchMemory
{
  using T = typename Fetch::Value;
  static constexpr int Columns = Shape::Columns;
  static constexpr int Rows = Shape::Rows;
  using Row = PatchRow<T, Columns>;

  /// The plane that is on its way through the steps, and the next to enter.
  Row Moving[Rows];
  Row Ahead[Rows];

  /// The next plane to load, and how many are left before the StencilBlock wraps round to its first.
  const char* Source;
  int PlanesLeft;
  /// Where the patch lies within a plane.
  struct Spot
  {
    /// In bytes.
    PatchRow<UInt32, Rows> Offsets;
    int Column;
  } OwnSpot;
  /// Whether each row is loaded whole, and not value by value.
  bool IsWide;
  /// The patch's first point in the next plane that is written, and the rows that are written whole.
  char* Target;
  UInt32 WideRows;
  bool HasSingles;

  /// The Spot of this thread. The deepest kernel in three dimensions has no registers left for it, and keeps
  /// it in shared memory, which is faster than the local memory that the compiler would spill it to.
  __device__ __forceinline__ Spot& GetSpot()
  {
    if constexpr (Rank == 3 && Shape::Levels == 4 && Fetch::Slot < 2)
    {
      return vtkmlike::internal::intrinsic::BlockMemory<Spot[Shape::Warps][32], Fetch>()
        .Get()[threadIdx.y][threadIdx.x];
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
  __device__ __forceinline__ void BeginLoads(const PassBlock& in,
                                             const PatchPlace& place,
                                             const IdComponent3& first,
                                             const IdComponent3& end)
  {
    const IdComponent3 start = in.Start;
    const IdComponent3 extents = in.Extents;
    const int patches =
      (Max(place.X - (end[0] - 1), 0) + Columns - 1) / Columns - Max(first[0] - place.X, 0) / Columns;
    const int column = Modulo(place.X - patches * Columns - start[0], extents[0]);
    GetSpot().Column = column;
    // A whole warp loads in the same way, or those threads that load value by value would wait for the
    // others.
    IsWide = __all_sync(~0U, column + Columns <= extents[0] && IsAligned(in, column));
    const int plane = Modulo(first[2] - start[2], extents[2]);
    Source = reinterpret_cast<const char*>(static_cast<T*>(in.Origin) + plane * in.Strides[2]);
    PlanesLeft = extents[2] - plane;
    VTKMLIKE_UNROLL
    for (int r = 0; r < Rows; ++r)
    {
      const int row =
        Rank == 3 ? Modulo(Min(Max(place.Y + r, first[1]), end[1] - 1) - start[1], extents[1]) : 0;
      GetSpot().Offsets.Values[r] = exec::internal::LowHalf((row * in.Strides[1] + column) * Id{ sizeof(T) });
    }
    Load(in);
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
      // This is 0, but the compiler must think that it varies, or it would keep each of these addresses in
      // registers throughout the march.
      auto shift = static_cast<int>(exec::internal::LowHalf(PlanesLeft)) - PlanesLeft;
      VTKMLIKE_UNROLL
      for (int c = 0; c < Columns; ++c)
      {
        VTKMLIKE_UNROLL
        for (int r = 0; r < Rows; ++r)
        {
          Ahead[r].Values[c] = *reinterpret_cast<const T*>(
            Source + (offsets.Values[r] + static_cast<UInt32>(shift) * UInt32{ sizeof(T) }));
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

  /// `kept` has a bit for each point of the patch that is to be stored. `z` is the plane of the first Store.
  __device__ __forceinline__ void BeginStores(const PassBlock& out,
                                              const PatchPlace& place,
                                              int z,
                                              UInt32 kept)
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
    const auto findRow = [&](int r)
    { return reinterpret_cast<T*>(Target + r * out.Strides[1] * Id{ sizeof(T) }); };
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
};

} // namespace vtkmlike::worklet::cuda::internal
