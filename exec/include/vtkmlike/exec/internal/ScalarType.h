#pragma once

#include <vtkmlike/internal/Scalars.h>

#include <type_traits>

namespace vtkmlike::exec::internal
{

enum class ScalarType : UInt8
{
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float32,
  Float64
};

template <typename T>
inline constexpr ScalarType ScalarTypeOf = std::is_floating_point_v<T>
  ? (sizeof(T) == 4 ? ScalarType::Float32 : ScalarType::Float64)
  : static_cast<ScalarType>(2 * ((sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4)) +
                            std::is_unsigned_v<T>);

} // namespace vtkmlike::exec::internal
