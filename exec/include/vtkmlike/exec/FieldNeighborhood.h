#pragma once

#include <vtkmlike/exec/BoundaryState.h>
#include <vtkmlike/exec/internal/LoadReadOnly.h>
#include <vtkmlike/exec/internal/PortalConcepts.h>

namespace vtkmlike::exec
{

namespace internal
{

/// A portal whose values have addresses that AddressIn can compute.
template <typename Portal>
concept AddressedPortal = PitchedPortal<Portal> || ContiguousPortal<Portal>;

/// A portal that finds a point's neighbours by itself, and so decides what lies past the faces.
template <typename Portal>
concept NearPortal =
  requires(const Portal portal, const BoundaryState center) { portal.GetNear(center, IdComponent3()); };

/// Where the value at a point of `grid` is stored.
template <AddressedPortal Portal>
VTKMLIKE_INLINE auto* AddressIn(const Portal& values, const Id3& point, const BoundaryState& grid)
{
  if constexpr (PitchedPortal<Portal>)
  {
    Id3 strides = values.GetStrides3();
    strides[0] = grid.GetHints().Packed ? 1 : strides[0];
    return AddressOf(values.GetOrigin(), point, strides, grid.GetHints().Narrow);
  }
  else
  {
    return AddressOf(values.GetArray(), point, DenseStrides(grid.PointDimensions), grid.GetHints().Narrow);
  }
}

/// The value at a point of `grid`, which the running launch does not write.
template <typename Portal>
VTKMLIKE_INLINE typename Portal::ValueType LoadAt(const Portal& values,
                                                  const Id3& point,
                                                  const BoundaryState& grid)
{
  if constexpr (AddressedPortal<Portal>)
  {
    return LoadReadOnly(AddressIn(values, point, grid));
  }
  else
  {
    return values.Get(OffsetOf(point, DenseStrides(grid.PointDimensions), grid.GetHints().Narrow));
  }
}

/// A copy of a BoundaryState that is used like a pointer to it. A real pointer would keep the state out of
/// registers.
struct HeldBoundary
{
  BoundaryState State;

  VTKMLIKE_INLINE const BoundaryState* operator->() const { return &State; }
  VTKMLIKE_INLINE const BoundaryState& operator*() const { return State; }
};

} // namespace internal

/// A field's values around one point of a structured grid, named by their offset from it. A worklet receives
/// one for the tag `FieldInNeighborhood`. The same launch must not write the field.
template <typename Portal>
class FieldNeighborhood
{
public:
  using ValueType = typename Portal::ValueType;

  /// Used like a pointer to the point's BoundaryState.
  internal::HeldBoundary Boundary;

  /// Copies both. `values` has one value for each point of the grid that `center` is in.
  VTKMLIKE_INLINE FieldNeighborhood(const Portal& values, const BoundaryState& center)
    : Boundary{ center }
    , Values(values)
  {
  }

  /// The value at an offset, so that `Get(0, 0, 0)` is the point's own. Past a face of the grid it is that of
  /// the nearest point inside, unless the argument has another halo from worklet::WithHalo.
  VTKMLIKE_INLINE ValueType Get(IdComponent i, IdComponent j, IdComponent k) const
  {
    if constexpr (internal::NearPortal<Portal>)
    {
      return Values.GetNear(*Boundary, { i, j, k });
    }
    else
    {
      return internal::LoadAt(Values, Boundary->NeighborIndexToFullIndexClamp(i, j, k), *Boundary);
    }
  }

  VTKMLIKE_INLINE ValueType Get(const IdComponent3& offset) const
  {
    return Get(offset[0], offset[1], offset[2]);
  }

  /// The value at an offset that the caller knows to be inside the grid.
  VTKMLIKE_INLINE ValueType GetUnchecked(IdComponent i, IdComponent j, IdComponent k) const
  {
    if constexpr (internal::NearPortal<Portal>)
    {
      return Get(i, j, k);
    }
    else if constexpr (VTKMLIKE_CHECKED)
    {
      // A checked portal reports index -1, whereas a neighbour past an x or y face would flatten to a valid
      // index.
      return Boundary->IsNeighborInBoundary({ i, j, k }) ? Get(i, j, k) : Values.Get(-1);
    }
    else
    {
      return internal::LoadAt(Values, Boundary->NeighborIndexToFullIndex(i, j, k), *Boundary);
    }
  }

  VTKMLIKE_INLINE ValueType GetUnchecked(const IdComponent3& offset) const
  {
    return GetUnchecked(offset[0], offset[1], offset[2]);
  }

  /// For the library's use.
  VTKMLIKE_INLINE Portal& GetPortal() { return Values; }

private:
  Portal Values;
};

} // namespace vtkmlike::exec
