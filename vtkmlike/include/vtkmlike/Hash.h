#pragma once

#include <vtkmlike/VecTraits.h>

namespace vtkmlike
{

/// The type of what Hash returns.
using HashType = UInt32;

/// A hash of an integer, or of anything like a Vec of integers. It is FNV-1 with a 32-bit word for each step;
/// a 64-bit number takes two, the high half first.
template <typename Integers>
VTKMLIKE_EXEC_CONT HashType Hash(const Integers& values)
{
  using Traits = VecTraits<Integers>;
  static_assert(std::is_integral_v<typename Traits::ComponentType>, "Hash takes integers.");
  HashType hash = 2166136261U;
  for (IdComponent i = 0; i < Traits::GetNumberOfComponents(values); ++i)
  {
    const auto bits = static_cast<UInt64>(Traits::GetComponent(values, i));
    if constexpr (sizeof(typename Traits::ComponentType) > 4)
    {
      hash = (hash * 16777619U) ^ static_cast<HashType>(bits >> 32);
    }
    hash = (hash * 16777619U) ^ static_cast<HashType>(bits);
  }
  return hash;
}

} // namespace vtkmlike
