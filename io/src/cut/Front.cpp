// The *front* is the surface of what is still empty. Each of its triangles takes the corner that Delaunay's
// rule prefers, among those that it can reach. Some *pockets* are left that no corner can fill; each gets a
// new point, and first swallows the solids that hide its facets from there.
#include "cut/Front.h"

#include "Limits.h"
#include "cut/Geometry.h"

#include <cmath>
#include <deque>
#include <map>
#include <set>

namespace vtkmlike::io::internal::cut
{

namespace
{

/// No solid is lower. Points that were in one plane until they were rounded to floats stay below this.
constexpr Float64 LeastHeight = 1e-4;

using Surface = std::map<FacetKey, Part>;

/// Adds the facet, unless the surface has it from the other side; then both vanish.
void Toggle(Surface& surface, const Part& facet)
{
  if (const auto [place, isNew] = surface.emplace(KeyOf(facet.GetNodes()), facet); !isNew)
  {
    surface.erase(place);
  }
}

/// A tetrahedron that may be added.
class Candidate
{
public:
  Candidate(const Positions& points, const Part& tetrahedron)
    : Points(points)
    , Corners(tetrahedron.Points)
  {
    const auto edge = [&](int to)
    { return points[Corners[static_cast<Node>(to % 3 + 1)]] - points[Corners[0]]; };
    for (int axis = 0; axis < 3; ++axis)
    {
      const Vec3f_64 normal = Cross(edge(axis + 1), edge(axis + 2));
      Gradients[axis] = normal / Dot(normal, edge(axis));
    }
  }

  /// Whether the triangle meets it anywhere but in the corners, edge or face that both have.
  bool Meets(const Part& triangle)
  {
    // The triangle is clipped to the tetrahedron, slightly enlarged, in barycentric coordinates.
    constexpr Float64 margin = 1e-5;
    Rest.clear();
    for (const Node node : triangle.GetNodes())
    {
      const Vec3f_64 offset = Points[node] - Points[Corners[0]];
      const Vec3f_64 w(Dot(Gradients[0], offset), Dot(Gradients[1], offset), Dot(Gradients[2], offset));
      Rest.emplace_back(1 - w[0] - w[1] - w[2], w[0], w[1], w[2]);
    }
    for (IdComponent side = 0; side < 4 && !Rest.empty(); ++side)
    {
      Clipped.clear();
      Vec4f_64 from = Rest.back();
      for (const Vec4f_64& to : Rest)
      {
        if ((from[side] < -margin) != (to[side] < -margin))
        {
          Clipped.push_back(from + (to - from) * ((from[side] + margin) / (from[side] - to[side])));
        }
        if (to[side] >= -margin)
        {
          Clipped.push_back(to);
        }
        from = to;
      }
      Rest.swap(Clipped);
    }
    for (const Vec4f_64& weights : Rest)
    {
      for (IdComponent corner = 0; corner < 4; ++corner)
      {
        if (weights[corner] > 1e3 * margin && !triangle.Has(Corners[static_cast<Node>(corner)]))
        {
          return true;
        }
      }
    }
    return false;
  }

private:
  const Positions& Points;
  std::array<Node, 8> Corners;
  Vec3f_64 Gradients[3];
  std::vector<Vec4f_64> Rest;
  std::vector<Vec4f_64> Clipped;
};

/// Triangle 0 of a facet, or 1 of a quad.
Part HalfOf(const Part& facet, std::size_t half)
{
  return MakeTriangle(facet.Points[0], facet.Points[half + 1], facet.Points[half + 2]);
}

class Front
{
public:
  /// `steps` is how much work may still be done. `reach` is how far a new point is from its facet at most, as
  /// a share of the facet's width.
  Front(Positions& points, Id& steps, Float64 reach)
    : Points(points)
    , Steps(steps)
    , Reach(reach)
  {
  }

