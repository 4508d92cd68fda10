#include "cut/Facets.h"

#include <vtkmlike/exec/internal/Polygon.h>

#include <numeric>
#include <tuple>

namespace vtkmlike::io::internal::cut
{

namespace
{

/// A ring as every cell sees it: from its lowest point, towards the lower of that one's neighbours.
class Outline
{
public:
  /// Only every `stride`-th point may be the first.
  Outline(const MeshPoints& points, std::span<const Node> ring, std::size_t stride = 1)
    : Count(ring.size())
  {
    At.reserve(Count);
    for (const Node node : ring)
    {
      At.push_back(PositionOf(points, node));
    }
    const auto rank = [&](std::size_t i) { return std::tuple(At[i][0], At[i][1], At[i][2], ring[i]); };
    for (std::size_t i = stride; i < Count; i += stride)
    {
      First = rank(i) < rank(First) ? i : First;
    }
    IsReversed = rank((First + Count - stride) % Count) < rank((First + stride) % Count);
    std::rotate(At.begin(), At.begin() + static_cast<std::ptrdiff_t>(First), At.end());
    if (IsReversed)
    {
      std::reverse(At.begin() + 1, At.end());
    }
  }

  std::size_t PlaceInRing(std::size_t i) const { return (First + (IsReversed ? Count - i : i)) % Count; }

  /// Calls `use` with the outline as an exec::internal::Polygon, whose ids count from 0.
  template <typename Use>
  void Visit(const Use& use) const
  {
    MeshPoints points;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      points.Axes[axis] = { reinterpret_cast<const char*>(&At[0][axis]), sizeof(Vec3f_64),
                            exec::internal::ScalarType::Float64 };
    }
    std::vector<Id> numbers(Count);
    std::iota(numbers.begin(), numbers.end(), 0);
    const exec::internal::AnyIds ids{ {}, numbers.data(), static_cast<IdComponent>(Count) };
    use(exec::internal::Polygon(points, ids));
  }

  Positions At;

private:
  std::size_t Count;
  std::size_t First = 0;
  bool IsReversed = false;
};

/// A triangle whose corners rise is wound like the polygon.
Part MakeRising(Node a, Node b, Node c)
{
  std::array corners{ a, b, c };
  std::ranges::sort(corners);
  return MakeTriangle(corners[0], corners[1], corners[2]);
}

/// Delaunay's rule: whether the angles at `left` and `right` that face the diagonal exceed half a turn.
bool WantsFlip(const Vec3f_64& from, const Vec3f_64& to, const Vec3f_64& left, const Vec3f_64& right)
{
  const auto angleAt = [&](const Vec3f_64& corner)
  { return Vec2f_64(Dot(from - corner, to - corner), Magnitude(Cross(from - corner, to - corner))); };
  const Vec2f_64 first = angleAt(left);
  const Vec2f_64 second = angleAt(right);
  return first[0] * second[1] + first[1] * second[0] < -1e-4 * Magnitude(first) * Magnitude(second);
}

/// Flips diagonals, so that points along a straight edge get no triangle without area. Each corner but the
/// first and the last is the middle one of exactly one rising triangle, whose others are `low` and `high`.
void FlipDiagonals(const Positions& at, Nodes& low, Nodes& high)
{
  const Node last = at.size() - 1;
  bool isChanged = true;
  for (int pass = 0; pass < 256 && std::exchange(isChanged, false); ++pass)
  {
    for (Node b = 1; b < last; ++b)
    {
      const Node a = low[b];
      const Node c = high[b];
      if (c < last && low[c] == a && WantsFlip(at[a], at[c], at[b], at[high[c]]))
      {
        high[b] = high[c];
        low[c] = b;
        isChanged = true;
      }
      else if (a > 0 && high[a] == c && WantsFlip(at[a], at[c], at[b], at[low[a]]))
      {
        low[b] = low[a];
        high[a] = b;
        isChanged = true;
      }
    }
  }
}

void SortTriangles(Parts& triangles)
{
  std::ranges::sort(triangles, [](const Part& a, const Part& b) { return a.Points[1] < b.Points[1]; });
}

/// One facet's use of an edge.
struct EdgeUse
{
  std::pair<Node, Node> Ends;
  std::size_t Facet;
  bool IsRising;
};

std::vector<EdgeUse> ListEdgeUses(const Parts& facets)
{
  std::vector<EdgeUse> uses;
  uses.reserve(4 * facets.size());
  for (std::size_t index = 0; index < facets.size(); ++index)
  {
    Node from = facets[index].GetNodes().back();
    for (const Node to : facets[index].GetNodes())
    {
      uses.push_back({ { std::min(from, to), std::max(from, to) }, index, from < to });
      from = to;
    }
  }
  std::ranges::sort(uses, {}, &EdgeUse::Ends);
  return uses;
}

/// Whether each edge is used as often one way as the other.
bool AreBalanced(const std::vector<EdgeUse>& uses)
{
  Id balance = 0;
  for (std::size_t at = 0; at < uses.size(); ++at)
  {
    balance += uses[at].IsRising ? 1 : -1;
    if (balance != 0 && (at + 1 == uses.size() || uses[at + 1].Ends != uses[at].Ends))
    {
      return false;
    }
  }
  return true;
}

} // namespace

