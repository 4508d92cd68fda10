// The edges and faces of cells, worked out from their rings. A solid's edges are its first ring's, then those
// that rise from it, then its second ring's. Its faces are the sides, the bottom and the top, wound outwards
// if the first ring is anticlockwise seen from above.
#pragma once

#include <vtkmlike/CellShape.h>
#include <vtkmlike/ErrorCode.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::internal
{

using vtkmlike::internal::DimensionOf;
using vtkmlike::internal::IsPrism;
using vtkmlike::internal::PointsOf;
using vtkmlike::internal::RingOf;

VTKMLIKE_INLINE constexpr ErrorCode CheckCell(UInt8 shape, IdComponent points)
{
  if (!vtkmlike::internal::IsShape(shape))
  {
    return ErrorCode::InvalidShapeId;
  }
  return vtkmlike::internal::CanHave(shape, points) ? ErrorCode::Success : ErrorCode::InvalidNumberOfPoints;
}

/// The same, for what needs at least one point.
VTKMLIKE_INLINE constexpr ErrorCode CheckSolidCell(UInt8 shape, IdComponent points)
{
  return shape == CELL_SHAPE_EMPTY ? ErrorCode::OperationOnEmptyCell : CheckCell(shape, points);
}

VTKMLIKE_INLINE constexpr IdComponent CountEdges(UInt8 shape, IdComponent points)
{
  const IdComponent dimension = DimensionOf(shape);
  return dimension == 3 ? RingOf(shape) * (IsPrism(shape) ? 3 : 2)
                        : (dimension == 2 ? points : (dimension == 1 ? points - 1 : 0));
}

/// The cell's points at the ends of an edge.
VTKMLIKE_INLINE constexpr IdComponent2 EdgeOf(UInt8 shape, IdComponent points, IdComponent edge)
{
  const IdComponent ring = DimensionOf(shape) == 3 ? RingOf(shape) : points;
  const IdComponent level = edge < ring ? 0 : (edge < 2 * ring ? 1 : 2);
  const IdComponent here = edge - level * ring;
  const IdComponent next = here + 1 < ring ? here + 1 : 0;
  return level == 1 ? IdComponent2(here, IsPrism(shape) ? here + ring : ring)
                    : IdComponent2(here, next) + level / 2 * ring;
}

VTKMLIKE_INLINE constexpr IdComponent CountFaces(UInt8 shape)
{
  return DimensionOf(shape) == 3 ? RingOf(shape) + (IsPrism(shape) ? 2 : 1) : 0;
}

VTKMLIKE_INLINE constexpr IdComponent CountFacePoints(UInt8 shape, IdComponent face)
{
  return face >= RingOf(shape) ? RingOf(shape) : (IsPrism(shape) ? 4 : 3);
}

/// The cell's point at a corner of a face.
VTKMLIKE_INLINE constexpr IdComponent FacePoint(UInt8 shape, IdComponent face, IdComponent corner)
{
  const IdComponent ring = RingOf(shape);
  if (face >= ring)
  {
    return face == ring ? ring - 1 - corner : ring + corner;
  }
  const IdComponent below = corner == 0 || corner == 3 ? face : (face + 1 < ring ? face + 1 : 0);
  return corner < 2 ? below : (IsPrism(shape) ? below + ring : ring);
}

} // namespace vtkmlike::exec::internal