  std::optional<Parts> Fill(const Parts& facets)
  {
    for (const Part& facet : facets)
    {
      Toggle(Open, facet);
      Waiting.push_back(facet);
    }
    for (const Part& facet : facets)
    {
      if (facet.Shape == CELL_SHAPE_QUAD && IsOpen(facet) && !Raise(facet))
      {
        return std::nullopt;
      }
    }
    for (std::size_t round = 0; round < facets.size() && Steps > 0; ++round)
    {
      for (; !Waiting.empty() && Steps > 0; Waiting.pop_front())
      {
        if (const Part facet = Waiting.front(); IsOpen(facet))
        {
          Wrap(facet);
        }
      }
      if (Open.empty())
      {
        std::erase_if(Solids, [](const Part& solid) { return solid.Shape == CELL_SHAPE_EMPTY; });
        return Solids;
      }
      const Parts pocket = FindPocket();
      if (Plug(pocket))
      {
        continue;
      }
      if (std::ranges::none_of(pocket, [&](const Part& facet) { return Raise(facet); }))
      {
        break;
      }
      Waiting.insert(Waiting.end(), pocket.begin(), pocket.end());
    }
    return std::nullopt;
  }

private:
  bool IsOpen(const Part& facet) const { return Open.contains(KeyOf(facet.GetNodes())); }

  void Add(const Part& solid)
  {
    for (const Part& facet : ListFacets(solid))
    {
      Toggle(Open, Reverse(facet));
      Waiting.push_back(Reverse(facet));
      Owners.emplace(KeyOf(facet.GetNodes()), Solids.size());
    }
    Solids.push_back(solid);
  }

  bool IsClear(const Part& base, Node apex)
  {
    for (std::size_t half = 0; half + 2 < base.GetSize(); ++half)
    {
      Candidate candidate(Points, MakeCone(HalfOf(base, half), apex));
      const FacetKey own = KeyOf(base.GetNodes());
      for (const auto& [key, facet] : Open)
      {
        if (--Steps < 0 ||
            (key != own &&
             (candidate.Meets(HalfOf(facet, 0)) ||
              (facet.GetSize() == 4 && candidate.Meets(HalfOf(facet, 1))))))
        {
          return false;
        }
      }
    }
    return true;
  }

  /// Covers the facet with a cone to a new point, which leaves as much room again.
  bool Raise(const Part& facet)
  {
    const FacetPlane plane(Points, facet);
    Points.emplace_back();
    for (int halving = 0; halving < 12; ++halving)
    {
      const Float64 height = std::ldexp(Reach * std::sqrt(plane.Area), -halving);
      Points.back() = plane.Center - plane.Normal * (2.5 * height);
      if (height > LeastHeight && IsClear(facet, Points.size() - 1))
      {
        Points.back() = plane.Center - plane.Normal * height;
        Add(MakeCone(facet, Points.size() - 1));
        return true;
      }
    }
    Points.pop_back();
    return false;
  }

  /// Covers the triangle with a cone to a point of the front, if it can.
  void Wrap(const Part& facet)
  {
    const FacetPlane plane(Points, facet);
    if (plane.Area == 0)
    {
      return;
    }
    const Vec3f_64 origin = Points[facet.Points[0]];
    const Vec3f_64 u = Points[facet.Points[1]] - origin;
    const Vec3f_64 v = Points[facet.Points[2]] - origin;
    const Vec3f_64 toCircumcenter = Cross(v * Dot(u, u) - u * Dot(v, v), plane.Normal) / (4 * plane.Area);
    std::vector<bool> isSeen(Points.size());
    // By how far inside the centre of the sphere through all four points is.
    std::vector<std::pair<Float64, Node>> apexes;
    Steps -= std::ssize(Open);
    for (const auto& entry : Open)
    {
      for (const Node node : entry.second.GetNodes())
      {
        const Vec3f_64 offset = Points[node] - origin;
        if (const Float64 depth = plane.DepthOf(Points[node]); !isSeen[node] && depth > LeastHeight)
        {
          apexes.emplace_back(Dot(offset, offset - toCircumcenter * 2.0) / depth, node);
        }
        isSeen[node] = true;
      }
    }
    std::ranges::sort(apexes);
    for (const auto& entry : apexes)
    {
      if (IsClear(facet, entry.second))
      {
        return Add(MakeCone(facet, entry.second));
      }
    }
  }

  /// The facet that follows this one across its edge, on the empty side. Several pockets may share an edge.
  const Part* FindNeighbor(const Part& facet, Node from, Node to)
  {
    const FacetPlane plane(Points, facet);
    const Vec3f_64 inPlane = Cross(plane.Normal, Normal(Points[to] - Points[from]));
    const Part* nearest = nullptr;
    Float64 least = Infinity64();
    Steps -= std::ssize(Open);
    for (const auto& [key, other] : Open)
    {
      for (std::size_t at = 0; at < 3; ++at)
      {
        if (other.Points[at] == to && other.Points[(at + 1) % 3] == from)
        {
          const Vec3f_64 way = Points[other.Points[(at + 2) % 3]] - Points[from];
          const Float64 angle = std::atan2(Dot(way, plane.Normal), -Dot(way, inPlane));
          nearest = angle < least ? &other : nearest;
          least = std::min(least, angle);
        }
      }
    }
    return nearest;
  }

