// What a neighbourhood sees past the faces of its grid.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec
{

/// The default halo, in which a neighbour past a face of the grid has the value of the nearest point inside.
/// See worklet::WithHalo.
struct HaloClamp
{
};

/// A halo in which the grid repeats: of n points, index -1 has the value of point n - 1.
struct HaloPeriodic
{
};

/// A halo that reflects the grid about its outermost points: index -1 has the value of point 1. A reflection
/// that would be past the opposite face gives the last point.
struct HaloMirror
{
};

/// A halo in which every neighbour past a face has one value. Past two faces that have different constants,
/// it has that of the later axis.
template <typename T>
struct HaloConstant
{
  T Value;
};

/// Deduces the type of the value.
template <typename T>
HaloConstant(T) -> HaloConstant<T>;

/// A halo for a view of a cont::ArrayHandleGrid, which reads the *ghost* points around the view in the grid
/// that it is cut from.
struct HaloGhosts
{
  /// How many layers of ghosts there are. Past them, a neighbour has the value of the nearest ghost.
  IdComponent Layers = 1;
};

namespace internal
{

enum class HaloKind : UInt8
{
  Clamp,
  Periodic,
  Mirror,
  Constant,
  Ghosts
};

} // namespace internal

/// The halo of one face of a grid, for values of type `T`. It converts from any single halo but HaloPeriodic,
/// and by default clamps.
template <typename T>
struct HaloFace
{
  internal::HaloKind Kind = internal::HaloKind::Clamp;
  IdComponent Layers = 0;
  T Value{};

  HaloFace() = default;
  VTKMLIKE_INLINE HaloFace(HaloClamp) {}
  VTKMLIKE_INLINE HaloFace(HaloMirror)
    : Kind(internal::HaloKind::Mirror)
  {
  }
  VTKMLIKE_INLINE HaloFace(HaloGhosts ghosts)
    : Kind(internal::HaloKind::Ghosts)
    , Layers(ghosts.Layers)
  {
  }
  template <typename U>
  VTKMLIKE_INLINE HaloFace(const HaloConstant<U>& constant)
    : Kind(internal::HaloKind::Constant)
    , Value(static_cast<T>(constant.Value))
  {
  }
};

/// The halos of an axis's two faces. It converts from any single halo, which then serves both, or from
/// `{ low, high }`.
template <typename T>
struct HaloAxis
{
  HaloFace<T> Low;
  HaloFace<T> High;

  HaloAxis() = default;
  VTKMLIKE_INLINE HaloAxis(const HaloFace<T>& low, const HaloFace<T>& high)
    : Low(low)
    , High(high)
  {
  }
  template <typename Halo>
    requires std::is_convertible_v<Halo, HaloFace<T>>
  VTKMLIKE_INLINE HaloAxis(const Halo& both)
    : Low(both)
    , High(both)
  {
  }
  VTKMLIKE_INLINE HaloAxis(HaloPeriodic) { Low.Kind = High.Kind = internal::HaloKind::Periodic; }
};

/// A halo for each face of a grid, chosen at run time. An axis that is left out is clamped.
///
/// This one is periodic in x, and in y has zeros below and a mirror above:
/// `HaloFaces<float>{ HaloPeriodic{}, { HaloConstant{ 0.0F }, HaloMirror{} } }`.
template <typename T>
struct HaloFaces
{
  HaloAxis<T> X{};
  HaloAxis<T> Y{};
  HaloAxis<T> Z{};
};

namespace internal
{

template <typename Halo>
inline constexpr bool HasFaces = false;
template <typename T>
inline constexpr bool HasFaces<HaloFaces<T>> = true;

template <typename Halo>
concept AnyHalo = HasFaces<Halo> || std::is_same_v<Halo, HaloClamp> || std::is_same_v<Halo, HaloPeriodic> ||
  std::is_same_v<Halo, HaloMirror> || std::is_same_v<Halo, HaloGhosts> || requires(Halo halo) { halo.Value; };

/// One axis of any halo, for values of type `T`. Unless it is a HaloFaces, the kinds are constants.
template <typename T, AnyHalo Halo>
VTKMLIKE_INLINE HaloAxis<T> AxisOf(const Halo& halo, [[maybe_unused]] IdComponent axis)
{
  if constexpr (HasFaces<Halo>)
  {
    const auto& given = axis == 0 ? halo.X : (axis == 1 ? halo.Y : halo.Z);
    const auto convert = [](const auto& from)
    {
      HaloFace<T> to = HaloConstant{ from.Value };
      to.Kind = from.Kind;
      to.Layers = from.Layers;
      return to;
    };
    return { convert(given.Low), convert(given.High) };
  }
  else
  {
    return halo;
  }
}

template <typename T, AnyHalo Halo>
HaloFaces<T> FacesOf(const Halo& halo)
{
  return { AxisOf<T>(halo, 0), AxisOf<T>(halo, 1), AxisOf<T>(halo, 2) };
}

} // namespace internal

} // namespace vtkmlike::exec
