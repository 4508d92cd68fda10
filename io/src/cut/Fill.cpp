#include "cut/Fill.h"

#include "cut/Front.h"
#include "cut/Geometry.h"

#include <cmath>
#include <map>
#include <optional>

namespace vtkmlike::io::internal::cut
{

namespace
{

/// An apex that is so far behind all facets makes no slivers.
constexpr Float64 GoodClearance = 0.05;

/// Maps the points linearly, so that their mean is 0 and they spread by 1 in every direction. Thin cells then
/// need no tolerances of their own. False if they are flat or not finite.
bool MakeRound(Positions& points)
{
  const auto average = [&](const auto& term)
  {
    Float64 sum = 0;
    std::ranges::for_each(points, [&](const Vec3f_64& point) { sum += term(point); });
    return sum / static_cast<Float64>(points.size());
  };
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Float64 mean = average([&](const Vec3f_64& point) { return point[axis]; });
    std::ranges::for_each(points, [&](Vec3f_64& point) { point[axis] -= mean; });
    const auto product = [&](IdComponent other)
    { return average([&](const Vec3f_64& point) { return point[axis] * point[other]; }); };
    const Float64 width = std::sqrt(product(axis));
    for (IdComponent earlier = 0; earlier < axis; ++earlier)
    {
      const Float64 shear = product(earlier);
      std::ranges::for_each(points, [&](Vec3f_64& point) { point[axis] -= shear * point[earlier]; });
    }
    const Float64 spread = std::sqrt(product(axis));
    if (!(spread > 1e-12 * width))
    {
      return false;
    }
    std::ranges::for_each(points, [&](Vec3f_64& point) { point[axis] /= spread; });
  }
  return true;
}

/// The best of the first few corners, if it is good. A quad at the apex would be split, so it rules that out.
std::optional<Node> FindApex(const Positions& corners, const Parts& facets)
{
  std::vector<Float64> clearances(std::min(corners.size(), std::size_t{ 32 }), Infinity64());
  for (const Part& facet : facets)
  {
    const FacetPlane plane(corners, facet);
    for (Node node = 0; node < clearances.size(); ++node)
    {
      if (!facet.Has(node))
      {
        clearances[node] = std::min(clearances[node], plane.DepthOf(corners[node]));
      }
      else if (facet.Shape == CELL_SHAPE_QUAD)
      {
        clearances[node] = 0;
      }
    }
  }
  const auto best = std::ranges::max_element(clearances);
  return *best > GoodClearance ? std::optional(static_cast<Node>(best - clearances.begin())) : std::nullopt;
}

Parts MakeCones(const Parts& facets, Node apex)
{
  Parts cones;
  cones.reserve(facets.size());
  for (const Part& facet : facets)
  {
    if (!facet.Has(apex))
    {
      cones.push_back(MakeCone(facet, apex));
    }
  }
  return cones;
}

Filling FillFromMean(std::size_t corners, const Parts& facets, bool isFolded)
{
  Filling filling;
  filling.Solids = MakeCones(facets, corners);
  filling.NewPoints.emplace_back(corners, 1 / static_cast<Float64>(corners));
  filling.IsFolded = isFolded;
  return filling;
}

/// `points` starts with the corners. Of the others, those are kept that a solid has.
Filling KeepUsedPoints(const Positions& corners, const Positions& points, Parts solids)
{
  Filling filling{ std::move(solids) };
  std::map<Node, Node> numbers;
  for (Part& solid : filling.Solids)
  {
    for (Node& node : solid.GetNodes())
    {
      if (node >= corners.size())
      {
        const auto [entry, isNew] = numbers.emplace(node, corners.size() + numbers.size());
        if (isNew)
        {
          filling.NewPoints.push_back(FindWeights(corners, points[node]));
        }
        node = entry->second;
      }
    }
  }
  return filling;
}

} // namespace

Filling FillBody(Body body, Positions corners, Parts facets)
{
  if (!MakeRound(corners))
  {
    return FillFromMean(corners.size(), facets, true);
  }
  if (FindVolume(corners, facets) < 0)
  {
    if (body == Body::Core)
    {
      std::ranges::for_each(corners, [](Vec3f_64& corner) { corner[0] = -corner[0]; });
    }
    else
    {
      std::ranges::transform(facets, facets.begin(), Reverse);
    }
  }
  if (const std::optional<Node> apex = FindApex(corners, facets))
  {
    return { MakeCones(facets, *apex) };
  }
  if (FindClearance(corners, facets, Vec3f_64(0)) > GoodClearance)
  {
    return FillFromMean(corners.size(), facets, false);
  }
  Positions points = corners;
  if (const Vec3f_64 deep = FindDeepPoint(corners, facets); FindClearance(corners, facets, deep) > 1e-5)
  {
    points.push_back(deep);
    return KeepUsedPoints(corners, points, MakeCones(facets, corners.size()));
  }
  FrontResult front;
  if (body == Body::Polyhedron)
  {
    front = AdvanceFront(points, facets);
  }
  if (!front.Solids.empty())
  {
    return KeepUsedPoints(corners, points, std::move(front.Solids));
  }
  Filling folded = FillFromMean(corners.size(), facets, true);
  folded.IsPastLimit = front.IsPastLimit;
  return folded;
}

} // namespace vtkmlike::io::internal::cut
