#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/GridStorage.h>
#include <vtkmlike/exec/internal/FetchWithHalo.h>

namespace vtkmlike::worklet
{

using exec::HaloAxis;
using exec::HaloClamp;
using exec::HaloConstant;
using exec::HaloFace;
using exec::HaloFaces;
using exec::HaloGhosts;
using exec::HaloMirror;
using exec::HaloPeriodic;

namespace internal
{

/// How many of an array's layers, at the low and the high face of each axis, are ghosts.
struct GhostLayers
{
  Id3 Before{ 0, 0, 0 };
  Id3 After{ 0, 0, 0 };

  bool operator==(const GhostLayers&) const = default;
};

/// The ghost layers that a halo asks for in a grid of `rank` dimensions.
template <typename T, typename Halo>
GhostLayers FindGhostLayers(const Halo& halo, IdComponent rank)
{
  GhostLayers ghosts;
  for (IdComponent axis = 0; axis < rank; ++axis)
  {
    const HaloAxis<T> faces = exec::internal::AxisOf<T>(halo, axis);
    ghosts.Before[axis] = faces.Low.Layers;
    ghosts.After[axis] = faces.High.Layers;
  }
  return ghosts;
}

/// What WithHalo returns: an array with a halo. As an array it includes its ghosts, so that the checks for
/// overlap see them.
template <typename Array, typename Halo>
struct Haloed : Array
{
  using Inner = Array;

  Halo Outside;
  GhostLayers Ghosts;

  /// For FieldInNeighborhood. `portal` is the array's, in the shape of a launch over `extents`.
  template <typename Portal>
  auto MakeFetch(const Portal& portal, const Id3& extents) const
  {
    using Near = exec::internal::HaloPortal<Portal, Halo>;
    return exec::internal::FetchWithHalo<Near>{ { portal, Outside },
                                                Ghosts.Before,
                                                extents + Ghosts.Before + Ghosts.After };
  }
};

} // namespace internal

/// Gives a FieldInNeighborhood argument a *halo*, which says what the worklet reads past the faces of the
/// grid: `invoke(worklet, grid, WithHalo(u, HaloPeriodic{}), result)`.
///
/// `halo` is an exec::HaloClamp, exec::HaloMirror, exec::HaloPeriodic, exec::HaloConstant, exec::HaloGhosts
/// or exec::HaloFaces. This namespace has those names too. Ghosts need a view of a cont::ArrayHandleGrid with
/// that many layers around it, or ErrorBadValue is thrown.
template <typename Array, typename Halo>
internal::Haloed<Array, Halo> WithHalo(const Array& array, const Halo& halo)
{
  static_assert(exec::internal::AnyHalo<Halo>,
                "A halo is a HaloClamp, HaloConstant, HaloPeriodic, HaloMirror, HaloGhosts or HaloFaces.");
  if constexpr (cont::internal::GridArray<Array>)
  {
    using T = typename Array::ValueType;
    const auto ghosts = internal::FindGhostLayers<T>(halo, Array::StorageType::GridRank);
    const typename Array::StorageType grown(array.GetStorage().Grow(ghosts.Before, ghosts.After));
    return { cont::ArrayHandle<T, typename Array::StorageTag>(grown), halo, ghosts };
  }
  else
  {
    static_assert(!std::is_same_v<Halo, HaloGhosts>, "Ghosts lie around a view of an ArrayHandleGrid.");
    if constexpr (exec::internal::HasFaces<Halo>)
    {
      if (internal::FindGhostLayers<decltype(halo.X.Low.Value)>(halo, 3) != internal::GhostLayers{})
      {
        throw cont::ErrorBadValue("Ghosts lie around a view of an ArrayHandleGrid, and this array is none.");
      }
    }
    return { array, halo, {} };
  }
}

} // namespace vtkmlike::worklet
