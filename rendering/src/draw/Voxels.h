// Reads a volume's values as tones, and finds the blocks of it that are clear.
#pragma once

#include "../Worklets.h"
#include "../scene/Grid.h"

namespace vtkmlike::rendering::internal
{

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
  VTKMLIKE_INLINE Id ToIndex(const Vec3i_32& place) const { return place[2] * Layer + (Id{ place[1] } * Size[0] + place[0]); }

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
    return Values.Type == ScalarType::UInt16 ? use(reinterpret_cast<const UInt16*>(Values.Data)) : use(reinterpret_cast<const UInt8*>(Values.Data));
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

  /// Within a cell, by the shares of the way through it.
  VTKMLIKE_INLINE Float32 Interpolate(const Vec3i_32& cell, const Vec3f_32& shares) const
  {
    return ToTone(Visit([&](const auto* values)
      {
        const auto mix = [](Float32 a, Float32 b, Float32 share) { return a + share * (b - a); };
        const auto row = [&](const auto* at) { return mix(Load(at), Load(at + 1), shares[0]); };
        const auto plane = [&](const auto* at) { return mix(row(at), row(at + Size[0]), shares[1]); };
        const auto* const corner = values + ToIndex(cell);
        return mix(plane(corner), plane(corner + Layer), shares[2]);
      }));
  }
};

/// Voxels, on the host.
struct VoxelObject : cont::ExecutionObjectBase
{
  /// It makes an array of tones unless the values can be read as they are.
  VoxelObject(const Grid& grid, const Coloring& coloring);

  Voxels PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { worklet::PrepareAs<Float64>(Values, device, token), Size, Id{ Size[0] } * Size[1], Low, Scale, First };
  }

  UnknownArrayHandle Values;
  Vec3i_32 Size;
  Float32 Low = 0;
  Float32 Scale = 1;
  Float32 First = 0;
};

/// A block has this many cells along each side.
inline constexpr Int32 BlockSide = 8;

/// For each block: 0 if it may be seen, and otherwise how many blocks away, along the axis where that is
/// most, the nearest such one is at least.
ArrayHandle<UInt8> FindClearance(const VoxelObject& voxels, const Vec3i_32& blocks, const std::vector<Swatch>& palette);

} // namespace vtkmlike::rendering::internal
