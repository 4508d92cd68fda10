// Which item a call is for. Fetches ask for the input or the output index, which a scatter or mask makes
// differ.
#pragma once

#include <vtkmlike/exec/BoundaryState.h>

namespace vtkmlike::exec::internal
{

struct ThreadIndices
{
  Id Input;
  Id Output;
  Id Work;
  IdComponent Visit = 0;

  VTKMLIKE_INLINE explicit ThreadIndices(Id index)
    : Input(index)
    , Output(index)
    , Work(index)
  {
  }
};

struct ThreadIndicesGrid : ThreadIndices
{
  BoundaryState Boundary;

  VTKMLIKE_INLINE explicit ThreadIndicesGrid(const BoundaryState& where)
    : ThreadIndices(OffsetOf(where.IJK, DenseStrides(where.PointDimensions), where.GetHints().Narrow))
    , Boundary(where)
  {
  }
};

/// An element of a topology, and those incident to it.
template <typename Shape, typename Ids>
struct ThreadIndicesTopology : ThreadIndices
{
  Shape CellShape;
  Ids Incident;
};

/// Indices under a scatter or a mask, where the output is not at the input's place.
template <typename Indices>
struct Scattered : Indices
{
};

/// The item's input and output are both the grid point `Boundary.IJK`.
template <typename Indices>
concept AtGridPoint = std::is_same_v<Indices, ThreadIndicesGrid>;

} // namespace vtkmlike::exec::internal
