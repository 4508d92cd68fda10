#pragma once

#include <vtkmlike/exec/internal/CellTopology.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike::exec
{

/// Whether parametric coordinates are inside a cell of this shape, or at most `tolerance` outside it.
/// `points` matters only for a polygon, which with three or four points has the coordinates of a triangle or
/// a quadrilateral.
template <typename P>
VTKMLIKE_INLINE bool CellInside(const Vec<P, 3>& parametric,
                                CellShapeTagGeneric shape,
                                std::type_identity_t<P> tolerance = 0,
                                IdComponent points = 5)
{
  const UInt8 kind = shape.Id == CELL_SHAPE_POLYGON ? vtkmlike::internal::PolygonShape(points) : shape.Id;
  const IdComponent dimension = internal::DimensionOf(kind);
  bool isInside = dimension >= 0;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    isInside = isInside &&
      (axis >= dimension || (parametric[axis] >= -tolerance && parametric[axis] <= 1 + tolerance));
  }
  const P sum = parametric[0] + parametric[1] + (kind == CELL_SHAPE_TETRA ? parametric[2] : 0);
  return isInside && (internal::RingOf(kind) != 3 || sum <= 1 + tolerance);
}

} // namespace vtkmlike::exec
