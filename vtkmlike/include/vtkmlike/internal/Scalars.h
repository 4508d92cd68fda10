// The scalar types. Users get them from Types.h.
#pragma once

#include <cstddef>
#include <cstdint>

namespace vtkmlike
{

/// Numbers of as many bits as their names say.
using Int8 = std::int8_t;
using UInt8 = std::uint8_t;
using Int16 = std::int16_t;
using UInt16 = std::uint16_t;
using Int32 = std::int32_t;
using UInt32 = std::uint32_t;
/// This is `long long`, which std::int64_t need not be.
using Int64 = long long;
using UInt64 = unsigned long long;
using Float32 = float;
using Float64 = double;

/// The type of real results whose input does not decide their precision.
using FloatDefault = Float32;

/// An index into an array, or an array's length.
using Id = Int64;

/// An index into something small, such as a Vec or the points of a cell.
using IdComponent = Int32;

} // namespace vtkmlike
