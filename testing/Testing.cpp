#include "Testing.h"

#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>

#include <cstdlib>

namespace testing
{

std::vector<Id> EdgeSizes(Id limit)
{
  // For tools such as racecheck, which take microseconds an access.
  if (const char* const lower = secure_getenv("VTKMLIKE_TEST_SIZE_LIMIT"))
  {
    limit = Min(limit, Id{ std::stoll(lower) });
  }
  std::vector<Id> sizes{ 0, 1, 2, 3, 4, 5, 100, 1000, 12345 };
  for (Id power = 8; power <= limit; power *= 2)
  {
    sizes.insert(sizes.end(), { power - 1, power, power + 1 });
  }
  sizes.push_back(limit + limit / 7);
  std::erase_if(sizes, [&](Id size) { return size > 2 * limit; });
  return sizes;
}

UInt64 Random::Bits()
{
  // SplitMix64.
  UInt64 bits = State += 0x9E3779B97F4A7C15ULL;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
  return bits ^ bits >> 31;
}

void Wait()
{
  cont::Invoker{}.Synchronize();
}

std::string Excerpt(const std::string& text, const std::string& part)
{
  return text.find(part) != std::string::npos ? part : text;
}

ScopedThreads::ScopedThreads(int count)
{
  cont::SetNumberOfThreads(count);
}

ScopedThreads::~ScopedThreads()
{
  cont::SetNumberOfThreads(0);
}

} // namespace testing