Parts CutPolygon(const MeshPoints& points, std::span<const Node> ring)
{
  const Outline outline(points, ring);
  Nodes low(ring.size(), 0);
  Nodes high(ring.size(), ring.size() - 1);
  outline.Visit(
    [&](const exec::internal::Polygon& polygon)
    {
      std::vector<exec::internal::PolygonScratch> scratch(polygon.NeedsScratch() ? ring.size() : 0);
      polygon.Cut(scratch.empty() ? nullptr : scratch.data(),
                  [&](Id a, Id b, Id c)
                  {
                    const Part rising =
                      MakeRising(static_cast<Node>(a), static_cast<Node>(b), static_cast<Node>(c));
                    low[rising.Points[1]] = rising.Points[0];
                    high[rising.Points[1]] = rising.Points[2];
                  });
    });
  FlipDiagonals(outline.At, low, high);
  Parts triangles(ring.size() - 2);
  for (Node b = 1; b + 1 < ring.size(); ++b)
  {
    triangles[b - 1] =
      MakeRising(outline.PlaceInRing(low[b]), outline.PlaceInRing(b), outline.PlaceInRing(high[b]));
  }
  SortTriangles(triangles);
  return triangles;
}

bool HasDent(const MeshPoints& points, std::span<const Node> ring)
{
  bool hasDent = false;
  Outline(points, ring).Visit([&](const exec::internal::Polygon& polygon) { hasDent = polygon.IsConcave(); });
  return hasDent;
}

Parts CutMiddle(const MeshPoints& points, const Rim& rim)
{
  const Outline outline(points, rim, 2);
  const Positions& at = outline.At;
  const Vec3f_64 first = (at[0] + at[4]) * 0.5;
  const Vec3f_64 second = (at[2] + at[6]) * 0.5;
  const Vec3f_64 center = first + second - (at[1] + at[3] + at[5] + at[7]) * 0.25;
  // In a tie the lowest point wins. Then some node has the diagonals of both its faces, and can be the apex.
  const Float64 margin = 1e-3 * Min(Magnitude(at[4] - at[0]), Magnitude(at[6] - at[2]));
  const bool isSecond = Magnitude(second - center) + margin < Magnitude(first - center);
  if (outline.PlaceInRing(isSecond ? 2 : 0) % 4 == 0)
  {
    return { MakeTriangle(0, 1, 2), MakeTriangle(0, 2, 3) };
  }
  return { MakeTriangle(0, 1, 3), MakeTriangle(1, 2, 3) };
}

bool WindAlike(Parts& facets)
{
  const std::vector<EdgeUse> uses = ListEdgeUses(facets);
  if (AreBalanced(uses))
  {
    return true;
  }
  struct Link
  {
    std::size_t Facet;
    bool Disagrees;
  };
  std::vector<std::vector<Link>> links(facets.size());
  for (std::size_t at = 0, end = 0; at < uses.size(); at = end)
  {
    while (end < uses.size() && uses[end].Ends == uses[at].Ends)
    {
      ++end;
    }
    if (end == at + 2)
    {
      const bool disagree = uses[at].IsRising == uses[at + 1].IsRising;
      links[uses[at].Facet].push_back({ uses[at + 1].Facet, disagree });
      links[uses[at + 1].Facet].push_back({ uses[at].Facet, disagree });
    }
  }
  std::vector<bool> isSeen(facets.size());
  for (std::size_t seed = 0; seed < facets.size(); ++seed)
  {
    for (std::vector<Link> waiting{ { seed, false } }; !waiting.empty();)
    {
      const auto [facet, isWrong] = waiting.back();
      waiting.pop_back();
      if (!isSeen[facet])
      {
        isSeen[facet] = true;
        facets[facet] = isWrong ? Reverse(facets[facet]) : facets[facet];
        for (const Link& link : links[facet])
        {
          waiting.push_back({ link.Facet, link.Disagrees != isWrong });
        }
      }
    }
  }
  return AreBalanced(ListEdgeUses(facets));
}

} // namespace vtkmlike::io::internal::cut
