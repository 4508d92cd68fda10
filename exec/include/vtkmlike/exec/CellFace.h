// The faces of solid cells. Other cells have none.
#pragma once

#include <vtkmlike/exec/internal/CellTopology.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike::exec
{

/// Sets `faces` to the number of faces that a shape has. Only solid shapes have any.
VTKMLIKE_INLINE ErrorCode CellFaceNumberOfFaces(CellShapeTagGeneric shape, IdComponent& faces)
{
  faces = internal::CountFaces(shape.Id);
  return vtkmlike::internal::IsShape(shape.Id) ? ErrorCode::Success : ErrorCode::InvalidShapeId;
}

/// Sets `points` to the number of corners that a face has, or on failure to 0.
VTKMLIKE_INLINE ErrorCode CellFaceNumberOfPoints(IdComponent face,
                                                 CellShapeTagGeneric shape,
                                                 IdComponent& points)
{
  const bool exists = face >= 0 && face < internal::CountFaces(shape.Id);
  points = exists ? internal::CountFacePoints(shape.Id, face) : 0;
  return exists ? ErrorCode::Success : ErrorCode::InvalidFaceId;
}

/// Sets `faceShape` to CELL_SHAPE_TRIANGLE or CELL_SHAPE_QUAD, or on failure to CELL_SHAPE_EMPTY.
VTKMLIKE_INLINE ErrorCode CellFaceShape(IdComponent face, CellShapeTagGeneric shape, UInt8& faceShape)
{
  IdComponent points = 0;
  const ErrorCode status = CellFaceNumberOfPoints(face, shape, points);
  faceShape = points > 0 ? vtkmlike::internal::PolygonShape(points) : UInt8{ CELL_SHAPE_EMPTY };
  return status;
}

/// Sets `point` to the index, within the cell, of the point at a corner of a face. The corners go
/// anticlockwise, seen from outside.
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

/// Sets `name` to a key for a face that is the same in both cells that have it: its three smallest point ids,
/// in ascending order. `ids` has the ids of the cell's points, like a Vec. The two ends of a collapsed edge
/// count once, and if fewer than three ids are left, the key is filled up with the largest Id. On failure it
/// is (-1, -1, -1).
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
