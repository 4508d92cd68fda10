// Stands in for another program that lends its memory to the library.
#pragma once

#include "Testing.h"

#include <vtkmlike/cont/ArrayExchange.h>

#include <algorithm>

namespace testing
{

using cont::ForeignArray;
using cont::ForeignSpace;

/// The host, and under CUDA also the GPU.
inline List<ForeignSpace> GetLenderSpaces()
{
  return IsOnCuda() ? List<ForeignSpace>{ ForeignSpace::Host, ForeignSpace::Cuda }
                    : List<ForeignSpace>{ ForeignSpace::Host };
}

/// Copies numbers between the host and `space`, behind the library's back.
inline void CopyRaw(UInt32* to, const UInt32* from, Id count, [[maybe_unused]] ForeignSpace space)
{
#ifdef __CUDACC__
  if (space == ForeignSpace::Cuda)
  {
    REQUIRE(cudaMemcpy(to, from, static_cast<std::size_t>(count) * 4, cudaMemcpyDefault) == cudaSuccess);
    return;
  }
#endif
  std::copy_n(from, count, to);
}

/// Another program's allocation of random numbers, with values at random strides in it.
class Lender
{
public:
  /// What the allocation should hold.
  List<UInt32> Expected;
  ForeignArray Memory;

  /// With `hasRows`, the components and then the first axis lie side by side.
  Lender(Random& random,
         ForeignSpace space,
         IdComponent rank,
         const Id3& extents,
         IdComponent components,
         bool hasRows)
  {
    // The components are axis 0 here.
    const Id counts[] = { components, extents[0], extents[1], extents[2] };
    unsigned order[] = { 0, 1, 2, 3 };
    const unsigned fixed = hasRows ? 2 : 0;
    for (unsigned i = fixed; i < 3; ++i)
    {
      std::swap(order[i], order[i + random.Below(4 - i)]);
    }
    Id strides[4] = {};
    Id size = 1;
    for (const unsigned axis : order)
    {
      const bool isFree = axis >= fixed;
      const Id step = isFree && random.Below(4) == 0 ? 2 * size : size;
      const Id ghosts = isFree || axis == 1 ? random.Below(2) : 0;
      const bool isBackwards = isFree && random.Below(3) == 0;
      strides[axis] = isBackwards ? -step : step;
      First += (ghosts + (isBackwards ? counts[axis] - 1 : 0)) * step;
      size = step * (counts[axis] + 2 * ghosts);
    }
    Expected = RandomValues<UInt32>(size, random.Bits());
    Allocation = cont::ExportArray(ToArray(Expected), space);
    Memory = { .Data = GetStart() + First,
               .Space = space,
               .Scalar = cont::ScalarType::UInt32,
               .Components = components,
               .Rank = rank,
               .Extents = extents,
               .Strides = { strides[1], strides[2], strides[3] },
               .ComponentStride = strides[0],
               .Owner = Allocation.Owner };
  }

  Id GetCount() const { return ReduceProduct(Memory.Extents); }

  UInt32& At(const Id3& point, IdComponent component = 0)
  {
    return Expected[First + Dot(point, Memory.Strides) + component * Memory.ComponentStride];
  }
  Id3 GetPoint(Id index) const { return GridPointOf(index, Memory.Extents); }
  List<UInt32> GetValues(IdComponent component = 0)
  {
    return Tabulate(GetCount(), [&](Id index) { return At(GetPoint(index), component); });
  }
  void SetValues(const List<UInt32>& values)
  {
    for (Id index = 0; index < GetCount(); ++index)
    {
      At(GetPoint(index)) = values[index];
    }
  }

  /// The lender changes all of its memory.
  void Rewrite(Random& random)
  {
    Expected = RandomValues<UInt32>(Expected.Size(), random.Bits());
    CopyRaw(GetStart(), Expected.data(), Expected.Size(), Memory.Space);
  }

  bool IsAsExpected() const
  {
    List<UInt32> actual(Expected.size());
    CopyRaw(actual.data(), GetStart(), actual.Size(), Memory.Space);
    return actual == Expected;
  }

private:
  UInt32* GetStart() const { return static_cast<UInt32*>(Allocation.Data); }

  ForeignArray Allocation;
  Id First = 0;
};

inline Id3 DrawForeignExtents(Random& random, IdComponent rank)
{
  return { 1 + random.Below(19), rank > 1 ? 1 + random.Below(5) : 1, rank > 2 ? 1 + random.Below(11) : 1 };
}

/// One component of exported numbers, by the formula that ForeignArray gives.
inline List<UInt32> ReadExported(const ForeignArray& memory, IdComponent component = 0)
{
  const Id3& n = memory.Extents;
  return Tabulate(ReduceProduct(n),
                  [&](Id index)
                  {
                    const Id offset =
                      Dot(GridPointOf(index, n), memory.Strides) + component * memory.ComponentStride;
                    UInt32 number = 0;
                    CopyRaw(&number, static_cast<const UInt32*>(memory.Data) + offset, 1, memory.Space);
                    return number;
                  });
}

} // namespace testing
