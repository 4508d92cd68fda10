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

/// The slab has the direction of the node with the larger triangle.
VTKMLIKE_INLINE Node Join(const Node& a, const Node& b)
{
  const Node& lead = a.Size >= b.Size ? a : b;
  const Node& other = a.Size >= b.Size ? b : a;
  if (other.Size == 0)
  {
    return lead;
  }
  // Along the other's own direction its slab bounds it, and along what is left of the lead's, its box.
  const Float64 share = Dot(lead.Across, other.Across);
  const Vec3f_64 rest = lead.Across - other.Across * share;
  const Float64 least =
    Min(share * other.Least, share * other.Most) + ReduceSum(Min(rest * other.Low, rest * other.High));
  const Float64 most =
    Max(share * other.Least, share * other.Most) + ReduceSum(Max(rest * other.Low, rest * other.High));
  return { Min(a.Low, b.Low), Max(a.High, b.High),    lead.Size,
           lead.Across,       Min(lead.Least, least), Max(lead.Most, most) };
}

/// The slab runs along the longest edge.
VTKMLIKE_INLINE Node Enclose(const Triangle& triangle)
{
  Node node{ triangle.Corners[0], triangle.Corners[0], triangle.Size };
  for (IdComponent i = 0; i < 3; ++i)
  {
    const Vec3f_64 across = Cross(triangle.Normal, triangle.GetEdge(i) / triangle.Size);
    node.Across = MagnitudeSquared(across) > MagnitudeSquared(node.Across) ? across : node.Across;
  }
  for (IdComponent i = 0; i < 3; ++i)
  {
    const Vec3f_64& corner = triangle.Corners[i];
    node.Low = Min(node.Low, corner);
    node.High = Max(node.High, corner);
    node.Least = Min(node.Least, Dot(node.Across, corner));
    node.Most = Max(node.Most, Dot(node.Across, corner));
  }
  return node;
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
      box = triangle.IsSound ? Join(box, Enclose(triangle)) : box;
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
