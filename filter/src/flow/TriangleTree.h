// Finds the triangles near a point. The cell locator will not do for a walk over a surface: it gives just one
// of the cells that meet at a place, and none for a point beside them.
#pragma once

#include "../Triangle.h"

namespace vtkmlike::filter::internal
{

/// A full binary tree of boxes over triangles that are sorted along a Z curve. The root is node 1, and the
/// children of node n are 2n and 2n + 1.
struct TriangleTree
{
  static constexpr Id PerLeaf = 4;

  struct Node
  {
    Vec3f_64 Low;
    Vec3f_64 High;
    /// The greatest of its triangles' sizes.
    Float64 Size;
    /// They also lie in a slab, where a point's dot product with a unit vector is from `Least` to `Most`. It
    /// runs along one of them, and tells apart thin, slanting triangles whose boxes all overlap.
    Vec3f_64 Across{ 0, 0, 0 };
    Float64 Least = Infinity64();
    Float64 Most = NegativeInfinity64();
  };

  AnyCells Cells;
  AnyPoints Points;
  /// The share of a coordinate that may be rounding.
  Float64 Precision;
  /// The first leaf, which is also the number of leaves.
  Id Leaves;
  ArrayHandle<Id>::ReadPortalType Order;
  ArrayHandle<Node>::ReadPortalType Nodes;

  VTKMLIKE_EXEC __attribute__((noinline)) Triangle Get(Id triangle) const
  {
    return { Points, Cells.GetIndices(triangle) };
  }

  /// Calls `visit(number, triangle, its nearest point)` for each sound triangle within `reach` of the point.
  template <typename Visit>
  VTKMLIKE_INLINE void ForEachNear(const Vec3f_64& point, Float64 reach, const Visit& visit) const
  {
    // With room for the rounding of the dot products, which adds up from level to level.
    const Float64 margin = 2 * reach + 0x1p-44 * ReduceSum(Max(-Nodes.Get(1).Low, Nodes.Get(1).High));
    for (Id node = 1; node > 0;)
    {
      const Node box = Nodes.Get(node);
      const Float64 across = Dot(box.Across, point);
      bool isNear = across + margin >= box.Least && across - margin <= box.Most;
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        isNear = isNear && point[axis] + reach >= box.Low[axis] && point[axis] - reach <= box.High[axis];
      }
      if (isNear && node < Leaves)
      {
        node *= 2;
        continue;
      }
      const Id first = (node - Leaves) * PerLeaf;
      for (Id entry = first; isNear && entry < Min(first + PerLeaf, Cells.Count); ++entry)
      {
        const Triangle triangle = Get(Order.Get(entry));
        if (const Vec3f_64 nearest = triangle.FindNearest(point);
            triangle.IsSound && Norm(nearest - point) <= reach)
        {
          visit(Order.Get(entry), triangle, nearest);
        }
      }
      // On to the next sibling of this node or of an ancestor.
      while (node % 2 == 1)
      {
        node /= 2;
      }
      node += node > 0 ? 1 : 0;
    }
  }
};

/// The ExecObject that gives a TriangleTree.
class SortedTriangles : public cont::ExecutionObjectBase
{
public:
  SortedTriangles(const cont::CellSet& triangles, const UnknownArrayHandle& coordinates);

  TriangleTree PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const;

private:
  cont::CellSet Cells;
  UnknownArrayHandle Coordinates;
  Id Leaves = 1;
  ArrayHandle<Id> Order;
  ArrayHandle<TriangleTree::Node> Nodes;
};

} // namespace vtkmlike::filter::internal
