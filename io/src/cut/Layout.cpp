#include "cut/Layout.h"

#include "model/CellTypes.h"
#include "stream/Text.h"

namespace vtkmlike::io::internal::cut
{

namespace
{

Layout PlaceCorners(UInt8 shape, const Id3& degrees, Id step)
{
  const Id ring = std::max(vtkmlike::internal::RingOf(shape), 2);
  Layout layout{ shape, degrees, step, {} };
  for (Id corner = 0; corner < vtkmlike::internal::PointsOf(shape); ++corner)
  {
    const Id at = corner % ring;
    const Id3 unit(at == 1 || (at == 2 && ring == 4) ? 1 : 0, at >= 2 ? 1 : 0, corner / ring);
    layout.Places.push_back(unit * degrees * step);
  }
  return layout;
}

/// The place of the corner that a digit names. The tables in this file list edges and faces as words of such
/// digits.
Id3 CornerAt(const Layout& layout, char digit)
{
  return layout.Places[static_cast<Node>(digit - '0')];
}

/// The cells of a fixed size. Each node after the corners is at the mean of some of them.
std::optional<Layout> FindQuadratic(UInt8 type, Id count)
{
  constexpr const char* triangle = "01 12 20";
  constexpr const char* quad = "01 12 23 30";
  constexpr const char* tetrahedron = "01 12 20 03 13 23";
  constexpr const char* hexahedron = "01 12 23 30 45 56 67 74 04 15 26 37";
  constexpr const char* wedge = "01 12 20 34 45 53 03 14 25";
  constexpr const char* pyramid = "01 12 23 30 04 14 24 34";
  struct Row
  {
    UInt8 Type;
    UInt8 Shape;
    Id Count;
    const char* Edges;
    const char* Centers = "";
    Id3 Degrees = Id3(2);
  };
  static const Row rows[] = {
    { 21, CELL_SHAPE_LINE, 3, "01" },
    { 22, CELL_SHAPE_TRIANGLE, 6, triangle },
    { 23, CELL_SHAPE_QUAD, 8, quad },
    { 24, CELL_SHAPE_TETRA, 10, tetrahedron },
    { 25, CELL_SHAPE_HEXAHEDRON, 20, hexahedron },
    { 26, CELL_SHAPE_WEDGE, 15, wedge },
    { 27, CELL_SHAPE_PYRAMID, 13, pyramid },
    { 28, CELL_SHAPE_QUAD, 9, quad, "0123" },
    { 29, CELL_SHAPE_HEXAHEDRON, 27, hexahedron, "0347 1256 0145 2367 0123 4567 01234567" },
    { 30, CELL_SHAPE_QUAD, 6, "01 23", "", Id3(2, 1, 1) },
    { 31, CELL_SHAPE_WEDGE, 12, "01 12 20 34 45 53", "", Id3(2, 2, 1) },
    { 32, CELL_SHAPE_WEDGE, 18, wedge, "0134 1245 0235" },
    { 33, CELL_SHAPE_HEXAHEDRON, 24, hexahedron, "0347 1256 0145 2367" },
    { 34, CELL_SHAPE_TRIANGLE, 7, triangle, "012" },
    { 37, CELL_SHAPE_PYRAMID, 19, pyramid, "0123 014 124 234 034 01234" },
    { cell_type::LagrangeTriangle, CELL_SHAPE_TRIANGLE, 7, triangle, "012" },
    { cell_type::LagrangeTetrahedron, CELL_SHAPE_TETRA, 15, tetrahedron, "012 013 123 023 0123" },
    { cell_type::LagrangeWedge, CELL_SHAPE_WEDGE, 21, wedge, "012 345 0134 1245 0235 012345" },
    { cell_type::LagrangePyramid, CELL_SHAPE_PYRAMID, 5, "", "", Id3(1) },
  };
  for (const Row& row : rows)
  {
    if (row.Type != type || row.Count != count)
    {
      continue;
    }
    Layout layout = PlaceCorners(row.Shape, row.Degrees, 60);
    for (const char* const list : { row.Edges, row.Centers })
    {
      for (const std::string_view corners : SplitWords(list))
      {
        Id3 sum(0);
        for (const char corner : corners)
        {
          sum = sum + CornerAt(layout, corner);
        }
        layout.Places.push_back(sum / Id3(std::ssize(corners)));
      }
    }
    return layout;
  }
  return std::nullopt;
}

/// Adds the nodes inside a box, which may be flat along some axes, with the first axis running fastest. Only
/// those are taken whose first two coordinates add up to less than `limit`.
void AddBox(Layout& layout, Id3 low, Id3 high, Id limit)
{
  const Id3 margin = Min(high - low, Id3(1));
  low = low + margin;
  high = high - margin;
  for (Id k = low[2]; k <= high[2]; ++k)
  {
    for (Id j = low[1]; j <= high[1]; ++j)
    {
      for (Id i = low[0]; i <= high[0] && i + j < limit; ++i)
      {
        layout.Places.emplace_back(i, j, k);
      }
    }
  }
}

/// Adds the nodes between the ends of an edge.
void AddEdge(Layout& layout, Id3 from, Id3 to, Id degree)
{
  for (Id step = 1; step < degree; ++step)
  {
    layout.Places.push_back(from + (to - from) / Id3(degree) * step);
  }
}

/// The corners of the triangle or tetrahedron that the inner nodes of this one form.
std::vector<Id3> Shrink(const std::vector<Id3>& corners, Id degree)
{
  std::vector<Id3> inner = corners;
  for (Node at = 0; at < corners.size(); ++at)
  {
    for (const Id3& other : corners)
    {
      inner[at] = inner[at] + (other - corners[at]) / Id3(degree);
    }
  }
  return inner;
}

/// A simplex has its corners, its edges, the insides of its faces, and then a smaller simplex.
void AddSimplex(Layout& layout, std::vector<Id3> corners, Id degree)
{
  const bool isSolid = corners.size() == 4;
  const auto at = [&](char digit) { return corners[static_cast<Node>(digit - '0')]; };
  for (; degree > 0; degree -= std::ssize(corners))
  {
    layout.Places.insert(layout.Places.end(), corners.begin(), corners.end());
    for (const std::string_view edge : SplitWords(isSolid ? "01 12 20 03 13 23" : "01 12 20"))
    {
      AddEdge(layout, at(edge[0]), at(edge[1]), degree);
    }
    for (const std::string_view face : SplitWords(isSolid ? "013 231 032 021" : ""))
    {
      AddSimplex(layout, Shrink({ at(face[0]), at(face[1]), at(face[2]) }, degree), degree - 3);
    }
    corners = Shrink(corners, degree);
  }
  if (degree == 0)
  {
    layout.Places.push_back(corners[0]);
  }
}

void AddWedgeNodes(Layout& layout)
{
  const Id degree = layout.Degrees[0];
  const Id3 top = layout.Degrees;
  const auto addRing = [&](std::string_view edges, Id height)
  {
    for (const std::string_view edge : SplitWords(edges))
    {
      const Id3 lift(0, 0, height);
      AddEdge(layout, CornerAt(layout, edge[0]) + lift, CornerAt(layout, edge[1]) + lift, degree);
    }
  };
  addRing("01 12 20 34 45 53", 0);
  for (Node corner = 0; corner < 3; ++corner)
  {
    AddEdge(layout, layout.Places[corner], layout.Places[corner + 3], top[2]);
  }
  AddBox(layout, Id3(0), Id3(degree, degree, 0), degree);
  AddBox(layout, Id3(0, 0, top[2]), top, degree);
  for (const char* const side : { "01", "12", "20" })
  {
    for (Id height = 1; height < top[2]; ++height)
    {
      addRing(side, height);
    }
  }
  AddBox(layout, Id3(0), top, degree);
}

/// As a real, which cannot overflow.
Float64 CountNodes(UInt8 shape, const Id3& degrees)
{
  const Vec3f_64 along = Vec3f_64(degrees) + Vec3f_64(1);
  const Float64 triangle = along[0] * (along[0] + 1) / 2;
  switch (shape)
  {
    case CELL_SHAPE_LINE:
      return along[0];
    case CELL_SHAPE_TRIANGLE:
      return triangle;
    case CELL_SHAPE_QUAD:
      return along[0] * along[1];
    case CELL_SHAPE_TETRA:
      return triangle * (along[0] + 2) / 3;
    case CELL_SHAPE_WEDGE:
      return triangle * along[2];
    default:
      return ReduceProduct(along);
  }
}

std::optional<Layout> FindLagrange(UInt8 shape, Id count, const std::optional<Id3>& given, bool isBeforeVtk9)
{
  Id3 degrees = given.value_or(Id3(1));
  while (!given && CountNodes(shape, degrees) < static_cast<Float64>(count))
  {
    degrees = degrees + Id3(1);
  }
  degrees[2] = vtkmlike::internal::DimensionOf(shape) < 3 ? 1 : degrees[2];
  if (Max(degrees, Id3(1)) != degrees || CountNodes(shape, degrees) != static_cast<Float64>(count) ||
      (shape == CELL_SHAPE_WEDGE && degrees[0] != degrees[1]))
  {
    return std::nullopt;
  }
  Layout layout = PlaceCorners(shape, degrees, 1);
  if (shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_TETRA)
  {
    AddSimplex(layout, std::exchange(layout.Places, {}), degrees[0]);
    return layout;
  }
  if (shape == CELL_SHAPE_WEDGE)
  {
    AddWedgeNodes(layout);
    return layout;
  }
  // The edges, the faces and the body are boxes, each given by its lowest corner and its highest.
  std::string boxes = shape == CELL_SHAPE_LINE ? "01" : "01 12 32 03 02";
  if (shape == CELL_SHAPE_HEXAHEDRON)
  {
    boxes =
      Join({ "01 12 32 03 45 56 76 47 04 15 ", isBeforeVtk9 ? "37 26" : "26 37", " 07 16 05 36 02 46 06" });
  }
  for (const std::string_view box : SplitWords(boxes))
  {
    AddBox(layout, CornerAt(layout, box[0]), CornerAt(layout, box[1]), count);
  }
  return layout;
}

} // namespace

bool TakesDegrees(UInt8 type)
{
  return type == cell_type::LagrangeQuad || type == cell_type::LagrangeHexahedron ||
    type == cell_type::LagrangeWedge;
}

std::optional<Layout> FindLayout(UInt8 type, Id count, const std::optional<Id3>& degrees, bool isBeforeVtk9)
{
  if (type == cell_type::CubicLine && count == 4)
  {
    return FindLagrange(CELL_SHAPE_LINE, count, std::nullopt, false);
  }
  if (type >= cell_type::LagrangeCurve && type <= cell_type::LagrangeWedge)
  {
    constexpr UInt8 shapes[] = { CELL_SHAPE_LINE,  CELL_SHAPE_TRIANGLE,   CELL_SHAPE_QUAD,
                                 CELL_SHAPE_TETRA, CELL_SHAPE_HEXAHEDRON, CELL_SHAPE_WEDGE };
    if (std::optional<Layout> layout =
          FindLagrange(shapes[type - cell_type::LagrangeCurve], count, degrees, isBeforeVtk9))
    {
      return layout;
    }
  }
  return FindQuadratic(type, count);
}

} // namespace vtkmlike::io::internal::cut
