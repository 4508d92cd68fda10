#pragma once

#include <vtkmlike/exec/internal/GridHints.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike::exec
{

/// Where a point lies in its structured grid. A neighbourhood worklet receives one for the placeholder
/// `Boundary`. Neighbours are named by their offset from the point.
class BoundaryState
{
public:
  /// The point's index along each axis.
  Id3 IJK;
  /// The grid's number of points along each axis.
  Id3 PointDimensions;

  /// The point `ijk` of a grid. `hints` is for the library's use.
  VTKMLIKE_INLINE BoundaryState(const Id3& ijk,
                                const Id3& pointDimensions,
                                const internal::GridHints& hints = {})
    : IJK(ijk)
    , PointDimensions(pointDimensions)
    , Hints(hints)
  {
  }

  /// The same as IJK.
  VTKMLIKE_INLINE const Id3& GetCenterIndex() const { return IJK; }

  /// Whether the neighbour at `offset` along x is inside the grid. There is a like function for y and for z.
  VTKMLIKE_INLINE bool IsNeighborInXBoundary(IdComponent offset) const { return Exists(0, offset); }
  VTKMLIKE_INLINE bool IsNeighborInYBoundary(IdComponent offset) const { return Exists(1, offset); }
  VTKMLIKE_INLINE bool IsNeighborInZBoundary(IdComponent offset) const { return Exists(2, offset); }
  /// Whether the neighbour at `offset` is inside the grid.
  VTKMLIKE_INLINE bool IsNeighborInBoundary(const IdComponent3& offset) const
  {
    return Exists(0, offset[0]) && Exists(1, offset[1]) && Exists(2, offset[2]);
  }

  /// Whether all neighbours up to `radius` away along x are inside the grid. There is a like function for y
  /// and for z.
  VTKMLIKE_INLINE bool IsRadiusInXBoundary(IdComponent radius) const
  {
    return Exists(0, -radius) && Exists(0, radius);
  }
  VTKMLIKE_INLINE bool IsRadiusInYBoundary(IdComponent radius) const
  {
    return Exists(1, -radius) && Exists(1, radius);
  }
  VTKMLIKE_INLINE bool IsRadiusInZBoundary(IdComponent radius) const
  {
    return Exists(2, -radius) && Exists(2, radius);
  }
  /// Whether all neighbours up to `radius` away along all three axes are inside the grid.
  VTKMLIKE_INLINE bool IsRadiusInBoundary(IdComponent radius) const
  {
    return IsNeighborInBoundary(-radius) && IsNeighborInBoundary(radius);
  }

  /// The lowest offset along each axis that is inside the grid and at most `radius` away.
  VTKMLIKE_INLINE IdComponent3 MinNeighborIndices(IdComponent radius) const
  {
    return ClampNeighborIndex(-radius);
  }
  /// The highest offset along each axis that is inside the grid and at most `radius` away.
  VTKMLIKE_INLINE IdComponent3 MaxNeighborIndices(IdComponent radius) const
  {
    return ClampNeighborIndex(radius);
  }

  /// The nearest offset that stays in the grid.
  VTKMLIKE_INLINE IdComponent3 ClampNeighborIndex(const IdComponent3& offset) const
  {
    return NeighborIndexToFullIndexClamp(offset) - IJK;
  }
  VTKMLIKE_INLINE IdComponent3 ClampNeighborIndex(IdComponent i, IdComponent j, IdComponent k) const
  {
    return ClampNeighborIndex({ i, j, k });
  }

  /// A neighbour's (i, j, k), which may be outside the grid.
  VTKMLIKE_INLINE Id3 NeighborIndexToFullIndex(const IdComponent3& offset) const
  {
    return { IJK[0] + offset[0], IJK[1] + offset[1], IJK[2] + offset[2] };
  }
  VTKMLIKE_INLINE Id3 NeighborIndexToFullIndex(IdComponent i, IdComponent j, IdComponent k) const
  {
    return NeighborIndexToFullIndex({ i, j, k });
  }

  /// The (i, j, k) of the grid point nearest to a neighbour.
  VTKMLIKE_INLINE Id3 NeighborIndexToFullIndexClamp(const IdComponent3& offset) const
  {
    return { Clamped(0, offset[0]), Clamped(1, offset[1]), Clamped(2, offset[2]) };
  }
  VTKMLIKE_INLINE Id3 NeighborIndexToFullIndexClamp(IdComponent i, IdComponent j, IdComponent k) const
  {
    return NeighborIndexToFullIndexClamp({ i, j, k });
  }

  /// A neighbour's index in a field. It means nothing if the neighbour is outside the grid.
  VTKMLIKE_INLINE Id NeighborIndexToFlatIndex(const IdComponent3& offset) const
  {
    return Flatten(NeighborIndexToFullIndex(offset));
  }
  VTKMLIKE_INLINE Id NeighborIndexToFlatIndex(IdComponent i, IdComponent j, IdComponent k) const
  {
    return NeighborIndexToFlatIndex({ i, j, k });
  }

  /// The index in a field of the grid point nearest to a neighbour.
  VTKMLIKE_INLINE Id NeighborIndexToFlatIndexClamp(const IdComponent3& offset) const
  {
    return Flatten(NeighborIndexToFullIndexClamp(offset));
  }
  VTKMLIKE_INLINE Id NeighborIndexToFlatIndexClamp(IdComponent i, IdComponent j, IdComponent k) const
  {
    return NeighborIndexToFlatIndexClamp({ i, j, k });
  }

  /// For the library's use.
  VTKMLIKE_INLINE const internal::GridHints& GetHints() const { return Hints; }

private:
  VTKMLIKE_INLINE bool IsKnownToExist(IdComponent axis, IdComponent offset) const
  {
    return offset >= -Hints.Before[axis] && offset <= Hints.After[axis];
  }

  VTKMLIKE_INLINE bool Exists(IdComponent axis, IdComponent offset) const
  {
    return IsKnownToExist(axis, offset) || Clamped(axis, offset) == IJK[axis] + offset;
  }

  VTKMLIKE_INLINE Id Clamped(IdComponent axis, IdComponent offset) const
  {
    if (Hints.Narrow)
    {
      // Unsigned, which holds any index plus any step forward.
      const UInt32 moved = static_cast<UInt32>(IJK[axis]) + static_cast<UInt32>(offset);
      if (IsKnownToExist(axis, offset))
      {
        return moved;
      }
      return offset < 0 ? static_cast<UInt32>(Max(static_cast<Int32>(moved), 0))
                        : Min(moved, static_cast<UInt32>(PointDimensions[axis]) - 1);
    }
    // No branch on the offset's sign: it would make a worklet's loops over offsets too large for GCC to
    // unroll.
    const Id moved = IJK[axis] + offset;
    const Id last = PointDimensions[axis] - 1;
    const Id capped = moved < last ? moved : last;
    const bool hasMargin = Hints.Before[axis] + Hints.After[axis] > 0;
    return hasMargin && IsKnownToExist(axis, offset) ? moved : (capped > 0 ? capped : 0);
  }

  VTKMLIKE_INLINE Id Flatten(const Id3& point) const
  {
    return internal::OffsetOf(point, internal::DenseStrides(PointDimensions), Hints.Narrow);
  }

  internal::GridHints Hints;
};

} // namespace vtkmlike::exec
