// Which item a call is for. Fetches ask for the input or the output index, which a scatter or mask makes
// differ.
#pragma once

#include <vtkmlike/exec/BoundaryState.h>

namespace vtkmlike::exec::internal
{

struct ThreadIndices
{
  Id Index;

  VTKMLIKE_INLINE Id GetWorkIndex() const { return Index; }
  VTKMLIKE_INLINE Id GetInputIndex() const { return Index; }
  VTKMLIKE_INLINE Id GetOutputIndex() const { return Index; }
};

struct ThreadIndicesGrid : ThreadIndices
{
  BoundaryState Boundary;

  VTKMLIKE_INLINE explicit ThreadIndicesGrid(const BoundaryState& where)
    : ThreadIndices{ where.NeighborIndexToFlatIndexClamp(0, 0, 0) }
    , Boundary(where)
  {
  }
};

} // namespace vtkmlike::exec::internal
