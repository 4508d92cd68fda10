// What the tests of the algorithms share.
#pragma once

#include "Compose.h"
#include "Testing.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleReverse.h>

#include <algorithm>
#include <numeric>

namespace testing
{

using cont::Algorithm;

/// x -> first * x + second, modulo 2^32.
using Affine = Pair<UInt32, UInt32>;

/// With odd factors, so that no map forgets the ones before it.
inline List<Affine> RandomMaps(Id count)
{
  Random random(9);
  return Tabulate(count, [&](Id) { return Affine(random.Next<UInt32>() | 1U, random.Next<UInt32>()); });
}

/// Keys in runs, mostly short, and some as long as `longest`. Equal keys also occur in different runs.
inline List<Int32> RandomRuns(Id count, Id longest)
{
  Random random(11);
  Id left = 0;
  Int32 key = 0;
  return Tabulate(count,
                  [&](Id)
                  {
                    if (left-- == 0)
                    {
                      left = random.Below(random.Below(8) == 0 ? longest : 4);
                      key = (key + 1) % 5;
                    }
                    return key;
                  });
}

/// Calls `check(size)` for each of EdgeSizes(limit), with a different number of threads from one to the next.
template <typename Check>
void ForEachSize(Id limit, Check check)
{
  int round = 0;
  for (const Id size : EdgeSizes(limit))
  {
    const int counts[] = { 0, 1, 3, 7 };
    const int threads = counts[round++ % 4];
    const ScopedThreads scope(threads);
    CAPTURE(size, threads);
    check(size);
  }
}

template <typename T>
List<T> Reversed(const List<T>& values)
{
  return { values.rbegin(), values.rend() };
}

} // namespace testing
