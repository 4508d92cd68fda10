#pragma once

#include "cut/Pattern.h"

#include <map>

namespace vtkmlike::io::internal::cut
{

/// The edges and faces of curved solids that straight ones may have too. The straight ones must then take
/// over their nodes and facets, or the mesh would have cracks.
class Seams
{
public:
  /// Notes what lies between those of a curved solid's corners that are marked in `isShared`.
  void Add(const Pattern& pattern, const Nodes& nodes, const Parts& parts, const std::vector<bool>& isShared);

  /// The ring, with the curved solids' nodes on its edges.
  Nodes Refine(const Nodes& ring) const;

  /// Null unless a curved solid has a face with these corners.
  const Parts* FindFacets(const Nodes& ring) const;

  bool IsEmpty() const { return Edges.empty(); }

private:
  /// The inner nodes, from the first end to the second.
  std::map<std::pair<Node, Node>, Nodes> Edges;
  std::map<FacetKey, Parts> Faces;
};

} // namespace vtkmlike::io::internal::cut
