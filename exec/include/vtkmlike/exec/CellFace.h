// The faces of solid cells. Other cells have none.
#pragma once

#include <vtkmlike/exec/internal/CellTopology.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike::exec
{

/// How many faces the shape has.
VTKMLIKE_INLINE ErrorCode CellFaceNumberOfFaces(CellShapeTagGeneric shape, IdComponent& faces)
{
  faces = internal::CountFaces(shape.Id);
  return vtkmlike::internal::IsShape(shape.Id) ? ErrorCode::Success : ErrorCode::InvalidShapeId;
}

/// How many corners a face has. On failure, 0.
VTKMLIKE_INLINE ErrorCode CellFaceNumberOfPoints(IdComponent face,
                                                 CellShapeTagGeneric shape,
                                                 IdComponent& points)
{
  const bool exists = face >= 0 && face < internal::CountFaces(shape.Id);
  points = exists ? internal::CountFacePoints(shape.Id, face) : 0;
  return exists ? ErrorCode::Success : ErrorCode::InvalidFaceId;
}

/// Whether a face is a triangle or a quadrilateral. On failure, CELL_SHAPE_EMPTY.
VTKMLIKE_INLINE ErrorCode CellFaceShape(IdComponent face, CellShapeTagGeneric shape, UInt8& faceShape)
{
  IdComponent points = 0;
  const ErrorCode status = CellFaceNumberOfPoints(face, shape, points);
  faceShape = points > 0 ? vtkmlike::internal::PolygonShape(points) : UInt8{ CELL_SHAPE_EMPTY };
  return status;
}

/// Which of the cell's points is at a corner of a face. The corners go anticlockwise, seen from outside.
VTKMLIKE_INLINE ErrorCode CellFaceLocalIndex(IdComponent corner,
                                             IdComponent face,
                                             CellShapeTagGeneric shape,
                                             IdComponent& point)
{
  IdComponent points = 0;
  const ErrorCode status = CellFaceNumberOfPoints(face, shape, points);
  const bool exists = corner >= 0 && corner < points;
  point = exists ? internal::FacePoint(shape.Id, face, corner) : 0;
  return exists || status != ErrorCode::Success ? status : ErrorCode::InvalidPointId;
}

/// A name for a face that is the same in both cells that have it: its three smallest point ids, in order.
/// The two ends of a collapsed edge count once, and if fewer than three are left, the largest Id fills up.
template <typename PointIds>
VTKMLIKE_INLINE ErrorCode
CellFaceCanonicalId(IdComponent face, CellShapeTagGeneric shape, const PointIds& ids, Id3& name)
{
  constexpr Id largestId = ~UInt64{ 0 } >> 1;
  IdComponent points = 0;
  const ErrorCode status = CellFaceNumberOfPoints(face, shape, points);
  name = points > 0 ? largestId : -1;
  Id before = points > 0 ? Id{ ids[internal::FacePoint(shape.Id, face, points - 1)] } : 0;
  for (IdComponent corner = 0; corner < points; ++corner)
  {
    const Id here = ids[internal::FacePoint(shape.Id, face, corner)];
    const Id id = here != before ? here : largestId;
    before = here;
    name = { Min(name[0], id), Min(name[1], Max(name[0], id)), Min(name[2], Max(name[1], id)) };
  }
  return status;
}

} // namespace vtkmlike::exec
