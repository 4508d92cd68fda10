// An operator for tests that reductions and scans keep their operands in order.
#pragma once

#include "Testing.h"

#include <vtkmlike/Pair.h>

namespace testing
{

/// Composes affine maps, `f` first. The two numbers (a, b) stand for x -> a * x + b, modulo 2^32. This is
/// associative, and far from commutative. It names no identity, since most algorithms must work without one.
struct Compose
{
  VTKMLIKE_EXEC_CONT Vec<UInt32, 2> operator()(const Vec<UInt32, 2>& f, const Vec<UInt32, 2>& g) const
  {
    return { g[0] * f[0], g[0] * f[1] + g[1] };
  }

  VTKMLIKE_EXEC_CONT Pair<UInt32, UInt32> operator()(const Pair<UInt32, UInt32>& f,
                                                     const Pair<UInt32, UInt32>& g) const
  {
    const Vec<UInt32, 2> both = (*this)(Vec<UInt32, 2>(f.first, f.second), Vec<UInt32, 2>(g.first, g.second));
    return { both[0], both[1] };
  }
};

} // namespace testing
