#include "cut/Pattern.h"

#include <map>

namespace vtkmlike::io::internal::cut
{

namespace
{

class PatternMaker
{
public:
  explicit PatternMaker(const Layout& layout)
    : Places(layout.Places)
    , Degrees(layout.Degrees)
    , Step(layout.Step)
  {
    Result.Shape = layout.Shape;
    for (Node node = 0; node < Places.size(); ++node)
    {
      ByPlace[{ Places[node][0], Places[node][1], Places[node][2] }] = node;
    }
  }

  Pattern Make()
  {
    const UInt8 shape = Result.Shape;
    const Part whole = MakeWhole(shape);
    const Part base = MakeWhole(vtkmlike::internal::PolygonShape(vtkmlike::internal::RingOf(shape)));
    const bool isPrism = vtkmlike::internal::IsPrism(shape);
    if (Places.size() == whole.GetSize())
    {
      Result.Fixed = { whole };
    }
    else if (shape == CELL_SHAPE_LINE)
    {
      for (Id i = 0; i < Degrees[0]; ++i)
      {
        Result.Fixed.push_back({ shape, { At(i, 0, 0), At(i + 1, 0, 0) } });
      }
    }
    else if (vtkmlike::internal::DimensionOf(shape) == 2)
    {
      Result.Fixed = CutBase(base);
    }
    // A prism is cut in layers if its sides have a node wherever a row meets a column.
    else if (isPrism && Find(Id3(1, 0, 1) * Step))
    {
      Stack(CutBase(base));
    }
    else if (const std::optional<Node> center = FindMean(whole); center && Step > 1)
    {
      for (const Part& face : ListFacets(whole))
      {
        for (const Part& facet : CutQuadratic(face))
        {
          Result.Fixed.push_back(MakeCone(facet, *center));
        }
      }
    }
    else if (shape == CELL_SHAPE_TETRA)
    {
      CutTetrahedron();
    }
    else
    {
      CutOffCorners(whole);
    }
    ListBoundary(whole);
    return Result;
  }

private:
  std::optional<Node> Find(const Id3& place) const
  {
    const auto found = ByPlace.find({ place[0], place[1], place[2] });
    return found != ByPlace.end() ? std::optional(found->second) : std::nullopt;
  }

  std::optional<Node> FindMean(const Part& part) const
  {
    Id3 sum(0);
    for (const Node node : part.GetNodes())
    {
      sum = sum + Places[node];
    }
    return Find(sum / Id3(static_cast<Id>(part.GetSize())));
  }

  Node At(const Id3& place) const { return ByPlace.at({ place[0], place[1], place[2] }); }
  Node At(Id i, Id j, Id k) const { return At(Id3(i, j, k) * Step); }
  Node Above(Node node, Id steps) const { return At(Places[node] + Id3(0, 0, steps * Step)); }

  /// Without a node at the centre, each corner's triangle has the corner second. A triangle's middle comes
  /// last, and a quad's is left to its rim.
  Parts CutQuadratic(const Part& face)
  {
    const std::size_t count = face.GetSize();
    const auto middle = [&](std::size_t edge)
    { return At((Places[face.Points[edge % count]] + Places[face.Points[(edge + 1) % count]]) / Id3(2)); };
    const std::optional<Node> center = FindMean(face);
    Parts facets;
    Rim rim{};
    for (std::size_t at = 0; at < count; ++at)
    {
      const Node before = rim[2 * at] = middle(at + count - 1);
      const Node corner = rim[2 * at + 1] = face.Points[at];
      if (!center)
      {
        facets.push_back(MakeTriangle(before, corner, middle(at)));
      }
      else if (count == 4)
      {
        facets.push_back(MakeQuad(before, corner, middle(at), *center));
      }
      else
      {
        facets.push_back(MakeTriangle(before, corner, *center));
        facets.push_back(MakeTriangle(corner, middle(at), *center));
      }
    }
    if (!center && count == 3)
    {
      facets.push_back(MakeTriangle(middle(0), middle(1), middle(2)));
    }
    else if (!center)
    {
      Result.Rims.push_back(rim);
    }
    return facets;
  }

  /// A flat cell, or the bottom of a prism.
  Parts CutBase(const Part& base)
  {
    if (Step > 1 && Degrees[1] == 2)
    {
      return CutQuadratic(base);
    }
    Parts facets;
    for (Id j = 0; j < Degrees[1]; ++j)
    {
      for (Id i = 0; i < Degrees[0]; ++i)
      {
        if (base.Shape == CELL_SHAPE_QUAD)
        {
          facets.push_back(MakeQuad(At(i, j, 0), At(i + 1, j, 0), At(i + 1, j + 1, 0), At(i, j + 1, 0)));
          continue;
        }
        if (i + j < Degrees[0])
        {
          facets.push_back(MakeTriangle(At(i, j, 0), At(i + 1, j, 0), At(i, j + 1, 0)));
        }
        if (i + j + 1 < Degrees[0])
        {
          facets.push_back(MakeTriangle(At(i + 1, j, 0), At(i + 1, j + 1, 0), At(i, j + 1, 0)));
        }
      }
    }
    return facets;
  }

