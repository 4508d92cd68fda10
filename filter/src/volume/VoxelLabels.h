// A label map of any type. Labels are handled as their bits, so they are compared exactly.
#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

struct VoxelLabels
{
  /// Side by side, with x fastest.
  const void* Data = nullptr;
  Id3 Voxels;
  int Bytes = 1;
  /// The sign bit, or 0 for unsigned integers.
  UInt64 Sign = 0;
  /// The bits of infinity, or 0 for integers.
  UInt64 Infinity = 0;
  UInt64 Background = 0;
  /// If there are any: the labels that are not background, in ascending order of their bits.
  const UInt64* Wanted = nullptr;
  Id WantedCount = 0;

  /// Calls `use` with the unsigned zero of a label's size.
  template <typename Use>
  void WithBits(const Use& use) const
  {
    if (Bytes <= 2)
    {
      return Bytes == 1 ? use(UInt8{}) : use(UInt16{});
    }
    return Bytes == 4 ? use(UInt32{}) : use(UInt64{});
  }

  /// Whether different bits are always different labels.
  VTKMLIKE_INLINE bool IsPlain() const { return Infinity == 0 && WantedCount == 0; }

  /// The label that stored bits stand for: -0 is 0, and NaN and the unwanted ones are the background.
  VTKMLIKE_INLINE UInt64 Interpret(UInt64 bits) const
  {
    if (Infinity != 0)
    {
      const UInt64 magnitude = bits & ~Sign;
      bits = magnitude > Infinity ? Background : (magnitude == 0 ? 0 : bits);
    }
    Id first = 0;
    for (Id count = WantedCount; count > 1; count -= count / 2)
    {
      first += Wanted[first + count / 2] <= bits ? count / 2 : 0;
    }
    return WantedCount == 0 || Wanted[first] == bits ? bits : Background;
  }

  /// For stored bits. A kernel calls this one copy from many places.
  VTKMLIKE_EXEC __attribute__((noinline)) bool AreDifferent(UInt64 a, UInt64 b) const
  {
    return Interpret(a) != Interpret(b);
  }

  VTKMLIKE_INLINE UInt64 GetStored(Id index) const
  {
    if (Bytes <= 2)
    {
      return Bytes == 1 ? static_cast<const UInt8*>(Data)[index] : static_cast<const UInt16*>(Data)[index];
    }
    return Bytes == 4 ? static_cast<const UInt32*>(Data)[index] : static_cast<const UInt64*>(Data)[index];
  }

  VTKMLIKE_INLINE Id Flatten(const Id3& voxel) const
  {
    return voxel[0] + Voxels[0] * (voxel[1] + Voxels[1] * voxel[2]);
  }

  /// Beyond the volume is the background.
  VTKMLIKE_INLINE UInt64 Get(const Id3& voxel) const
  {
    const auto fits = [&](IdComponent axis)
    { return static_cast<UInt64>(voxel[axis]) < static_cast<UInt64>(Voxels[axis]); };
    return fits(0) && fits(1) && fits(2) ? Interpret(GetStored(Flatten(voxel))) : Background;
  }

  /// The order of the labels' values, but with the background last.
  VTKMLIKE_INLINE bool Precedes(UInt64 a, UInt64 b) const
  {
    const auto rank = [&](UInt64 bits)
    { return Infinity != 0 && (bits & Sign) != 0 ? Sign - 1 - (bits ^ Sign) : bits ^ Sign; };
    return a != Background && (b == Background || rank(a) < rank(b));
  }
};

} // namespace vtkmlike::filter::internal
