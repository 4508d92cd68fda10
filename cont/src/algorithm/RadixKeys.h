// What the host's and the GPU's radix sorts share.
#pragma once

#include <vtkmlike/cont/internal/algorithm/RadixSort.h>

namespace vtkmlike::cont::internal
{

struct NoValue
{
};

/// Calls `sort(keys, values)` with the job's pointers as their types, taking integers as unsigned.
template <typename Sort>
void WithTypes(const RadixSortJob& job, const Sort& sort)
{
  const auto withKey = [&](auto key)
  {
    auto* const keys = static_cast<decltype(key)*>(job.Keys);
    switch (job.ValueBytes)
    {
      case 0:
        return sort(keys, static_cast<NoValue*>(nullptr));
      case 4:
        return sort(keys, static_cast<UInt32*>(job.Values));
      default:
        return sort(keys, static_cast<UInt64*>(job.Values));
    }
  };
  switch (job.KeyBytes)
  {
    case 1:
      return withKey(UInt8{});
    case 2:
      return withKey(UInt16{});
    case 4:
      return job.IsFloat ? withKey(Float32{}) : withKey(UInt32{});
    default:
      return job.IsFloat ? withKey(Float64{}) : withKey(UInt64{});
  }
}

/// The bits to flip in an integer key, so that the job's order is that of unsigned numbers.
template <typename Bits>
Bits GetFlips(const RadixSortJob& job)
{
  const UInt64 sign = job.IsSigned && !job.IsFloat ? UInt64{ 1 } << (8 * sizeof(Bits) - 1) : 0;
  return static_cast<Bits>(job.IsDescending ? ~sign : sign);
}

namespace cuda
{
void RadixSort(Launch& launch, const RadixSortJob& job);
} // namespace cuda

} // namespace vtkmlike::cont::internal
