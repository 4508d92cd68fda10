#pragma once

#include <vtkmlike/cont/ArrayHandleRandomUniformBits.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>

namespace vtkmlike::cont
{

namespace internal
{

template <typename Real>
struct RandomRealMapping : RandomBitsMapping
{
  static_assert(std::is_same_v<Real, Float32> || std::is_same_v<Real, Float64>,
                "Random reals are float or double.");

  VTKMLIKE_EXEC_CONT Real Get(Id index) const
  {
    // No more bits than fit, so that nothing rounds up to 1.
    constexpr int digits = sizeof(Real) == 4 ? 24 : 53;
    return static_cast<Real>(RandomBitsMapping::Get(index) >> (64 - digits)) /
      static_cast<Real>(UInt64{ 1 } << digits);
  }
};

} // namespace internal

/// Read-only random numbers, uniform in [0, 1), and as repeatable as ArrayHandleRandomUniformBits.
template <typename Real = Float64>
class ArrayHandleRandomUniformReal : public ArrayHandleDerived<internal::RandomRealMapping<Real>>
{
public:
  using ArrayHandleDerived<internal::RandomRealMapping<Real>>::ArrayHandleDerived;

  using SeedType = Vec<UInt32, 1>;

  /// Without a seed, each array gets a new one. Throws ErrorBadValue if `count` is negative.
  explicit ArrayHandleRandomUniformReal(Id count, SeedType seed = internal::NewSeed())
    : ArrayHandleRandomUniformReal(internal::RandomRealMapping<Real>{ { count, seed[0] } })
  {
  }
};

} // namespace vtkmlike::cont
