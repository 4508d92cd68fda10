// The table of cell shapes, for kernels that report errors.
#pragma once

#include <vtkmlike/ErrorCode.h>
#include <vtkmlike/internal/CellShapeTable.h>

namespace vtkmlike::exec::internal
{

using vtkmlike::internal::CountEdges;
using vtkmlike::internal::CountFacePoints;
using vtkmlike::internal::CountFaces;
using vtkmlike::internal::CountSimplices;
using vtkmlike::internal::DimensionOf;
using vtkmlike::internal::EdgeOf;
using vtkmlike::internal::FacePoint;
using vtkmlike::internal::IsPrism;
using vtkmlike::internal::PointsOf;
using vtkmlike::internal::RingOf;
using vtkmlike::internal::SimplexPoint;

/// Whether the shape exists, and can have this many points.
VTKMLIKE_INLINE constexpr ErrorCode CheckCell(UInt8 shape, IdComponent points)
{
  if (!vtkmlike::internal::IsShape(shape))
  {
    return ErrorCode::InvalidShapeId;
  }
  return vtkmlike::internal::CanHave(shape, points) ? ErrorCode::Success : ErrorCode::InvalidNumberOfPoints;
}

/// CheckCell, which also refuses the empty cell.
VTKMLIKE_INLINE constexpr ErrorCode CheckNonEmptyCell(UInt8 shape, IdComponent points)
{
  return shape == CELL_SHAPE_EMPTY ? ErrorCode::OperationOnEmptyCell : CheckCell(shape, points);
}

} // namespace vtkmlike::exec::internal
