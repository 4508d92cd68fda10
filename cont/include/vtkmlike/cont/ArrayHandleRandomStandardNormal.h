#pragma once

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/ArrayHandleRandomUniformReal.h>

namespace vtkmlike::cont
{

namespace internal
{

/// The Box-Muller transform of two uniform numbers.
template <typename Real>
struct RandomNormalMapping : RandomRealMapping<Real>
{
  VTKMLIKE_EXEC_CONT Real Get(Id index) const
  {
    const Real radius = Sqrt(-2 * Log(1 - RandomRealMapping<Real>::Get(index)));
    return radius * Cos(TwoPi<Real>() * RandomRealMapping<Real>::Get(~index));
  }
};

} // namespace internal

/// Read-only random numbers with a normal distribution of mean 0 and variance 1. Devices agree as closely as
/// their logarithms and cosines do.
template <typename Real = Float64>
class ArrayHandleRandomStandardNormal : public ArrayHandleDerived<internal::RandomNormalMapping<Real>>
{
public:
  using ArrayHandleDerived<internal::RandomNormalMapping<Real>>::ArrayHandleDerived;

  using SeedType = Vec<UInt32, 1>;

  /// Without a seed, each array gets a new one. Throws ErrorBadValue if `count` is negative.
  explicit ArrayHandleRandomStandardNormal(Id count, SeedType seed = internal::NewSeed())
    : ArrayHandleRandomStandardNormal(internal::RandomNormalMapping<Real>{ { { count, seed[0] } } })
  {
  }
};

} // namespace vtkmlike::cont
