// A tree of turned boxes round a mesh's cells. It takes memory in proportion to the cells whatever their
// shapes, and its boxes fit thin cells at any slant.
#pragma once

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/exec/internal/ArrayPortalBasic.h>

namespace vtkmlike::exec::internal
{

/// An oriented box.
struct TurnedBox
{
  /// Unit vectors.
  Vec<Vec3f_64, 3> Axes;
  /// The range of Project over the box.
  Vec3f_64 Low;
  Vec3f_64 High;

  VTKMLIKE_INLINE Vec3f_64 Project(const Vec3f_64& point) const
  {
    return { Dot(Axes[0], point), Dot(Axes[1], point), Dot(Axes[2], point) };
  }

  VTKMLIKE_INLINE bool Contains(const Vec3f_64& point) const
  {
    const Vec3f_64 along = Project(point);
    const auto isWithin = [&](IdComponent axis)
    { return along[axis] >= Low[axis] && along[axis] <= High[axis]; };
    return isWithin(0) && isWithin(1) && isWithin(2);
  }
};

/// A node of height h covers a run of 4^h cells in Order that starts at a multiple of 4^h, and has the four
/// quarters of that run as its children. Runs are cut short at the last cell. Each node is stored just before
/// its descendants, so a search needs neither links nor a stack.
struct CellTree
{
  Id Count = 0;
  /// Of the root. The leaves have height 1.
  int Height = 0;
  ArrayPortalBasic<const TurnedBox> Boxes;
  ArrayPortalBasic<const Id> Order;

  VTKMLIKE_INLINE static Id SpanOf(int height) { return Id{ 1 } << 2 * height; }

  /// Where the node of this height round a place in Order is stored.
  VTKMLIKE_INLINE Id NodeAt(Id place, int height) const
  {
    const Id first = place >> 2 * height << 2 * height;
    Id before = Height - height;
    for (int level = 1; level < Height; ++level)
    {
      before += first >> 2 * level;
    }
    return before;
  }

  /// The first cell, in the leaves whose boxes hold the point, for which `accepts(cell)`; or -1.
  template <typename Accepts>
  VTKMLIKE_INLINE Id Find(const Vec3f_64& point, const Accepts& accepts) const
  {
    Id node = 0;
    int height = Height;
    for (Id first = 0; first < Count;)
    {
      const bool isInBox = Boxes.Get(node).Contains(point);
      if (isInBox && height > 1)
      {
        ++node;
        --height;
        continue;
      }
      for (Id place = first; isInBox && place < first + 4 && place < Count; ++place)
      {
        if (accepts(Order.Get(place)))
        {
          return Order.Get(place);
        }
      }
      // On to the next sibling, or after a last child to the next sibling of an ancestor.
      node += SpanOf(height) / 3;
      first += SpanOf(height);
      while ((first & (SpanOf(height + 1) - 1)) == 0)
      {
        ++height;
      }
    }
    return -1;
  }
};

} // namespace vtkmlike::exec::internal
