// A neighbourhood with a halo. Ghost layers need no rule of their own: the portal is of the grid with them,
// whose faces are clamped.
#pragma once

#include <vtkmlike/exec/Halo.h>
#include <vtkmlike/exec/internal/Fetch.h>

namespace vtkmlike::exec::internal
{

/// The absolute value, which is right for the lowest offset too.
VTKMLIKE_INLINE UInt32 SizeOf(IdComponent offset)
{
  return offset < 0 ? 0U - static_cast<UInt32>(offset) : static_cast<UInt32>(offset);
}

/// `condition ? a : b`. For numbers on the host it has no branch, which would keep a loop from being
/// vectorised.
template <typename T>
VTKMLIKE_INLINE T Choose(bool condition, T a, T b)
{
  namespace intrinsic = vtkmlike::internal::intrinsic;
  if constexpr (!intrinsic::IsOnGpu && std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8))
  {
    using Bits = intrinsic::BitsOf<T>;
    const Bits mask = Bits{ 0 } - Bits{ condition };
    return __builtin_bit_cast(T,
                              (__builtin_bit_cast(Bits, a) & mask) | (__builtin_bit_cast(Bits, b) & ~mask));
  }
  else
  {
    return condition ? a : b;
  }
}

/// A portal that applies a halo to the neighbours that lie past a face.
template <typename Portal, typename Halo>
struct HaloPortal
{
  using ValueType = typename Portal::ValueType;

  Portal Values;
  Halo Outside;

  VTKMLIKE_INLINE ValueType GetNear(const BoundaryState& center, const IdComponent3& offset) const
  {
    if constexpr (std::is_same_v<Halo, HaloClamp> || std::is_same_v<Halo, HaloGhosts>)
    {
      return LoadAt(Values, center.NeighborIndexToFullIndexClamp(offset), center);
    }
    else
    {
      return center.GetHints().Narrow ? Find<UInt32>(center, offset) : Find<UInt64>(center, offset);
    }
  }

private:
  /// Where a neighbour is along one axis, or the constant that stands for it.
  struct Place
  {
    Id Index;
    bool IsConstant;
    ValueType Constant;
  };

  template <typename Index>
  VTKMLIKE_INLINE ValueType Find(const BoundaryState& center, const IdComponent3& offset) const
  {
    // Not const, or GCC keeps them in memory.
    Place x = Move<Index>(center, 0, offset[0]);
    Place y = Move<Index>(center, 1, offset[1]);
    Place z = Move<Index>(center, 2, offset[2]);
    // Loaded in any case, so that no branch comes between a GPU's loads.
    const ValueType value = LoadAt(Values, { x.Index, y.Index, z.Index }, center);
    return Choose(z.IsConstant, z.Constant,
                  Choose(y.IsConstant, y.Constant, Choose(x.IsConstant, x.Constant, value)));
  }

  template <typename Index>
  VTKMLIKE_INLINE Place Move(const BoundaryState& center, IdComponent axis, IdComponent offset) const
  {
    const auto index = static_cast<Index>(center.IJK[axis]);
    if (offset >= -center.GetHints().Before[axis] && offset <= center.GetHints().After[axis])
    {
      // Signed on the host, where GCC vectorises only indices that cannot wrap round.
      return { !center.GetHints().Narrow ? center.IJK[axis] + offset
                                         : static_cast<Id>(index + static_cast<Index>(offset)),
               false,
               {} };
    }
    const bool isDown = offset < 0;
    HaloAxis<ValueType> faces = AxisOf<ValueType>(Outside, axis);
    const HaloKind kind = isDown ? faces.Low.Kind : faces.High.Kind;
    const auto extent = static_cast<Index>(center.PointDimensions[axis]);
    Index size = SizeOf(offset);
    if (size > 1 && kind == HaloKind::Periodic && size > extent)
    {
      size %= extent;
    }
    const Index room = isDown ? index : extent - 1 - index;
    const bool isPast = size > room;
    const Index excess = size == 1 ? 1 : size - room;
    // The point that stands in, counted from the face.
    const Index folded = Choose(kind == HaloKind::Periodic, extent - excess,
                                Choose(kind == HaloKind::Mirror, Min(excess, extent - 1), Index{ 0 }));
    const Index moved =
      Choose(isPast, isDown ? folded : extent - 1 - folded, isDown ? index - size : index + size);
    return { static_cast<Id>(moved), isPast && kind == HaloKind::Constant,
             isDown ? faces.Low.Value : faces.High.Value };
  }
};

/// The fetch of a FieldInNeighborhood that has a halo. `Near` is a HaloPortal. With ghosts the field is
/// larger than the launch's grid, whose first point is then at `Shift` in it.
template <typename Near>
struct FetchWithHalo
{
  static constexpr bool IsMutable = false;
  static constexpr bool IsRegular = true;
  static constexpr bool HasConstants =
    HasFaces<decltype(Near::Outside)> || requires(Near near) { near.Outside.Value; };

  Near Values;
  Id3 Shift;
  Id3 Extents;

  VTKMLIKE_INLINE FieldNeighborhood<Near> Load(const ThreadIndicesGrid& at) const
  {
    return { Values, InField(at) };
  }

  VTKMLIKE_INLINE void Prefetch([[maybe_unused]] const ThreadIndicesGrid& at) const
  {
    if constexpr (AddressedPortal<decltype(Near::Values)>)
    {
      const BoundaryState center = InField(at);
      PrefetchOnGpu(AddressIn(Values.Values, center.IJK, center));
    }
  }

  bool AllowsNarrow(const Id3&) const
  {
    return FetchNeighborhood<decltype(Near::Values)>{ Values.Values }.AllowsNarrow(Extents);
  }

private:
  VTKMLIKE_INLINE BoundaryState InField(const ThreadIndicesGrid& at) const
  {
    const GridHints& hints = at.Boundary.GetHints();
    return { hints.Narrow ? Id3(Vec3ui_32(at.Boundary.IJK) + Vec3ui_32(Shift)) : at.Boundary.IJK + Shift,
             Extents, hints };
  }
};

} // namespace vtkmlike::exec::internal
