#pragma once

#include <vtkmlike/exec/Halo.h>
#include <vtkmlike/exec/internal/LoadReadOnly.h>
#include <vtkmlike/exec/internal/PortalConcepts.h>

namespace vtkmlike::exec
{

namespace internal
{

template <typename Portal>
concept AddressedPortal = PitchedPortal<Portal> || ContiguousPortal<Portal>;

/// Where the value at a point of `grid` is stored.
template <AddressedPortal Portal>
VTKMLIKE_INLINE auto* AddressIn(const Portal& values, const Id3& point, const BoundaryState& grid)
{
  if constexpr (PitchedPortal<Portal>)
  {
    return AddressOf(values.GetOrigin(), point, values.GetStrides3(), grid.GetHints().Narrow);
  }
  else
  {
    return AddressOf(values.GetArray(), point, DenseStrides(grid.PointDimensions), grid.GetHints().Narrow);
  }
}

} // namespace internal

/// A field's values around one point of a structured grid, named by their offset from it. They must not be
/// written by the same launch.
template <typename Portal, typename Halo = HaloClamp>
class FieldNeighborhood
{
public:
  using ValueType = typename Portal::ValueType;

  /// Copies all three. `values` has one value for each point of the grid that `center` is in.
  VTKMLIKE_INLINE FieldNeighborhood(const Portal& values, const BoundaryState& center, const Halo& halo = {})
    : Values(values)
    , Center(center)
    , Outside(halo)
  {
  }

  /// The value at an offset. Past a face of the grid it is that of the nearest point inside, unless an
  /// iterated stencil was given another halo.
  VTKMLIKE_INLINE ValueType Get(IdComponent i, IdComponent j, IdComponent k) const
  {
    if constexpr (requires { Outside.NoteReach(i, j, k); })
    {
      Outside.NoteReach(i, j, k);
    }
    if constexpr (std::is_base_of_v<HaloPeriodic, Halo>)
    {
      return Load(
        { internal::Wrap(Center, 0, i), internal::Wrap(Center, 1, j), internal::Wrap(Center, 2, k) });
    }
    else if constexpr (requires { Outside.Value; })
    {
      const ValueType nearest = Load(Center.NeighborIndexToFullIndexClamp(i, j, k));
      return Center.IsNeighborInBoundary({ i, j, k }) ? nearest : static_cast<ValueType>(Outside.Value);
    }
    else
    {
      return Load(Center.NeighborIndexToFullIndexClamp(i, j, k));
    }
  }

  VTKMLIKE_INLINE ValueType Get(const IdComponent3& offset) const
  {
    return Get(offset[0], offset[1], offset[2]);
  }

  /// The value at an offset that the caller knows to be inside the grid.
  VTKMLIKE_INLINE ValueType GetUnchecked(IdComponent i, IdComponent j, IdComponent k) const
  {
    if constexpr (!VTKMLIKE_CHECKED && requires { Outside.NoteReach(i, j, k); })
    {
      // A point that is in the grid but past the radius may be outside the tile's memory.
      if (Outside.NoteReach(i, j, k))
      {
        return Get(i, j, k);
      }
    }
    if constexpr (VTKMLIKE_CHECKED)
    {
      // A checked portal reports index -1, whereas a neighbour past an x or y face would flatten to a valid
      // index.
      return Center.IsNeighborInBoundary({ i, j, k }) ? Get(i, j, k) : Values.Get(-1);
    }
    else
    {
      return Load(Center.NeighborIndexToFullIndex(i, j, k));
    }
  }

  VTKMLIKE_INLINE ValueType GetUnchecked(const IdComponent3& offset) const
  {
    return GetUnchecked(offset[0], offset[1], offset[2]);
  }

  /// For the library's use.
  VTKMLIKE_INLINE Halo& GetHalo() { return Outside; }

private:
  VTKMLIKE_INLINE ValueType Load(const Id3& point) const
  {
    if constexpr (internal::AddressedPortal<Portal>)
    {
      return internal::LoadReadOnly(internal::AddressIn(Values, point, Center));
    }
    else
    {
      return Values.Get(
        internal::OffsetOf(point, internal::DenseStrides(Center.PointDimensions), Center.GetHints().Narrow));
    }
  }

  Portal Values;
  BoundaryState Center;
  Halo Outside;
};

} // namespace vtkmlike::exec
