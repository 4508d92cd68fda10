#include "cut/Seams.h"

#include <set>

namespace vtkmlike::io::internal::cut
{

void Seams::Add(const Pattern& pattern,
                const Nodes& nodes,
                const Parts& parts,
                const std::vector<bool>& isShared)
{
  const auto toMesh = [&](Nodes list)
  {
    std::ranges::for_each(list, [&](Node& node) { node = nodes[node]; });
    return list;
  };
  for (const Nodes& local : pattern.Edges)
  {
    const Nodes edge = toMesh(local);
    if (edge.size() > 2 && edge.front() != edge.back() && isShared[edge.front()] && isShared[edge.back()])
    {
      Edges.try_emplace({ edge.front(), edge.back() }, edge.begin() + 1, edge.end() - 1);
      Edges.try_emplace({ edge.back(), edge.front() }, edge.rbegin() + 1, edge.rend() - 1);
    }
  }
  const Parts faces = ListFacets(Renumber(MakeWhole(pattern.Shape), nodes));
  for (std::size_t index = 0; index < faces.size(); ++index)
  {
    const std::span<const Node> corners = faces[index].GetNodes();
    if (!std::ranges::all_of(corners, [&](Node corner) { return isShared[corner]; }))
    {
      continue;
    }
    const Nodes list = toMesh(pattern.Faces[index]);
    const std::set<Node> onFace(list.begin(), list.end());
    Parts facets;
    for (const Part& part : parts)
    {
      for (const Part& facet : ListFacets(part))
      {
        if (std::ranges::all_of(facet.GetNodes(), [&](Node node) { return onFace.contains(node); }))
        {
          facets.push_back(facet);
        }
      }
    }
    Faces.try_emplace(KeyOf(corners), facets);
  }
}

Nodes Seams::Refine(const Nodes& ring) const
{
  Nodes refined;
  for (std::size_t at = 0; at < ring.size(); ++at)
  {
    refined.push_back(ring[at]);
    if (const auto edge = Edges.find({ ring[at], ring[(at + 1) % ring.size()] }); edge != Edges.end())
    {
      refined.insert(refined.end(), edge->second.begin(), edge->second.end());
    }
  }
  return refined;
}

const Parts* Seams::FindFacets(const Nodes& ring) const
{
  const auto face = ring.size() <= 4 ? Faces.find(KeyOf(ring)) : Faces.end();
  return face != Faces.end() ? &face->second : nullptr;
}

} // namespace vtkmlike::io::internal::cut
