#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>
#include <vtkmlike/cont/internal/GridPoints.h>
#include <vtkmlike/exec/internal/Unflatten.h>

namespace vtkmlike::cont
{

namespace internal
{

template <typename T>
struct UniformMapping
{
  static constexpr bool IsUniform = true;

  Id3 Dimensions{};
  Vec<T, 3> Origin{};
  Vec<T, 3> Spacing{};

  Id GetNumberOfValues() const { return CountGridPoints(Dimensions); }
  UInt64 GetIdentity() const { return Hash(0, *this); }

  VTKMLIKE_EXEC_CONT Vec<T, 3> Get(Id index) const
  {
    return Origin + Spacing * Vec<T, 3>(exec::internal::Unflatten(index, Dimensions[0], Dimensions[1]));
  }
};

} // namespace internal

/// The read-only coordinates of a uniform grid: every `origin + spacing * (i, j, k)`, with i fastest.
template <typename T>
class ArrayHandleUniformPointCoordinatesOf : public ArrayHandleDerived<internal::UniformMapping<T>>
{
public:
  using ArrayHandleDerived<internal::UniformMapping<T>>::ArrayHandleDerived;

  /// Throws ErrorBadValue if an extent is negative or their product overflows.
  explicit ArrayHandleUniformPointCoordinatesOf(const Id3& dimensions,
                                                const Vec<T, 3>& origin = T{ 0 },
                                                const Vec<T, 3>& spacing = T{ 1 })
    : ArrayHandleUniformPointCoordinatesOf(internal::UniformMapping<T>{ dimensions, origin, spacing })
  {
  }

  /// How many points there are along each axis.
  Id3 GetDimensions() const { return this->GetMapping().Dimensions; }

  /// The position of the first point.
  Vec<T, 3> GetOrigin() const { return this->GetMapping().Origin; }

  /// The distance between neighbouring points along each axis.
  Vec<T, 3> GetSpacing() const { return this->GetMapping().Spacing; }
};

/// The coordinates of a uniform grid, as FloatDefault.
using ArrayHandleUniformPointCoordinates = ArrayHandleUniformPointCoordinatesOf<FloatDefault>;

/// The storage tag of ArrayHandleUniformPointCoordinates, for lists of storages.
using StorageTagUniformPoints = ArrayHandleUniformPointCoordinates::StorageTag;

} // namespace vtkmlike::cont
