#include "TriangleTree.h"

namespace vtkmlike::filter::internal
{

namespace
{

using Node = TriangleTree::Node;

/// Gives a triangle the place of its centre along a Z curve through a cube.
struct PlaceOnCurve : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AsPoint<FieldInPoint>, FieldOut key);
  using ExecutionSignature = _3(_2);

  Vec3f_64 Low;
  Float64 Side;

  VTKMLIKE_EXEC UInt64 operator()(const auto& corners) const
  {
    constexpr int bits = 21;
    const Vec3f_64 center = (corners[0] + corners[1] + corners[2]) / 3.0;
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
    return key;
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
struct FillLevel : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn index, ExecObject tree, WholeArrayInOut nodes);

  Id First;

  VTKMLIKE_EXEC void operator()(Id index, const TriangleTree& tree, const auto& nodes) const
  {
    const Id node = First + index;
    if (node < tree.Leaves)
    {
      return nodes.Set(node, Join(nodes.Get(2 * node), nodes.Get(2 * node + 1)));
    }
    Node box{ Vec3f_64(Infinity64()), Vec3f_64(NegativeInfinity64()), 0 };
    constexpr Id size = TriangleTree::PerLeaf;
    for (Id entry = index * size; entry < Min((index + 1) * size, tree.Cells.Count); ++entry)
    {
      const Triangle triangle = tree.Get(tree.Order.Get(entry));
      box = triangle.IsSound ? Join(box, Enclose(triangle)) : box;
    }
    nodes.Set(node, box);
  }
};

} // namespace

SortedTriangles::SortedTriangles(const cont::CellSet& triangles, const UnknownArrayHandle& coordinates)
  : Cells(triangles)
  , Coordinates(coordinates)
  , Order(CountUp(triangles.GetNumberOfCells()))
{
  const std::vector<Range> box = FindFiniteRanges(coordinates);
  const PlaceOnCurve place{ {},
                            { box[0].Min, box[1].Min, box[2].Min },
                            Max(Max(box[0].Length(), box[1].Length()), box[2].Length()) };
  SortByKey(Compute<UInt64>(place, triangles, coordinates), Order);
  while (Leaves * TriangleTree::PerLeaf < triangles.GetNumberOfCells())
  {
    Leaves *= 2;
  }
  const ArrayHandle<Node> nodes;
  nodes.Allocate(2 * Leaves);
  for (Id first = Leaves; first > 0; first /= 2)
  {
    Invoke(FillLevel{ {}, first }, ArrayHandleIndex(first), *this, nodes);
  }
  Nodes = nodes;
}

TriangleTree SortedTriangles::PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
{
  return { .Cells = Cells.PrepareForInput(device, TopologyElementTagCell{}, {}, token),
           .Points = cont::internal::ReadPoints({ device, &token }, Coordinates),
           .Precision = IsDouble(Coordinates) ? 0x1p-50 : 0x1p-22,
           .Leaves = Leaves,
           .Order = Order.PrepareForInput(device, token),
           .Nodes = Nodes.PrepareForInput(device, token) };
}

} // namespace vtkmlike::filter::internal
