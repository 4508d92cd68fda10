// Cuts a polygon in the plane into triangles, as a line sweeps over it from the bottom to the top.
//
// The line meets the polygon's inside in *spans*, each between a left edge and a right one. Below a span lies
// a chain of corners, which bounds the part that is already cut. Each corner that the line reaches joins a
// chain, and takes from it every triangle that it can see.
#pragma once

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/exec/internal/SplayTree.h>

namespace vtkmlike::exec::internal
{

/// Working memory for one corner of a polygon. An edge has the number of the corner that it leaves, and a
/// span that of the corner where it began.
struct PolygonScratch
{
  /// A corner in a ring, which is the outline of a part that is not yet cut.
  struct Node
  {
    UInt32 Corner;
    /// The nodes before and after it.
    UInt32 Links[2];
  };

  Vec2f_64 Place;
  /// `Place` after Run's nudge, which is what the sweep compares.
  Vec2f_64 Nudged;
  /// The corners before and after this one.
  UInt32 Neighbors[2];
  /// This corner's position in the order in which the line reaches them.
  UInt32 Rank;
  /// The two buffers of the merge sort, each spread over all the corners.
  UInt32 Order[2];
  /// The span that this edge bounds.
  UInt32 Span;
  /// Node 2i is corner i itself. The odd ones are copies, for the far side of a diagonal.
  Node Nodes[2];

  /// This span's edges, the highest node of its chain, and its place among the spans from left to right.
  UInt32 LeftEdge;
  UInt32 RightEdge;
  UInt32 Top;
  TreeLinks Tree;

  /// The result's triangle of this number.
  UInt32 Triangle[3];
};

class PolygonSweep
{
public:
  /// The corners have their `Place`, and run anticlockwise.
  VTKMLIKE_EXEC PolygonSweep(PolygonScratch* corners, UInt32 count)
    : Corners(corners)
    , Count(count)
    , Spans(corners)
  {
  }

  /// Fills `count` - 2 triangles, and returns twice the area of those that came out clockwise, which is 0 if
  /// they cover just the polygon. It is infinite, and the triangles are useless, for some that cross
  /// themselves. The sweep sees each corner moved inwards by `nudge` times `size`, the polygon's width.
  VTKMLIKE_EXEC __attribute__((noinline)) Float64 Run(Float64 nudge, Float64 size)
  {
    for (UInt32 i = 0; i < Count; ++i)
    {
      Corners[i].Nodes[0] = { i, { 2 * ((i + Count - 1) % Count), 2 * ((i + 1) % Count) } };
    }
    UInt32 node = ClipSpikes(Abs(nudge));
    const UInt32 left = Count - Made;
    for (UInt32 i = 0; i < left; ++i, node = Link(node, After))
    {
      PolygonScratch& corner = Corners[node / 2];
      corner.Neighbors[Before] = Link(node, Before) / 2;
      corner.Neighbors[After] = Link(node, After) / 2;
      corner.Nudged = nudge == 0 ? corner.Place : corner.Place + Inward(corner) * (nudge * size);
      Corners[i].Order[0] = node / 2;
    }
    const bool column = Sort(left);
    for (UInt32 i = 0; i < left; ++i)
    {
      Corners[Corners[i].Order[column]].Rank = i;
    }
    for (UInt32 i = 0; i < left; ++i)
    {
      Reach(Corners[i].Order[column]);
    }
    return Made == Count - 2 ? Inverted : Infinity64();
  }

  /// Twice the triangle's area, which is negative if it is clockwise.
  VTKMLIKE_INLINE static Float64 Turn(const Vec2f_64& a, const Vec2f_64& b, const Vec2f_64& c)
  {
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
  }

private:
  static constexpr bool Before = false;
  static constexpr bool After = true;

