// The errors of the algorithms.
#include <vtkmlike/cont/internal/algorithm/Sort.h>

namespace vtkmlike::cont::internal
{

void ThrowMismatch(const Launch& launch, const char* first, Id firstSize, const char* second, Id secondSize)
{
  throw ErrorBadValue(launch.GetName() + std::string(": ") + first + " has " + std::to_string(firstSize) +
                      " values, but " + second + " has " + std::to_string(secondSize) + ".");
}

void RequireApart(
  const Launch& launch, const Region* keys, int keyCount, const Region* values, int valueCount)
{
  for (const Region* key = keys; key != keys + keyCount; ++key)
  {
    for (const Region* value = values; value != values + valueCount; ++value)
    {
      if ((key->TakesWrites || value->TakesWrites) && FindOverlap(*key, *value) != Overlap::None)
      {
        throw ErrorBadValue(
          launch.GetName() +
          std::string(": the keys and the values overlap, so they cannot both be rearranged."));
      }
    }
  }
}

} // namespace vtkmlike::cont::internal
