// For tests that the time to read a file grows no faster than the file.
#pragma once

#include "Files.h"

#include <ctime>
#include <functional>

namespace testing
{

/// `row` for each of `count` numbers from `first` on, which stands in place of every "@".
inline std::string NumberRows(const std::string& row, int count, int first = 0)
{
  std::string text;
  for (int number = first; number < first + count; ++number)
  {
    text += Replace(row, "@", std::to_string(number));
  }
  return text;
}

/// Checks that a file for ten times `count` takes about ten times as long to read as one for `count`.
/// `make(count)` gives the bytes of a file, and `measure` must find at least `count` things in it.
inline void CheckGrowth(Folder& folder,
                        const std::string& name,
                        int count,
                        const std::function<std::string(int)>& make,
                        const std::function<Id(const std::string& path)>& measure)
{
  const auto timeOf = [&](int size)
  {
    const std::string path = folder.Put(name, make(size));
    const std::clock_t start = std::clock();
    CHECK(measure(path) >= size);
    return std::clock() - start;
  };
  INFO(name);
  const std::clock_t small = timeOf(count);
  CHECK(timeOf(10 * count) < 25 * small + CLOCKS_PER_SEC / 20);
}

} // namespace testing
