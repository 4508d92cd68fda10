// Cuts faces into triangles. The result depends only on the positions of a face's points, and not on where
// its list starts, on which way it runs or on the points' ids. So cells agree, also in different pieces.
#pragma once

#include "cut/Pattern.h"

#include <vtkmlike/exec/internal/CellPoints.h>

namespace vtkmlike::io::internal::cut
{

using MeshPoints = exec::internal::AnyPoints;

inline Vec3f_64 PositionOf(const MeshPoints& points, Node node)
{
  return points.Get(static_cast<Id>(node));
}

/// The triangles of a polygon, concave or not, as places in `ring`. They keep its winding, avoid slivers, and
/// come in a fixed order.
Parts CutPolygon(const MeshPoints& points, std::span<const Node> ring);

/// Whether the polygon is concave.
bool HasDent(const MeshPoints& points, std::span<const Node> ring);

/// The two triangles between the middles of a rim's edges, in the same form. Their diagonal is the one that
/// passes nearer to the centre of the curved face.
Parts CutMiddle(const MeshPoints& points, const Rim& rim);

/// Reverses some facets so that all are wound alike. False if they are no closed surface with two sides.
bool WindAlike(Parts& facets);

} // namespace vtkmlike::io::internal::cut
