// Reads a volume's values as tones, and finds the blocks of it that are clear.
#pragma once

#include "../Worklets.h"
#include "../scene/Grid.h"

namespace vtkmlike::rendering::internal
{

/// Some places in a grid: for each axis, their cells' indices and the shares of the way through those.
template <int Count>
struct Places
{
  Int32 Cells[3][Count];
  Float32 Shares[3][Count];

  VTKMLIKE_INLINE Vec3i_32 GetCell(int i) const { return { Cells[0][i], Cells[1][i], Cells[2][i] }; }
};

/// The values of a Grid, in a kernel. Floats and the integers of most scans are read as they are.
struct Voxels
{
  using ScalarType = exec::internal::ScalarType;

  exec::internal::ArrayPortalAny<Float64> Values;
  /// The values along each axis, and how many lie between two planes.
  Vec3i_32 Size;
  Id Layer;
  /// A tone is a value less Low, times Scale, plus First.
  Float32 Low;
  Float32 Scale;
  Float32 First;

  VTKMLIKE_INLINE Float32 ToTone(Float32 value) const { return (value - Low) * Scale + First; }
  VTKMLIKE_INLINE Id ToIndex(const Vec3i_32& place) const
  {
    return place[2] * Layer + (Id{ place[1] } * Size[0] + place[0]);
  }

  /// Calls `use` with a pointer to the first value.
  template <typename Use>
  VTKMLIKE_INLINE auto Visit(const Use& use) const
  {
    if (Values.Type == ScalarType::Float32)
    {
      return use(reinterpret_cast<const Float32*>(Values.Data));
    }
    if (Values.Type == ScalarType::Int16)
    {
      return use(reinterpret_cast<const Int16*>(Values.Data));
    }
    return Values.Type == ScalarType::UInt16 ? use(reinterpret_cast<const UInt16*>(Values.Data))
                                             : use(reinterpret_cast<const UInt8*>(Values.Data));
  }

  template <typename T>
  VTKMLIKE_INLINE static Float32 Load(const T* address)
  {
    return static_cast<Float32>(vtkmlike::internal::intrinsic::LoadReadOnly(address));
  }

  VTKMLIKE_INLINE Float32 GetTone(const Vec3i_32& place) const
  {
    return ToTone(Visit([&](const auto* values) { return Load(values + ToIndex(place)); }));
  }

  /// With all loads before any arithmetic, so that they overlap and the rest is vectorised.
  template <int Count>
  VTKMLIKE_INLINE void Interpolate(const Places<Count>& places, Float32 (&tones)[Count]) const
  {
    Float32 corners[8][Count];
    Visit(
      [&](const auto* values)
      {
        for (int i = 0; i < Count; ++i)
        {
          const auto* const first = values + ToIndex(places.GetCell(i));
          VTKMLIKE_UNROLL
          for (int corner = 0; corner < 8; corner += 2)
          {
            const auto* const row = first + (corner >> 2) * Layer + (corner >> 1 & 1) * Id{ Size[0] };
            corners[corner][i] = Load(row);
            corners[corner + 1][i] = Load(row + 1);
          }
        }
        return 0;
      });
    for (int i = 0; i < Count; ++i)
    {
      const auto mix = [&](Float32 a, Float32 b, int axis) { return a + places.Shares[axis][i] * (b - a); };
      const auto row = [&](int corner) { return mix(corners[corner][i], corners[corner + 1][i], 0); };
      tones[i] = ToTone(mix(mix(row(0), row(2), 1), mix(row(4), row(6), 1), 2));
    }
  }
};

/// The host side of Voxels, which a launch takes as an ExecObject.
struct VoxelObject : cont::ExecutionObjectBase
{
  /// It makes an array of tones unless the values can be read as they are.
  VoxelObject(const Grid& grid, const Coloring& coloring);

  Voxels PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return {
      worklet::PrepareAs<Float64>(Values, device, token), Size, Id{ Size[0] } * Size[1], Low, Scale, First
    };
  }

  UnknownArrayHandle Values;
  Vec3i_32 Size;
  Float32 Low = 0;
  Float32 Scale = 1;
  Float32 First = 0;
};

/// A block has this many cells along each side.
inline constexpr Int32 BlockSide = 8;

/// For each block of cells: 0 if any of it may be seen, and otherwise a lower bound on the distance to such a
/// block. The distance is in blocks, along the axis where it is greatest.
ArrayHandle<UInt8> FindClearance(const VoxelObject& voxels,
                                 const Vec3i_32& blocks,
                                 const std::vector<Swatch>& palette);

} // namespace vtkmlike::rendering::internal
