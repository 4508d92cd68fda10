#include "TriangleTree.h"

#include <vtkmlike/cont/internal/algorithm/RadixSort.h>

namespace vtkmlike::filter::internal
{

namespace
{

using Node = TriangleTree::Node;

/// Gives a triangle the place of its centre along a Z curve through a cube.
struct PlaceOnCurve
{
  TriangleTree Tree;
  Vec3f_64 Low;
  Float64 Side;
  UInt64* Keys;
  Id* Order;

  VTKMLIKE_EXEC void operator()(Id triangle) const
  {
    constexpr int bits = 21;
    const AnyIds ids = Tree.Cells.GetIndices(triangle);
    const Vec3f_64 center =
      (Tree.Points.Get(ids[0]) + Tree.Points.Get(ids[1]) + Tree.Points.Get(ids[2])) / 3.0;
    UInt64 key = 0;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const auto place =
        static_cast<UInt64>(Clamp((center[axis] - Low[axis]) / Side, 0, 1) * ((1 << bits) - 1));
      for (int bit = 0; bit < bits; ++bit)
      {
        key |= (place >> bit & 1) << (3 * bit + axis);
      }
    }
    Keys[triangle] = key;
    Order[triangle] = triangle;
  }
};

VTKMLIKE_INLINE Node Join(const Node& a, const Node& b)
{
  return { Min(a.Low, b.Low), Max(a.High, b.High), Max(a.Size, b.Size) };
}

/// Fills one level of the tree, which starts at the node `First`.
struct FillLevel
{
  TriangleTree Tree;
  Node* Nodes;
  Id First;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    const Id node = First + index;
    if (node < Tree.Leaves)
    {
      Nodes[node] = Join(Nodes[2 * node], Nodes[2 * node + 1]);
      return;
    }
    Node box{ Vec3f_64(Infinity64()), Vec3f_64(NegativeInfinity64()), 0 };
    constexpr Id size = TriangleTree::PerLeaf;
    for (Id entry = index * size; entry < Min((index + 1) * size, Tree.Cells.Count); ++entry)
    {
      const Triangle triangle = Tree.Get(Tree.Order[entry]);
      for (IdComponent i = 0; i < 3 && triangle.IsSound; ++i)
      {
        box = Join(box, { triangle.Corners[i], triangle.Corners[i], triangle.Size });
      }
    }
    Nodes[node] = box;
  }
};

} // namespace

TriangleTree BuildTree(Launch& launch, const cont::CellSet& triangles, const UnknownArrayHandle& coordinates)
{
  TriangleTree tree{ ReadCells(launch, triangles), ReadPoints(launch, coordinates) };
  const Id count = tree.Cells.Count;
  const std::vector<Range> ranges = ComputeRanges(launch, coordinates, true);
  const PlaceOnCurve place{ tree,
                            { ranges[0].Min, ranges[1].Min, ranges[2].Min },
                            Max(Max(ranges[0].Length(), ranges[1].Length()), ranges[2].Length()),
                            Scratch<UInt64>(launch, count),
                            Scratch<Id>(launch, count) };
  ForEach(launch, count, place);
  RadixSort(launch, count, place.Keys, false, place.Order, sizeof(Id));
  tree.Order = place.Order;

  while (tree.Leaves * TriangleTree::PerLeaf < count)
  {
    tree.Leaves *= 2;
  }
  Node* const nodes = Scratch<Node>(launch, 2 * tree.Leaves);
  for (Id first = tree.Leaves; first > 0; first /= 2)
  {
    ForEach(launch, first, FillLevel{ tree, nodes, first });
  }
  tree.Nodes = nodes;
  return tree;
}

} // namespace vtkmlike::filter::internal
