// CUB's radix sort takes seconds to compile for each type and direction. So only ascending sorts of unsigned
// and floating-point keys are, and other keys are changed into those and back.
#include "../../launch/cuda/Cuda.h"
#include "../RadixKeys.h"
#include <vtkmlike/Math.h>
#include <vtkmlike/cont/cuda/internal/Cub.h>
#include <vtkmlike/cont/internal/algorithm/Reduce.h>

#include <bit>
#include <cub/device/device_radix_sort.cuh>

namespace vtkmlike::cont::internal::cuda
{

namespace
{

template <typename Key>
struct FlipBits
{
  Key Flips;
  VTKMLIKE_EXEC Key operator()(Key key) const { return key ^ Flips; }
};

/// Prepares floats for an ascending sort. It negates them for a descending one, and gives all NaNs the same
/// bits, since CUB orders NaNs by their bits. CUB already takes -0 as +0.
struct OrientFloat
{
  bool IsDescending;

  template <typename Key>
  VTKMLIKE_EXEC Key operator()(Key key) const
  {
    return IsNan(key) ? Nan<Key>() : (IsDescending ? -key : key);
  }
};

/// The bits that are 1 in any key, and in all.
struct AnyAndAll
{
  template <typename Key>
  VTKMLIKE_EXEC Vec<Key, 2> operator()(const Vec<Key, 2>& a, const Vec<Key, 2>& b) const
  {
    return { static_cast<Key>(a[0] | b[0]), static_cast<Key>(a[1] & b[1]) };
  }
};

struct KeepNan
{
  template <typename Key>
  VTKMLIKE_EXEC Key operator()(Key a, Key b) const
  {
    return IsNan(a) ? a : b;
  }
};

template <typename Function, typename T>
void MapTo(Launch& launch, const Function& function, const T* from, T* to, Id count)
{
  using exec::internal::ArrayPortalBasic;
  MapPortals(launch, function, ArrayPortalBasic<T>(to, count, {}), std::index_sequence<0>{},
             ArrayPortalBasic<const T>(from, count, {}));
}

template <typename Key, typename Value>
void Sort(Launch& launch, const RadixSortJob& job, Key* keyData, Value* valueData)
{
  constexpr bool hasValues = !std::is_same_v<Value, NoValue>;
  const Id count = job.Count;
  int firstBit = 0;
  int endBit = 8 * sizeof(Key);

  // A reduction finds which bits vary, or whether there is a NaN. It costs far less than one pass of the
  // sort, and often spares several. A graph cannot wait for its result, and so assumes the worst.
  const bool isRecorded = IsCaptured();
  std::conditional_t<std::is_floating_point_v<Key>, OrientFloat, FlipBits<Key>> orient{};
  bool isChanged = false;
  if constexpr (std::is_floating_point_v<Key>)
  {
    orient.IsDescending = job.IsDescending;
    isChanged = job.IsDescending || isRecorded ||
      IsNan(ReducePortal<Key>(launch, Addressed<Key>{ keyData }, count, KeepNan{}));
  }
  else
  {
    auto varying = static_cast<Key>(~UInt64{ 0 });
    if ((job.IsSigned || sizeof(Key) == 8) && !isRecorded)
    {
      const auto bits = ReducePortal<Vec<Key, 2>>(launch, Addressed<Key>{ keyData }, count, AnyAndAll{});
      varying = bits[0] ^ bits[1];
    }
    if (varying == 0)
    {
      return;
    }
    firstBit = std::countr_zero(varying);
    endBit -= std::countl_zero(varying);
    orient.Flips = GetFlips<Key>(job) & varying;
    isChanged = orient.Flips != 0;
  }

  cub::DoubleBuffer<Key> keys(keyData, Scratch<Key>(launch, count));
  cub::DoubleBuffer<Value> values(valueData, hasValues ? Scratch<Value>(launch, count) : nullptr);
  cont::cuda::internal::RunCub(
    launch,
    [&](void* storage, std::size_t& bytes, cudaStream_t stream)
    {
      // Only now is all memory granted, so that a refusal cannot leave the keys changed.
      if (storage != nullptr && isChanged)
      {
        MapTo(launch, orient, keyData, keyData, count);
      }
      if constexpr (hasValues)
      {
        return cub::DeviceRadixSort::SortPairs(storage, bytes, keys, values, count, firstBit, endBit, stream);
      }
      else
      {
        return cub::DeviceRadixSort::SortKeys(storage, bytes, keys, count, firstBit, endBit, stream);
      }
    });

  if (isChanged || keys.Current() != keyData)
  {
    MapTo(launch, orient, keys.Current(), keyData, count);
  }
  if constexpr (hasValues)
  {
    if (values.Current() != valueData)
    {
      MapTo(launch, FlipBits<Value>{ 0 }, values.Current(), valueData, count);
    }
  }
}

} // namespace

void RadixSort(Launch& launch, const RadixSortJob& job)
{
  WithTypes(job, [&](auto* keys, auto* values) { Sort(launch, job, keys, values); });
}

} // namespace vtkmlike::cont::internal::cuda