  VTKMLIKE_EXEC PolygonScratch::Node& NodeAt(UInt32 node) const { return Corners[node / 2].Nodes[node % 2]; }
  VTKMLIKE_EXEC UInt32& Link(UInt32 node, bool side) const { return NodeAt(node).Links[side]; }
  VTKMLIKE_EXEC PolygonScratch& CornerOf(UInt32 node) const { return Corners[NodeAt(node).Corner]; }

  VTKMLIKE_EXEC void Join(UInt32 first, UInt32 second) const
  {
    Link(first, After) = second;
    Link(second, Before) = first;
  }

  /// Makes a triangle of the node and its neighbours, and takes it out of its ring.
  VTKMLIKE_EXEC __attribute__((noinline)) void Clip(UInt32 node)
  {
    const UInt32 nodes[] = { Link(node, Before), node, Link(node, After) };
    for (int i = 0; i < 3 && Made < Count; ++i)
    {
      Corners[Made].Triangle[i] = NodeAt(nodes[i]).Corner;
    }
    ++Made;
    Inverted += Max(-Turn(CornerOf(nodes[0]).Place, CornerOf(node).Place, CornerOf(nodes[2]).Place), 0.0);
    Join(nodes[0], nodes[2]);
  }

  /// Clips repeated corners, and those where the outline turns back to within the angle `slack`, since they
  /// have no inner side. Returns a node that is left.
  VTKMLIKE_EXEC UInt32 ClipSpikes(Float64 slack)
  {
    UInt32 node = 0;
    for (UInt32 unchecked = Count; unchecked > 0 && Made < Count - 2;)
    {
      const UInt32 before = Link(node, Before);
      const Vec2f_64 a = CornerOf(before).Place;
      const Vec2f_64 b = CornerOf(node).Place;
      const Vec2f_64 c = CornerOf(Link(node, After)).Place;
      const Float64 back = Dot(a - b, c - b);
      if (back >= 0 && Abs(Turn(a, b, c)) <= slack * back)
      {
        Clip(node);
        node = before;
        ++unchecked;
      }
      else
      {
        node = Link(node, After);
        --unchecked;
      }
    }
    return node;
  }

  /// The unit vector that halves the corner's inner angle.
  VTKMLIKE_EXEC Vec2f_64 Inward(const PolygonScratch& corner) const
  {
    const auto unit = [](const Vec2f_64& vector)
    { return MagnitudeSquared(vector) > 0 ? vector / Sqrt(MagnitudeSquared(vector)) : vector; };
    const Vec2f_64 along = unit(unit(corner.Place - Corners[corner.Neighbors[Before]].Place) +
                                unit(Corners[corner.Neighbors[After]].Place - corner.Place));
    return { -along[1], along[0] };
  }

  /// Merge-sorts the corners in the first column of `Order` by y, then x. Returns the column that has them.
  VTKMLIKE_EXEC bool Sort(UInt32 count) const
  {
    bool column = false;
    for (UInt32 width = 1; width < count; width *= 2, column = !column)
    {
      const auto at = [&](UInt32 i) { return Corners[i].Order[column]; };
      const auto isLower = [&](UInt32 i, UInt32 j)
      {
        const Vec2f_64& a = Corners[at(i)].Nudged;
        const Vec2f_64& b = Corners[at(j)].Nudged;
        return a[1] < b[1] || (a[1] == b[1] && a[0] < b[0]);
      };
      for (UInt32 out = 0; out < count;)
      {
        const UInt32 middle = Min(out + width, count);
        const UInt32 end = Min(middle + width, count);
        for (UInt32 first = out, second = middle; out < end; ++out)
        {
          const bool takesSecond = first == middle || (second < end && isLower(second, first));
          Corners[out].Order[!column] = at(takesSecond ? second++ : first++);
        }
      }
    }
    return column;
  }

