#include "cut/OpenFacets.h"

#include "cut/Geometry.h"

#include <cmath>

namespace vtkmlike::io::internal::cut
{

namespace
{

/// What the exact test of a facet against a tetrahedron takes from the budget.
constexpr Id CostOfCrossingTest = 40;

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

} // namespace

OpenFacets::Box OpenFacets::Enclose(std::span<const Node> nodes) const
{
  Vec3f_64 low = Points[nodes[0]];
  Vec3f_64 high = low;
  for (const Node node : nodes)
  {
    low = Min(low, Points[node]);
    high = Max(high, Points[node]);
  }
  // More than Candidate::Meets enlarges a tetrahedron by, and than the rounding to floats.
  const Vec3f_64 margin = (high - low + Max(Abs(low), Abs(high)) * 0.01) * 1e-4;
  const Vec3f_32 first(low - margin);
  const Vec3f_32 last(high + margin);
  return { { first[0], first[1], first[2] }, { last[0], last[1], last[2] } };
}

std::size_t OpenFacets::FindNear(const Box& box, std::size_t slot)
{
  const Box* const first = Boxes.data() + slot;
  const Box* const end = Boxes.data() + Boxes.size();
  const Box* other = first;
  while (other != end &&
         (other->Low[0] > box.High[0] || other->High[0] < box.Low[0] || other->Low[1] > box.High[1] ||
          other->High[1] < box.Low[1] || other->Low[2] > box.High[2] || other->High[2] < box.Low[2]))
  {
    ++other;
  }
  Budget -= other - first;
  return static_cast<std::size_t>(other - Boxes.data());
}

void OpenFacets::Toggle(const Part& facet)
{
  Obstacles.clear();
  const auto [entry, isNew] = Slots.emplace(KeyOf(facet.GetNodes()), Facets.size());
  Uses.resize(std::max(Uses.size(), Points.size()));
  for (const Node node : facet.GetNodes())
  {
    Uses[node] += isNew ? 1 : -1;
  }
  if (isNew)
  {
    Facets.push_back(facet);
    Boxes.push_back(Enclose(facet.GetNodes()));
    return;
  }
  const std::size_t slot = entry->second;
  Slots[KeyOf(Facets.back().GetNodes())] = slot;
  Slots.erase(entry);
  Facets[slot] = Facets.back();
  Boxes[slot] = Boxes.back();
  Facets.pop_back();
  Boxes.pop_back();
}

bool OpenFacets::IsClear(const Part& base, Node apex)
{
  const std::size_t own = Slots.at(KeyOf(base.GetNodes()));
  for (std::size_t half = 0; half + 2 < base.GetSize(); ++half)
  {
    const Part tetrahedron = MakeCone(HalfOf(base, half), apex);
    Candidate candidate(Points, tetrahedron);
    const auto crosses = [&](std::size_t slot)
    {
      const Part& facet = Facets[slot];
      Budget -= CostOfCrossingTest;
      return slot != own &&
        (candidate.Meets(HalfOf(facet, 0)) || (facet.GetSize() == 4 && candidate.Meets(HalfOf(facet, 1))));
    };
    if (Budget < 0 || std::ranges::any_of(Obstacles, crosses))
    {
      return false;
    }
    const Box box = Enclose(tetrahedron.GetNodes());
    for (std::size_t slot = FindNear(box, 0); slot < Facets.size(); slot = FindNear(box, slot + 1))
    {
      if (crosses(slot))
      {
        Obstacles.push_back(slot);
        return false;
      }
    }
  }
  return true;
}

const Part* OpenFacets::FindNeighbor(const Part& facet, Node from, Node to)
{
  const FacetPlane plane(Points, facet);
  const Vec3f_64 inPlane = Cross(plane.Normal, Normal(Points[to] - Points[from]));
  const Part* nearest = nullptr;
  Float64 least = Infinity64();
  const Box box = Enclose({ &from, 1 });
  for (std::size_t slot = FindNear(box, 0); slot < Facets.size(); slot = FindNear(box, slot + 1))
  {
    const Part& other = Facets[slot];
    Budget -= 4;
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

} // namespace vtkmlike::io::internal::cut
