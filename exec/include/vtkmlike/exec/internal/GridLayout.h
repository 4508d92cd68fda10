#pragma once

#include <vtkmlike/exec/internal/GridHints.h>

namespace vtkmlike::exec::internal
{

/// Id, Id2 or Id3.
template <IdComponent Rank>
using GridIndex = std::conditional_t<Rank == 1, Id, Vec<Id, Rank>>;

/// An index or extents in three dimensions, with `missing` for those that it lacks.
template <typename Index>
VTKMLIKE_INLINE Id3 ToId3(const Index& index, [[maybe_unused]] Id missing = 1)
{
  Id3 full(missing);
  if constexpr (vtkmlike::internal::IsVec<Index>)
  {
    index.CopyInto(full);
  }
  else
  {
    full[0] = index;
  }
  return full;
}

template <IdComponent Rank>
VTKMLIKE_INLINE GridIndex<Rank> FromId3(const Id3& full)
{
  if constexpr (Rank == 1)
  {
    return full[0];
  }
  else
  {
    return vtkmlike::internal::GenerateVec<Id, Rank>([&](IdComponent axis) { return full[axis]; });
  }
}

/// A box of a grid's points, and which of the grid's axes become the axes of a view of it.
struct GridCut
{
  Id3 Start;
  Id3 Extents;
  IdComponent3 Axes;

  VTKMLIKE_INLINE static GridCut Box(const Id3& start, const Id3& extents)
  {
    return { start, extents, { 0, 1, 2 } };
  }

  /// The line along `axis` through a point. An axis that the grid lacks gives a cut for which Fits is false.
  VTKMLIKE_INLINE static GridCut Line(const Id3& grid, IdComponent rank, IdComponent axis, const Id3& through)
  {
    const Id3 along{ axis == 0, axis == 1, axis == 2 };
    const Id3 extents = axis >= 0 && axis < rank ? grid * along + (1 - along) : Id3(-1);
    return { through * (1 - along), extents,
             axis == 1 ? IdComponent3(1, 0, 2)
                       : (axis == 2 ? IdComponent3(2, 0, 1) : IdComponent3(0, 1, 2)) };
  }

  VTKMLIKE_INLINE static GridCut Plane(const Id3& grid, IdComponent axis, Id index)
  {
    const Id3 across{ axis == 0, axis == 1, axis == 2 };
    const Id3 extents = axis >= 0 && axis < 3 ? grid * (1 - across) + across : Id3(-1);
    return { index * across, extents,
             axis == 0 ? IdComponent3(1, 2, 0)
                       : (axis == 1 ? IdComponent3(0, 2, 1) : IdComponent3(0, 1, 2)) };
  }

  VTKMLIKE_INLINE bool Fits(const Id3& grid) const
  {
    bool fits = true;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      fits = fits && Start[axis] >= 0 && Extents[axis] >= 0 && Start[axis] <= grid[axis] - Extents[axis];
    }
    return fits;
  }

  /// The grid's `values`, one for each axis, in the view's order.
  template <typename T>
  VTKMLIKE_INLINE Vec<T, 3> Arrange(const Vec<T, 3>& values) const
  {
    // Indexing by a variable would move the values out of the GPU's registers.
    return vtkmlike::internal::GenerateVec<T, 3>(
      [&](IdComponent i) { return Axes[i] == 0 ? values[0] : (Axes[i] == 1 ? values[1] : values[2]); });
  }
};

/// Where a grid's values are, counted in values from some address.
struct GridLayout
{
  Id Offset = 0;
  Id3 Extents{};
  Id3 Strides{};

  VTKMLIKE_INLINE GridLayout Cut(const GridCut& cut) const
  {
    // An empty view may start past the memory's end.
    const Id start = ReduceProduct(cut.Extents) > 0 ? Offset + Dot(cut.Start, Strides) : 0;
    return { start, cut.Arrange(cut.Extents), cut.Arrange(Strides) };
  }
};

} // namespace vtkmlike::exec::internal
