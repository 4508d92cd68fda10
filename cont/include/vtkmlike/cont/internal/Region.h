// Which bytes an array's items touch, so that overlapping arguments can be found before a launch.
#pragma once

#include <vtkmlike/cont/internal/Buffer.h>

namespace vtkmlike::cont::internal
{

/// Item i touches `Width` bytes of `Memory` from `Offset + i * Stride`, for i below `Count`.
struct Region
{
  const Buffer* Memory;
  Id Offset;
  Id Stride;
  Id Width;
  Id Count;
  /// If not 0, the items touch those bytes in some other order, of which this is a hash.
  UInt64 Order;
  /// False for memory that is only read even when the array is written, such as a permutation's indices.
  bool TakesWrites;
  /// For a view of a grid, the only points that it touches.
  const exec::internal::GridCut* Box;

  /// The region of `count` values that lie side by side from the start of `memory`.
  static Region OfValues(const Buffer& memory, Id valueBytes, Id count)
  {
    return { .Memory = &memory,
             .Offset = 0,
             .Stride = valueBytes,
             .Width = valueBytes,
             .Count = count,
             .Order = 0,
             .TakesWrites = true,
             .Box = nullptr };
  }
};

VTKMLIKE_EXPORT UInt64 HashBytes(UInt64 seed, const void* bytes, std::size_t count);

/// Returns a new number at each call, and never 0.
VTKMLIKE_EXPORT UInt64 NewSerial();

template <typename T>
UInt64 Hash(UInt64 seed, const T& value)
{
  return HashBytes(seed, &value, sizeof(T));
}

/// The region of a derived array of `count` items, whose item i uses the `span` items of `region` from index
/// `start + i * step`.
VTKMLIKE_EXPORT Region Select(Region region, Id start, Id step, Id span, Id count);

/// Whether any two of the regions could be in the same memory. Nearly always they cannot, and this says so
/// quickly.
inline bool MayShareMemory(const Region* begin, const Region* end)
{
  for (const Region* a = begin; a != end; ++a)
  {
    for (const Region* b = begin; b != a; ++b)
    {
      if (*a->Memory == *b->Memory || a->Memory->IsBorrowed() || b->Memory->IsBorrowed())
      {
        return true;
      }
    }
  }
  return false;
}

enum class Overlap
{
  None,
  /// Item i of one touches no item of the other but item i.
  ElementForElement,
  /// Anything else, or it cannot be ruled out.
  Other
};

VTKMLIKE_EXPORT Overlap FindOverlap(const Region& a, const Region& b);

/// Protects an input from an output that overlaps it by more than `allowed`. It replaces the buffer that
/// `input` points to, within the caller's handle, with a new one that has a copy of the touched bytes.
VTKMLIKE_EXPORT void Separate(const Region& input, const Region& output, Overlap allowed);

} // namespace vtkmlike::cont::internal
