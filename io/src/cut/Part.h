// The linear cells that other cells are cut into.
#pragma once

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/internal/CellShapeTable.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

namespace vtkmlike::io::internal::cut
{

/// A point's number, in a mesh or within one cell.
using Node = std::size_t;
using Nodes = std::vector<Node>;
using Positions = std::vector<Vec3f_64>;

/// A cell of a shape that has a fixed size. A triangle or quad that bounds a solid is called a *facet*, and
/// runs anticlockwise seen from outside.
struct Part
{
  UInt8 Shape = CELL_SHAPE_EMPTY;
  std::array<Node, 8> Points{};

  std::size_t GetSize() const { return static_cast<std::size_t>(vtkmlike::internal::PointsOf(Shape)); }
  std::span<Node> GetNodes() { return { Points.data(), GetSize() }; }
  std::span<const Node> GetNodes() const { return { Points.data(), GetSize() }; }
  bool Has(Node node) const { return std::ranges::count(GetNodes(), node) > 0; }
};

using Parts = std::vector<Part>;

inline Part MakeTriangle(Node a, Node b, Node c)
{
  return { CELL_SHAPE_TRIANGLE, { a, b, c } };
}

inline Part MakeQuad(Node a, Node b, Node c, Node d)
{
  return { CELL_SHAPE_QUAD, { a, b, c, d } };
}

/// The part with `nodes[i]` in the place of each point i.
inline Part Renumber(Part part, std::span<const Node> nodes)
{
  for (Node& node : part.GetNodes())
  {
    node = nodes[node];
  }
  return part;
}

inline Part Reverse(Part facet)
{
  std::swap(facet.Points[0], facet.Points[2]);
  return facet;
}

/// The tetrahedron or pyramid that has this facet.
inline Part MakeCone(const Part& facet, Node apex)
{
  Part cone = Reverse(facet);
  cone.Points[facet.GetSize()] = apex;
  cone.Shape = facet.Shape == CELL_SHAPE_QUAD ? CELL_SHAPE_PYRAMID : CELL_SHAPE_TETRA;
  return cone;
}

/// The wedge or hexahedron between two triangles or quads, which run anticlockwise seen from above.
inline Part MakePrism(const Part& bottom, const Part& top)
{
  Part prism = bottom;
  std::copy_n(top.Points.data(), top.GetSize(), prism.Points.data() + top.GetSize());
  prism.Shape = bottom.Shape == CELL_SHAPE_QUAD ? CELL_SHAPE_HEXAHEDRON : CELL_SHAPE_WEDGE;
  return prism;
}

/// The part whose points are numbered from 0.
inline Part MakeWhole(UInt8 shape)
{
  return { shape, { 0, 1, 2, 3, 4, 5, 6, 7 } };
}

inline Parts ListFacets(const Part& solid)
{
  using namespace vtkmlike::internal;
  Parts facets;
  for (IdComponent face = 0; face < CountFaces(solid.Shape); ++face)
  {
    Part& facet = facets.emplace_back(Part{ PolygonShape(CountFacePoints(solid.Shape, face)) });
    IdComponent corner = 0;
    for (Node& node : facet.GetNodes())
    {
      node = solid.Points[static_cast<Node>(FacePoint(solid.Shape, face, corner++))];
    }
  }
  return facets;
}

/// A facet's sorted corners, which are the same from either side and from any first corner.
using FacetKey = std::array<Node, 4>;

inline FacetKey KeyOf(std::span<const Node> corners)
{
  FacetKey key{ corners[0], corners[1], corners[2], corners.size() > 3 ? corners[3] : ~Node{ 0 } };
  std::ranges::sort(key);
  return key;
}

} // namespace vtkmlike::io::internal::cut
