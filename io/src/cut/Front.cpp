// The *front* is the surface of what is still empty. Each of its triangles takes the corner that Delaunay's
// rule prefers, among those that it can reach. Some *pockets* are left that no corner can fill; each gets a
// new point, and first swallows the solids that hide its facets from there.
#include "cut/Front.h"

#include "Limits.h"
#include "cut/Geometry.h"
#include "cut/OpenFacets.h"

#include <cmath>
#include <deque>
#include <map>
#include <optional>
#include <set>

namespace vtkmlike::io::internal::cut
{

namespace
{

/// No solid is lower. Points that were in one plane until they were rounded to floats stay below this.
constexpr Float64 LeastHeight = 1e-4;

/// What these take from the steps, where one step is a comparison of two bounding boxes.
constexpr Id CostOfRankingPoint = 4;
constexpr Id CostOfCheckingWall = 150;
constexpr Id CostOfCenteringFacet = 3000;

using Surface = std::map<FacetKey, Part>;

/// Adds the facet, unless the surface has it from the other side; then both vanish.
void Toggle(Surface& surface, const Part& facet)
{
  if (const auto [place, isNew] = surface.emplace(KeyOf(facet.GetNodes()), facet); !isNew)
  {
    surface.erase(place);
  }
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
      Open.Toggle(facet);
      Waiting.push_back(facet);
    }
    for (const Part& facet : facets)
    {
      if (facet.Shape == CELL_SHAPE_QUAD && Open.Has(facet) && !Raise(facet))
      {
        return std::nullopt;
      }
    }
    for (std::size_t round = 0; round < facets.size() && Steps > 0; ++round)
    {
      for (; !Waiting.empty() && Steps > 0; Waiting.pop_front())
      {
        if (const Part facet = Waiting.front(); Open.Has(facet))
        {
          Wrap(facet);
        }
      }
      if (Open.IsEmpty())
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
  void Add(const Part& solid)
  {
    for (const Part& facet : ListFacets(solid))
    {
      Open.Toggle(Reverse(facet));
      Waiting.push_back(Reverse(facet));
      Owners.emplace(KeyOf(facet.GetNodes()), Solids.size());
    }
    Solids.push_back(solid);
  }

  /// Covers the facet with a cone to a new point, if there is room for one that is over twice as high.
  bool Raise(const Part& facet)
  {
    const FacetPlane plane(Points, facet);
    Points.emplace_back();
    for (int halving = 0; halving < 12; ++halving)
    {
      const Float64 height = std::ldexp(Reach * std::sqrt(plane.Area), -halving);
      Points.back() = plane.Center - plane.Normal * (2.5 * height);
      if (height > LeastHeight && Open.IsClear(facet, Points.size() - 1))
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
    // By how far inside the centre of the sphere through all four points is.
    std::vector<std::pair<Float64, Node>> apexes;
    Steps -= CostOfRankingPoint * std::ssize(Points);
    for (Node node = 0; node < Points.size(); ++node)
    {
      if (const Float64 depth = Open.HasPoint(node) ? plane.DepthOf(Points[node]) : 0; depth > LeastHeight)
      {
        const Vec3f_64 offset = Points[node] - origin;
        apexes.emplace_back(Dot(offset, offset - toCircumcenter * 2.0) / depth, node);
      }
    }
    // A heap, since one of the first few usually serves.
    std::ranges::make_heap(apexes, std::greater());
    for (; !apexes.empty() && Steps > 0; apexes.pop_back())
    {
      std::ranges::pop_heap(apexes, std::greater());
      if (Open.IsClear(facet, apexes.back().second))
      {
        return Add(MakeCone(facet, apexes.back().second));
      }
    }
  }

  /// The open facets round one connected part of the empty space.
  Parts FindPocket()
  {
    Parts pocket{ Open.GetFirst() };
    std::set<FacetKey> seen{ KeyOf(pocket[0].GetNodes()) };
    for (std::size_t next = 0; next < pocket.size() && Steps > 0; ++next)
    {
      const Part facet = pocket[next];
      for (std::size_t at = 0; at < 3; ++at)
      {
        const Part* const other = Open.FindNeighbor(facet, facet.Points[at], facet.Points[(at + 1) % 3]);
        if (other != nullptr && seen.insert(KeyOf(other->GetNodes())).second)
        {
          pocket.push_back(*other);
        }
      }
    }
    return pocket;
  }

  /// Fills a pocket with cones from one new point, and returns whether it found a point that serves.
  bool Plug(const Parts& pocket)
  {
    Steps -= CostOfCenteringFacet * std::ssize(pocket);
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

  /// The same from a given point. Solids that hide a wall of the pocket from there are removed first, which
  /// enlarges the pocket. Fails if a facet of the polyhedron itself hides one.
  bool PlugFrom(const Parts& pocket, const Vec3f_64& point)
  {
    Surface walls;
    std::set<std::size_t> swallowed;
    std::ranges::for_each(pocket, [&](const Part& facet) { Toggle(walls, facet); });
    for (Parts unchecked = pocket; !unchecked.empty(); Steps -= CostOfCheckingWall)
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
        Open.Toggle(facet);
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
  OpenFacets Open{ Points, Steps };
  std::deque<Part> Waiting;
  /// The parts so far. One that a pocket has swallowed stays in the list as an empty cell.
  Parts Solids;
  /// For each facet, the indices of the parts that have it.
  std::multimap<FacetKey, std::size_t> Owners;
};

} // namespace

FrontResult AdvanceFront(Positions& points, const Parts& facets)
{
  FrontResult result;
  const std::size_t corners = points.size();
  const Float64 volume = FindVolume(points, facets);
  // The work grows with the square of the facets, so a larger solid would only use up its steps.
  Id steps = std::ssize(facets) <= limits::FrontFacets ? limits::FrontSteps * std::ssize(facets) : 0;
  Parts order = facets;
  for (const Float64 reach : { 0.3, 0.17, 0.45, 0.1, 0.23, 0.05, 0.37, 0.02 })
  {
    if (steps <= 0)
    {
      break;
    }
    if (std::optional<Parts> solids = Front(points, steps, reach).Fill(order))
    {
      Float64 sum = 0;
      for (const Part& solid : *solids)
      {
        sum += FindVolume(points, ListFacets(solid));
      }
      if (std::abs(sum - volume) < 1e-9 * volume)
      {
        result.Solids = std::move(*solids);
        return result;
      }
    }
    points.resize(corners);
    std::rotate(order.begin(), order.begin() + std::ssize(order) * 3 / 8, order.end());
  }
  // The steps are ample for a small solid, so one that uses them up is tangled, and not too hard.
  result.IsPastLimit = steps <= 0 && std::ssize(facets) > 64;
  return result;
}

} // namespace vtkmlike::io::internal::cut
