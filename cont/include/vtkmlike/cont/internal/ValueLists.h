// What ArrayGetValues and ArraySetValues share.
#pragma once

#include <vtkmlike/cont/ArrayHandle.h>

#include <string>
#include <vector>

namespace vtkmlike::cont::internal
{

/// The values of an array or of any range, on the host.
template <typename T, typename Values>
std::vector<T> ToVector(const Values& values)
{
  if constexpr (Array<Values>)
  {
    return ToVector<T>(ArrayPortalToIterators(values.ReadPortal()));
  }
  else
  {
    return std::vector<T>(values.begin(), values.end());
  }
}

/// Throws ErrorBadValue, naming the function `who`, unless all indices are within an array of `count` values.
inline void RequireIndices(const char* who, const std::vector<Id>& indices, Id count)
{
  for (const Id index : indices)
  {
    if (index < 0 || index >= count)
    {
      ThrowBadValue((std::string(who) + ": index {} is outside an array of {} values.").c_str(),
                    { index, count });
    }
  }
}

} // namespace vtkmlike::cont::internal
