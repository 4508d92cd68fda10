#pragma once

#include "cut/Part.h"

#include <map>

namespace vtkmlike::io::internal::cut
{

/// The surface of the space that is still empty while a solid is filled, with the searches that are made in
/// it. Each search takes its work from a budget, in units of one comparison of two bounding boxes.
class OpenFacets
{
public:
  OpenFacets(const Positions& points, Id& budget)
    : Points(points)
    , Budget(budget)
  {
  }

  /// Adds the facet. If the surface has it already, from the other side, removes that one instead.
  void Toggle(const Part& facet);

  bool Has(const Part& facet) const { return Slots.contains(KeyOf(facet.GetNodes())); }
  bool HasPoint(Node node) const { return node < Uses.size() && Uses[node] > 0; }
  bool IsEmpty() const { return Facets.empty(); }
  /// The facet with the lowest point numbers.
  const Part& GetFirst() const { return Facets[Slots.begin()->second]; }

  /// Whether the cone from one of the facets to `apex` crosses no other. False once the budget is spent.
  bool IsClear(const Part& base, Node apex);

  /// The triangle that follows `facet` across its edge, on the empty side, or null. More than two may share
  /// an edge.
  const Part* FindNeighbor(const Part& facet, Node from, Node to);

private:
  struct Box
  {
    Float32 Low[3];
    Float32 High[3];
  };

  Box Enclose(std::span<const Node> nodes) const;

  /// The first slot from `slot` on whose box meets `box`, or else the number of facets.
  std::size_t FindNear(const Box& box, std::size_t slot);

  const Positions& Points;
  Id& Budget;

  /// A facet's slot is its index in `Facets` and `Boxes`.
  std::map<FacetKey, std::size_t> Slots;
  Parts Facets;
  std::vector<Box> Boxes;
  /// How many facets have each point.
  std::vector<Id> Uses;
  /// The slots of the facets that have crossed a cone since the last change. They often cross the next one
  /// too.
  std::vector<std::size_t> Obstacles;
};

} // namespace vtkmlike::io::internal::cut
