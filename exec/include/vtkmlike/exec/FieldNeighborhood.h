#pragma once

#include <vtkmlike/exec/BoundaryState.h>
#include <vtkmlike/exec/internal/LoadReadOnly.h>
#include <vtkmlike/exec/internal/PortalConcepts.h>

namespace vtkmlike::exec
{

/// A field's values around one point of a structured grid, named by their offset from it.
template <typename Portal>
class FieldNeighborhood
{
public:
  using ValueType = typename Portal::ValueType;

  VTKMLIKE_INLINE FieldNeighborhood(const Portal& values, const BoundaryState& center)
    : Values(values)
    , Center(center)
  {
  }

  /// The value at an offset. Past a face of the grid it is that of the nearest point inside.
  VTKMLIKE_INLINE ValueType Get(IdComponent i, IdComponent j, IdComponent k) const
  {
    const Id3 point = Center.NeighborIndexToFullIndexClamp(i, j, k);
    if constexpr (internal::ContiguousPortal<Portal>)
    {
      return internal::LoadReadOnly(Center.Address(Values.GetArray(), point));
    }
    else
    {
      return Values.Get(Center.Flatten(point));
    }
  }
  VTKMLIKE_INLINE ValueType Get(const IdComponent3& offset) const
  {
    return Get(offset[0], offset[1], offset[2]);
  }

  /// The value at an offset that the caller knows to be inside the grid.
  VTKMLIKE_INLINE ValueType GetUnchecked(IdComponent i, IdComponent j, IdComponent k) const
  {
    // A checked portal reports index -1, whereas a neighbour past an x or y face would flatten to a valid
    // index.
    const bool isOutside = VTKMLIKE_CHECKED && !Center.IsNeighborInBoundary({ i, j, k });
    return Values.Get(isOutside ? -1 : Center.NeighborIndexToFlatIndex(i, j, k));
  }
  VTKMLIKE_INLINE ValueType GetUnchecked(const IdComponent3& offset) const
  {
    return GetUnchecked(offset[0], offset[1], offset[2]);
  }

private:
  Portal Values;
  BoundaryState Center;
};

} // namespace vtkmlike::exec
