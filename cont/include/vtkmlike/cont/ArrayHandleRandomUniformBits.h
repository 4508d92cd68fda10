#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

/// A different seed at each call.
VTKMLIKE_EXPORT UInt32 NewSeed();

/// Philox2x32-10 (Salmon, Moraes, Dror and Shaw, 2011): the index, enciphered under the seed.
struct RandomBitsMapping
{
  Id Count = 0;
  UInt32 Seed = 0;

  Id GetNumberOfValues() const { return Count; }
  UInt64 GetIdentity() const { return Hash(Seed, Count); }

  VTKMLIKE_EXEC_CONT UInt64 Get(Id index) const
  {
    auto low = static_cast<UInt32>(index);
    auto high = static_cast<UInt32>(index >> 32);
    for (UInt32 round = 0; round < 10; ++round)
    {
      const UInt64 product = UInt64{ 0xD256D193U } * low;
      low = static_cast<UInt32>(product >> 32) ^ (Seed + round * 0x9E3779B9U) ^ high;
      high = static_cast<UInt32>(product);
    }
    return UInt64{ high } << 32 | low;
  }
};

} // namespace internal

/// Read-only random UInt64s. Each depends only on the seed and its index, so it is the same on every device
/// and at every reading. Without a seed, each array gets a new one.
class ArrayHandleRandomUniformBits : public ArrayHandleDerived<internal::RandomBitsMapping>
{
public:
  using ArrayHandleDerived<internal::RandomBitsMapping>::ArrayHandleDerived;

  using SeedType = Vec<UInt32, 1>;

  /// Throws ErrorBadValue if `count` is negative.
  explicit ArrayHandleRandomUniformBits(Id count, SeedType seed = internal::NewSeed())
    : ArrayHandleDerived(internal::RandomBitsMapping{ count, seed[0] })
  {
  }
};

} // namespace vtkmlike::cont
