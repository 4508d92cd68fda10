#pragma once

#include <vtkmlike/LowerBound.h>
#include <vtkmlike/UpperBound.h>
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
    if constexpr (IsUpper)
    {
      return UpperBound(Sorted, value, IsBefore);
    }
    else
    {
      return LowerBound(Sorted, value, IsBefore);
    }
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
