// A stable sort by any comparison.
#pragma once

#include <vtkmlike/cont/cuda/internal/MergeSort.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

#include <algorithm>

namespace vtkmlike::cont::internal
{

inline namespace VTKMLIKE_BUILD
{

/// How many of the first `taken` values of a stable merge come from its left run.
template <typename T, typename Less>
Id SplitMerge(const T* left, Id leftCount, const T* right, Id rightCount, Id taken, const Less& less)
{
  Id low = Max(taken - rightCount, Id{ 0 });
  for (Id high = Min(taken, leftCount); low < high;)
  {
    const Id middle = low + (high - low) / 2;
    if (less(right[taken - middle - 1], left[middle]))
    {
      high = middle;
    }
    else
    {
      low = middle + 1;
    }
  }
  return low;
}

template <typename T, typename Less>
void MergeSort(Launch& launch, T* values, Id count, const Less& less)
{
  if (launch.IsOnCuda())
  {
    return cont::cuda::internal::MergeSort(launch, values, count, less);
  }
  // Each round merges pairs of runs into the other buffer, so the tiles are sorted where the last round ends
  // in place.
  constexpr Id tileSize = 8192;
  const Id tiles = DivideUp(count, tileSize);
  T* from = values;
  T* to = tiles > 1 ? Scratch<T>(launch, count) : nullptr;
  for (Id run = tileSize; run < count; run *= 2)
  {
    std::swap(from, to);
  }
  launch.RunTiles(tiles,
                  [&](Id tile)
                  {
                    const Id first = tile * tileSize;
                    const Id end = Min(first + tileSize, count);
                    if (from != values)
                    {
                      std::copy(values + first, values + end, from + first);
                    }
                    std::stable_sort(from + first, from + end, less);
                  });

  for (Id run = tileSize; run < count; run *= 2, std::swap(from, to))
  {
    launch.RunTiles(tiles,
                    [&](Id tile)
                    {
                      const Id start = tile * tileSize / (2 * run) * (2 * run);
                      const Id leftCount = Min(run, count - start);
                      const Id rightCount = Min(run, count - start - leftCount);
                      const T* const left = from + start;
                      const T* const right = left + leftCount;
                      const Id first = tile * tileSize - start;
                      const Id end = Min(first + tileSize, count - start);
                      const Id leftFirst = SplitMerge(left, leftCount, right, rightCount, first, less);
                      const Id leftEnd = SplitMerge(left, leftCount, right, rightCount, end, less);
                      std::merge(left + leftFirst, left + leftEnd, right + (first - leftFirst),
                                 right + (end - leftEnd), to + start + first, less);
                    });
  }
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