  void Stack(const Parts& base)
  {
    for (Part bottom : base)
    {
      for (Id layer = 0; layer < Degrees[2]; ++layer)
      {
        Part top = bottom;
        for (Node& node : top.GetNodes())
        {
          node = Above(node, 1);
        }
        Result.Fixed.push_back(MakePrism(bottom, top));
        bottom = top;
      }
    }
    if (!Result.Rims.empty())
    {
      Rim rim = Result.Rims[0];
      Result.Waist = { Above(rim[0], 1), Above(rim[2], 1), Above(rim[4], 1), Above(rim[6], 1) };
      for (Node& node : rim)
      {
        node = Above(node, 2);
      }
      Result.Rims.push_back(rim);
    }
  }

  /// Each cube of the lattice holds a tetrahedron, an octahedron and an opposite tetrahedron, of which those
  /// are taken that lie in the cell.
  void CutTetrahedron()
  {
    // The bits of a cube's corner are its steps along the three axes.
    constexpr Id corners[6][4] = { { 0, 1, 2, 4 }, { 2, 5, 1, 3 }, { 2, 5, 3, 6 },
                                   { 2, 5, 6, 4 }, { 2, 5, 4, 1 }, { 3, 6, 5, 7 } };
    for (const Id3& place : Places)
    {
      const Id3 cube = place / Id3(Step);
      const Id room = Degrees[0] - cube[0] - cube[1] - cube[2];
      for (Id index = 0; index < (room > 2 ? 6 : (room > 1 ? 5 : room)); ++index)
      {
        Part& part = Result.Fixed.emplace_back(Part{ CELL_SHAPE_TETRA });
        std::transform(corners[index], corners[index] + 4, part.Points.begin(),
                       [&](Id bits)
                       { return At(cube[0] + bits % 2, cube[1] + bits / 2 % 2, cube[2] + bits / 4); });
      }
    }
  }

  /// For a solid that has nodes only on its edges.
  void CutOffCorners(const Part& whole)
  {
    // For each corner, the middles of its edges follow each other round the facet that cuts it off.
    std::vector<std::map<Node, Node>> following(whole.GetSize());
    for (const Part& face : ListFacets(whole))
    {
      for (const Part& facet : CutQuadratic(face))
      {
        if (facet.Points[1] < whole.GetSize())
        {
          following[facet.Points[1]][facet.Points[2]] = facet.Points[0];
        }
        else
        {
          Result.Core.push_back(facet);
        }
      }
    }
    for (Node corner = 0; corner < following.size(); ++corner)
    {
      Part cap{ following[corner].size() == 3 ? CELL_SHAPE_TRIANGLE : CELL_SHAPE_QUAD };
      Node next = following[corner].begin()->first;
      for (Node& node : cap.GetNodes())
      {
        node = next = following[corner][next];
      }
      Result.Core.push_back(cap);
      Result.Fixed.push_back(MakeCone(Reverse(cap), corner));
    }
  }

  void ListBoundary(const Part& whole)
  {
    for (const Part& face : ListFacets(whole))
    {
      const Id3 origin = Places[face.Points[0]];
      const Id3 normal = Cross(Places[face.Points[1]] - origin, Places[face.Points[2]] - origin);
      Nodes& nodes = Result.Faces.emplace_back(face.GetNodes().begin(), face.GetNodes().end());
      for (Node node = whole.GetSize(); node < Places.size(); ++node)
      {
        if (Dot(Places[node] - origin, normal) == 0)
        {
          nodes.push_back(node);
        }
      }
      for (std::size_t at = 0; at < face.GetSize(); ++at)
      {
        // Each edge is in two faces, once each way.
        if (const Node to = face.Points[(at + 1) % face.GetSize()]; face.Points[at] < to)
        {
          ListEdge(Places[face.Points[at]], Places[to]);
        }
      }
    }
  }

  void ListEdge(const Id3& from, const Id3& to)
  {
    const Id3 way = to - from;
    const Id steps = std::max({ std::abs(way[0]), std::abs(way[1]), std::abs(way[2]) }) / Step;
    Nodes& nodes = Result.Edges.emplace_back();
    for (Id step = 0; step <= steps; ++step)
    {
      nodes.push_back(At(from + way / Id3(steps) * step));
    }
  }

  const std::vector<Id3>& Places;
  Id3 Degrees;
  Id Step;
  std::map<std::array<Id, 3>, Node> ByPlace;
  Pattern Result;
};

} // namespace

Pattern MakePattern(const Layout& layout)
{
  return PatternMaker(layout).Make();
}

} // namespace vtkmlike::io::internal::cut
