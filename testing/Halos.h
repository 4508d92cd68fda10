// A plain reference for neighbourhoods with halos.
#pragma once

#include "Testing.h"

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/worklet/Halo.h>

#include <algorithm>

namespace testing
{

using exec::internal::HaloKind;

/// A grid's values with `Margin` more layers around them, which are its ghosts.
template <typename T>
struct PlainGrid
{
  Id3 Extents;
  Id3 Margin;
  List<T> Values;

  static PlainGrid Make(const Id3& extents, IdComponent rank, Id layers, UInt64 seed)
  {
    const Id3 margin = Id3(1, rank > 1, rank > 2) * layers;
    return { extents, margin, RandomValues<T>(ReduceProduct(extents + 2 * margin), seed) };
  }

  Id IndexOf(const Id3& point) const
  {
    const Id3 all = Extents + 2 * Margin;
    const Id3 moved = point + Margin;
    return moved[0] + all[0] * (moved[1] + all[1] * moved[2]);
  }

  Id3 GetPoint(Id index) const { return GridPointOf(index, Extents); }

  T Get(Id3 point, const worklet::HaloFaces<T>& halo) const
  {
    const worklet::HaloAxis<T> axes[] = { halo.X, halo.Y, halo.Z };
    for (IdComponent axis = 2; axis >= 0; --axis)
    {
      const Id last = Extents[axis] - 1;
      Id& index = point[axis];
      if (index >= 0 && index <= last)
      {
        continue;
      }
      const auto& [low, high] = axes[axis];
      const worklet::HaloFace<T>& face = index < 0 ? low : high;
      if (face.Kind == HaloKind::Constant)
      {
        return face.Value;
      }
      if (face.Kind == HaloKind::Periodic)
      {
        index = (index % (last + 1) + last + 1) % (last + 1);
      }
      index = face.Kind != HaloKind::Mirror ? index : (index < 0 ? -index : 2 * last - index);
      index =
        std::clamp(index, -Min(Id{ low.Layers }, Margin[axis]), last + Min(Id{ high.Layers }, Margin[axis]));
    }
    return Values[IndexOf(point)];
  }

  /// A grid that holds all the values, those of the margin too.
  template <IdComponent Rank>
  cont::ArrayHandleGrid<T, Rank> ToOwner() const
  {
    const cont::ArrayHandleGrid<T, Rank> grid(exec::internal::FromId3<Rank>(Extents + 2 * Margin));
    const auto portal = grid.WritePortal();
    std::copy(Values.begin(), Values.end(), portal.begin());
    return grid;
  }

  /// The view of such a grid without its margin.
  template <IdComponent Rank>
  cont::ArrayHandleGrid<T, Rank> GetInner(const cont::ArrayHandleGrid<T, Rank>& owner) const
  {
    using exec::internal::FromId3;
    return Margin == Id3(0) ? owner : owner.GetBox(FromId3<Rank>(Margin), FromId3<Rank>(Extents));
  }
};

/// Stands in for a FieldNeighborhood. It is only for the host, but a worklet's operator() is also for the
/// GPU.
template <typename T>
struct PlainNeighborhood
{
  const PlainGrid<T>* Grid;
  const worklet::HaloFaces<T>* Halo;
  Id3 Point;

  VTKMLIKE_EXEC T Get(IdComponent i, IdComponent j, IdComponent k) const
  {
    T value{};
    const Reader read{ *this };
    vtkmlike::internal::intrinsic::CallOnHost(read, Point + Id3(i, j, k), &value);
    return value;
  }

private:
  struct Reader
  {
    const PlainNeighborhood& Owner;
    void operator()(const Id3& point, T* value) const { *value = Owner.Grid->Get(point, *Owner.Halo); }
  };
};

/// Ghost faces have `layers` layers. With none, there are no such faces.
template <typename T>
worklet::HaloFaces<T> MakeRandomHalo(Random& random, IdComponent layers)
{
  const auto makeFace = [&]() -> worklet::HaloFace<T>
  {
    const worklet::HaloFace<T> faces[] = { worklet::HaloClamp{}, worklet::HaloMirror{},
                                           worklet::HaloConstant{ random.Next<T>() },
                                           worklet::HaloGhosts{ layers } };
    return faces[random.Below(layers > 0 ? 4 : 3)];
  };
  worklet::HaloFaces<T> halo;
  for (worklet::HaloAxis<T>* axis : { &halo.X, &halo.Y, &halo.Z })
  {
    const worklet::HaloFace<T> low = makeFace();
    *axis = { low, makeFace() };
    if (random.Below(3) == 0)
    {
      *axis = worklet::HaloPeriodic{};
    }
  }
  return halo;
}

template <typename T>
std::string Spell(const worklet::HaloFaces<T>& halo)
{
  std::string text;
  const worklet::HaloAxis<T> axes[] = { halo.X, halo.Y, halo.Z };
  for (const worklet::HaloAxis<T>& axis : axes)
  {
    const std::string names[] = { "clamp ", "periodic ", "mirror ", "constant ", "ghosts " };
    text += names[static_cast<int>(axis.Low.Kind)] + names[static_cast<int>(axis.High.Kind)];
  }
  return text;
}

} // namespace testing
