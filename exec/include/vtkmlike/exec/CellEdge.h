#pragma once

#include <vtkmlike/exec/internal/CellTopology.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike::exec
{

/// Sets `edges` to the number of edges of a cell with this shape and number of points, or on failure to 0.
VTKMLIKE_INLINE ErrorCode CellEdgeNumberOfEdges(IdComponent points,
                                                CellShapeTagGeneric shape,
                                                IdComponent& edges)
{
  const ErrorCode status = internal::CheckCell(shape.Id, points);
  edges = status == ErrorCode::Success ? internal::CountEdges(shape.Id, points) : 0;
  return status;
}

/// Sets `point` to the index, within the cell, of the point at end 0 or 1 of an edge. `points` is the cell's
/// number of points.
VTKMLIKE_INLINE ErrorCode CellEdgeLocalIndex(
  IdComponent points, IdComponent end, IdComponent edge, CellShapeTagGeneric shape, IdComponent& point)
{
  IdComponent edges = 0;
  ErrorCode status = CellEdgeNumberOfEdges(points, shape, edges);
  if (status == ErrorCode::Success)
  {
    status = edge < 0 || edge >= edges ? ErrorCode::InvalidEdgeId
                                       : (end < 0 || end > 1 ? ErrorCode::InvalidPointId : status);
  }
  const IdComponent2 ends = status == ErrorCode::Success ? internal::EdgeOf(shape.Id, points, edge) : 0;
  point = end == 0 ? ends[0] : ends[1];
  return status;
}

/// Sets `name` to a key for an edge that is the same in every cell that has it: the ids of its two points,
/// the smaller first. `ids` has the ids of the cell's points, like a Vec. On failure the key is (-1, -1).
template <typename PointIds>
VTKMLIKE_INLINE ErrorCode CellEdgeCanonicalId(
  IdComponent points, IdComponent edge, CellShapeTagGeneric shape, const PointIds& ids, Id2& name)
{
  IdComponent first = 0;
  const ErrorCode status = CellEdgeLocalIndex(points, 0, edge, shape, first);
  name = -1;
  if (status == ErrorCode::Success)
  {
    const Id a = ids[first];
    const Id b = ids[internal::EdgeOf(shape.Id, points, edge)[1]];
    name = { Min(a, b), Max(a, b) };
  }
  return status;
}

} // namespace vtkmlike::exec
