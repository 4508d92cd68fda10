// A stable sort of numbers, compiled into the library for all their types.
#pragma once

#include <vtkmlike/cont/internal/Launch.h>

namespace vtkmlike::cont::internal
{

struct RadixSortJob
{
  Id Count;
  void* Keys;
  int KeyBytes;
  bool IsSigned;
  bool IsFloat;
  bool IsDescending;
  /// Aligned values of 4 or 8 bytes that move with the keys. With 0 bytes there are none.
  void* Values;
  int ValueBytes;
};

/// NaN comes last, and may lose its sign and payload.
VTKMLIKE_EXPORT void RadixSort(Launch& launch, const RadixSortJob& job);

template <typename Key>
void RadixSort(
  Launch& launch, Id count, Key* keys, bool isDescending, void* values = nullptr, int valueBytes = 0)
{
  const RadixSortJob job{ .Count = count,
                          .Keys = keys,
                          .KeyBytes = sizeof(Key),
                          .IsSigned = std::is_signed_v<Key>,
                          .IsFloat = std::is_floating_point_v<Key>,
                          .IsDescending = isDescending,
                          .Values = values,
                          .ValueBytes = valueBytes };
  launch.Perform([job](Launch& now) { RadixSort(now, job); });
}

} // namespace vtkmlike::cont::internal