  Parts FindPocket()
  {
    Parts pocket{ Open.begin()->second };
    std::set<FacetKey> seen{ Open.begin()->first };
    for (std::size_t next = 0; next < pocket.size() && Steps > 0; ++next)
    {
      const Part facet = pocket[next];
      for (std::size_t at = 0; at < 3; ++at)
      {
        const Part* const other = FindNeighbor(facet, facet.Points[at], facet.Points[(at + 1) % 3]);
        if (other != nullptr && seen.insert(KeyOf(other->GetNodes())).second)
        {
          pocket.push_back(*other);
        }
      }
    }
    return pocket;
  }

  bool Plug(const Parts& pocket)
  {
    Steps -= 100 * std::ssize(pocket);
    Positions trials{ FindDeepPoint(Points, pocket) };
    for (const Float64 share : { 0.3, 0.03 })
    {
      for (const Part& facet : pocket)
      {
        const FacetPlane plane(Points, facet);
        trials.push_back(plane.Center - plane.Normal * (share * std::sqrt(plane.Area)));
      }
    }
    return std::ranges::any_of(trials,
                               [&](const Vec3f_64& point) { return Steps > 0 && PlugFrom(pocket, point); });
  }

  bool PlugFrom(const Parts& pocket, const Vec3f_64& point)
  {
    Surface walls;
    std::set<std::size_t> swallowed;
    std::ranges::for_each(pocket, [&](const Part& facet) { Toggle(walls, facet); });
    for (Parts unchecked = pocket; !unchecked.empty(); Steps -= 4)
    {
      const Part facet = unchecked.back();
      unchecked.pop_back();
      const FacetKey key = KeyOf(facet.GetNodes());
      if (!walls.contains(key) || FacetPlane(Points, facet).DepthOf(point) > LeastHeight)
      {
        continue;
      }
      auto [owner, end] = Owners.equal_range(key);
      while (owner != end &&
             (Solids[owner->second].Shape == CELL_SHAPE_EMPTY || swallowed.contains(owner->second)))
      {
        ++owner;
      }
      if (owner == end)
      {
        return false;
      }
      swallowed.insert(owner->second);
      for (const Part& wall : ListFacets(Solids[owner->second]))
      {
        Toggle(walls, wall);
        unchecked.push_back(wall);
      }
    }
    for (const std::size_t index : swallowed)
    {
      for (const Part& facet : ListFacets(std::exchange(Solids[index], {})))
      {
        Toggle(Open, facet);
      }
    }
    Points.push_back(point);
    for (const auto& entry : walls)
    {
      Add(MakeCone(entry.second, Points.size() - 1));
    }
    return true;
  }

  Positions& Points;
  Id& Steps;
  Float64 Reach;
  Surface Open;
  std::deque<Part> Waiting;
  /// Those that were swallowed are empty cells.
  Parts Solids;
  std::multimap<FacetKey, std::size_t> Owners;
};

} // namespace

std::optional<Parts> AdvanceFront(Positions& points, const Parts& facets)
{
  // Each new solid is compared with the whole front, so a larger one would only use up its steps.
  if (std::ssize(facets) > limits::FrontFacets)
  {
    return std::nullopt;
  }
  const std::size_t corners = points.size();
  const Float64 volume = FindVolume(points, facets);
  Id steps = limits::FrontSteps * std::ssize(facets);
  Parts order = facets;
  for (const Float64 reach : { 0.3, 0.17, 0.45, 0.1, 0.23, 0.05, 0.37, 0.02 })
  {
    if (std::optional<Parts> solids = Front(points, steps, reach).Fill(order))
    {
      Float64 sum = 0;
      for (const Part& solid : *solids)
      {
        sum += FindVolume(points, ListFacets(solid));
      }
      if (std::abs(sum - volume) < 1e-9 * volume)
      {
        return solids;
      }
    }
    points.resize(corners);
    std::rotate(order.begin(), order.begin() + std::ssize(order) * 3 / 8, order.end());
  }
  return std::nullopt;
}

} // namespace vtkmlike::io::internal::cut
