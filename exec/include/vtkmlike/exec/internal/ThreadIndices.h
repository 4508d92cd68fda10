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

  /// For a worklet that asks for its ThreadIndices.
  VTKMLIKE_INLINE Id GetThreadIndex() const { return Work; }
  VTKMLIKE_INLINE Id GetInputIndex() const { return Input; }
  VTKMLIKE_INLINE Id GetOutputIndex() const { return Output; }
  VTKMLIKE_INLINE IdComponent GetVisitIndex() const { return Visit; }
};

struct ThreadIndicesGrid : ThreadIndices
{
  BoundaryState Boundary;

  VTKMLIKE_INLINE explicit ThreadIndicesGrid(const BoundaryState& where)
    : ThreadIndices(OffsetOf(where.IJK, DenseStrides(where.PointDimensions), where.GetHints().Narrow))
    , Boundary(where)
  {
  }

  VTKMLIKE_INLINE Id3 GetInputIndex3D() const { return Boundary.IJK; }
  VTKMLIKE_INLINE const BoundaryState& GetBoundaryState() const { return Boundary; }
};

/// An element of a topology, and those incident to it.
template <typename Shape, typename Ids>
struct ThreadIndicesTopology : ThreadIndices
{
  Shape CellShape;
  Ids Incident;

  VTKMLIKE_INLINE Shape GetCellShape() const { return CellShape; }
  VTKMLIKE_INLINE const Ids& GetIndicesIncident() const { return Incident; }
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
