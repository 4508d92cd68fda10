#pragma once

#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont::internal
{

/// The first index of a sorted portal whose value is not before a given one, or with `IsUpper`, is after it.
template <bool IsUpper, typename Portal, typename Less>
struct BinarySearch
{
  Portal Sorted;
  Less IsBefore;

  template <typename T>
  VTKMLIKE_INLINE Id operator()(const T& value) const
  {
    Id first = 0;
    for (Id count = Sorted.GetNumberOfValues(); count > 0; count /= 2)
    {
      const auto middle = Sorted.Get(first + count / 2);
      if constexpr (IsUpper)
      {
        first += IsBefore(value, middle) ? 0 : count - count / 2;
      }
      else
      {
        first += IsBefore(middle, value) ? count - count / 2 : 0;
      }
    }
    return first;
  }
};

inline namespace VTKMLIKE_BUILD
{

template <bool IsUpper, typename Sorted, typename Values, typename Out, typename Less>
void Search(Launch& launch, const Sorted& sorted, const Values& values, const Out& output, const Less& less)
{
  const BinarySearch<IsUpper, typename Sorted::ReadPortalType, Less> search{
    ToRead(launch, Apart(sorted, output, Overlap::None)), less
  };
  Map(launch, search, output, values);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
