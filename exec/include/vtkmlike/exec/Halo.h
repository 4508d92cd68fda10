// What a neighbourhood sees past the faces of its grid.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec
{

/// The nearest point inside.
struct HaloClamp
{
};

/// The point at the same place from the opposite face.
struct HaloPeriodic
{
};

/// The point as far inside the face's own points: -1 is 1. One that would be past the far face is the last.
struct HaloMirror
{
};

/// One value everywhere. Past two faces that have constants, it is that of the later axis.
template <typename T>
struct HaloConstant
{
  T Value;
};

template <typename T>
HaloConstant(T) -> HaloConstant<T>;

/// The points that lie around a view in the grid that it is cut from. Past these layers it is the nearest of
/// them.
struct HaloGhosts
{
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

/// The halo of one face, for values of type `T`. It is made from any halo but the periodic one.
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

/// The halos of an axis's two faces: any one halo for both, or `{ low, high }`.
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

/// A halo for each face, chosen at run time. An axis that is left out is clamped:
///
///   HaloFaces<float>{ HaloPeriodic{}, { HaloConstant{ 0.0F }, HaloMirror{} } }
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