  /// Clips the chain on one side of its newest node for as long as that node sees it, or with `isLast`, all
  /// of it.
  VTKMLIKE_EXEC __attribute__((noinline)) void Trim(UInt32 node, bool side, bool isLast = false)
  {
    const UInt32 now = CornerOf(node).Rank;
    for (UInt32 ear = Link(node, side); Link(ear, side) != node; ear = Link(node, side))
    {
      const bool isSeen = CornerOf(ear).Rank < now && CornerOf(Link(ear, side)).Rank < now &&
        Turn(CornerOf(Link(ear, Before)).Nudged, CornerOf(ear).Nudged, CornerOf(Link(ear, After)).Nudged) > 0;
      if (!isSeen && !isLast)
      {
        return;
      }
      Clip(ear);
    }
  }

  VTKMLIKE_EXEC void SetSpan(UInt32 span, UInt32 leftEdge, UInt32 rightEdge, UInt32 top)
  {
    Corners[span].LeftEdge = leftEdge;
    Corners[span].RightEdge = rightEdge;
    Corners[span].Top = top;
    Corners[leftEdge].Span = span;
    Corners[rightEdge].Span = span;
    Trim(top, Before);
    Trim(top, After);
  }

  /// Positive if the corner is on the edge's inner side.
  VTKMLIKE_EXEC Float64 SideOf(UInt32 edge, UInt32 corner) const
  {
    return Turn(Corners[edge].Nudged, Corners[Corners[edge].Neighbors[After]].Nudged, Corners[corner].Nudged);
  }

  /// Moves the line up to a corner. Left edges run down, and right edges up.
  VTKMLIKE_EXEC void Reach(UInt32 corner)
  {
    const PolygonScratch& here = Corners[corner];
    const UInt32 before = here.Neighbors[Before];
    const UInt32 left = Corners[before].Rank < here.Rank ? Corners[before].Span : NoItem;
    const UInt32 right = Corners[here.Neighbors[After]].Rank < here.Rank ? here.Span : NoItem;
    if (left == NoItem && right == NoItem)
    {
      return Open(corner);
    }
    if (left == right)
    {
      Trim(2 * corner, After, true);
    }
    else
    {
      SetSpan(left != NoItem ? left : right, left != NoItem ? Corners[left].LeftEdge : before,
              right != NoItem ? Corners[right].RightEdge : corner, 2 * corner);
    }
    if (left != NoItem && right != NoItem)
    {
      Spans.Remove(right);
    }
  }

  /// A corner below both of its neighbours starts a span, or if it is a dent, parts one by a diagonal to the
  /// top of its chain.
  VTKMLIKE_EXEC void Open(UInt32 corner)
  {
    const UInt32 before = Corners[corner].Neighbors[Before];
    const UInt32 after = Corners[corner].Neighbors[After];
    const UInt32 outer =
      Spans.Insert(corner, [&](UInt32 span) { return SideOf(Corners[span].LeftEdge, corner) > 0; });
    const UInt32 node = 2 * corner;
    if (outer == NoItem || SideOf(before, after) >= 0 || SideOf(Corners[outer].RightEdge, corner) < 0)
    {
      return SetSpan(corner, before, corner, node);
    }
    // The corner after this one opens nothing, so its copy is free.
    const UInt32 top = Corners[outer].Top;
    const UInt32 copy = node + 1;
    const UInt32 topCopy = 2 * after + 1;
    NodeAt(copy).Corner = corner;
    NodeAt(topCopy).Corner = NodeAt(top).Corner;
    Join(Link(node, Before), copy);
    Join(copy, topCopy);
    Join(topCopy, Link(top, After));
    Join(top, node);
    SetSpan(corner, before, Corners[outer].RightEdge, copy);
    SetSpan(outer, Corners[outer].LeftEdge, corner, node);
  }

  PolygonScratch* Corners;
  UInt32 Count;
  SplayTree<PolygonScratch> Spans;
  UInt32 Made = 0;
  Float64 Inverted = 0;
};

} // namespace vtkmlike::exec::internal
