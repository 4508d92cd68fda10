#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Intrinsics.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike::exec::internal
{

/// What a task knows about a grid point from the loop that it is in. Every member is a constant once the
/// worklet is inlined, so the tests on them fold away and leave only the clamps that are needed.
struct GridHints
{
  /// Along each axis, this many points before and after the point are known to exist.
  IdComponent3 Before{ 0, 0, 0 };
  IdComponent3 After{ 0, 0, 0 };
  /// Whether offsets within a plane may be computed in 32 bits. For that, each extent and the number of
  /// values in a k-plane are below 2^31, the bytes between two planes are below 2^32, and no stride is
  /// negative.
  bool Narrow = false;
  /// The values of every grid's rows lie side by side.
  bool Packed = false;
};

/// The strides of a grid without padding.
VTKMLIKE_INLINE Id3 DenseStrides(const Id3& extents)
{
  return { 1, extents[0], extents[0] * extents[1] };
}

/// The low 32 bits. Their origin is hidden from nvcc, which would otherwise do the arithmetic on them in 64
/// bits.
VTKMLIKE_INLINE UInt32 LowHalf(Id value)
{
  return vtkmlike::internal::intrinsic::HideOrigin(static_cast<UInt32>(value));
}

/// How many values past the origin a point is. If `narrow`, only the step to its plane takes 64 bits.
VTKMLIKE_INLINE Id OffsetOf(const Id3& point, const Id3& strides, bool narrow)
{
  if (narrow)
  {
    const UInt32 inPlane = static_cast<UInt32>(point[1]) * LowHalf(strides[1]) +
      static_cast<UInt32>(point[0]) * static_cast<UInt32>(strides[0]);
    return Id{ static_cast<UInt32>(point[2]) } * LowHalf(strides[2]) + inPlane;
  }
  return point[2] * strides[2] + (point[1] * strides[1] + point[0] * strides[0]);
}

/// `origin + OffsetOf(...)`.
template <typename T>
VTKMLIKE_INLINE T* AddressOf(T* origin, const Id3& point, const Id3& strides, bool narrow)
{
  if (narrow)
  {
    // In bytes, so that nvcc keeps one pointer for each place in a plane and one step for each plane.
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    const UInt32 planeBytes = LowHalf(strides[2] * Id{ sizeof(T) });
    T* const inFirstPlane = origin + OffsetOf({ point[0], point[1], 0 }, strides, true);
    return reinterpret_cast<T*>(reinterpret_cast<Byte*>(inFirstPlane) +
                                UInt64{ static_cast<UInt32>(point[2]) } * planeBytes);
  }
  return origin + OffsetOf(point, strides, false);
}

/// Whether AddressOf may be narrow for all points of a grid.
template <typename T>
bool IsNarrow(const Id3& extents, const Id3& strides)
{
  const Id reach = (extents[0] - 1) * strides[0] + (extents[1] - 1) * strides[1];
  return (strides[0] | strides[1] | strides[2]) >= 0 && Max(reach, extents[2]) < (Id{ 1 } << 31) - 1 &&
    (extents[2] == 1 || strides[2] * Id{ sizeof(T) } < Id{ 1 } << 32);
}

} // namespace vtkmlike::exec::internal
