#include "PointJoins.h"
#include "../Reals.h"
#include "NumberSets.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// Leaves at each point the lowest piece among the cells that join others there.
struct OfferPoints : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, FieldInCell piece, AtomicArrayInOut offered);
  using ExecutionSignature = void(CellShape, PointIndices, _2, _3);
  IdComponent MostDimension;

  VTKMLIKE_EXEC void operator()(CellShapeTagGeneric shape,
                                const AnyIds& ids,
                                Id piece,
                                const auto& offered) const
  {
    for (IdComponent i = 0; DimensionOf(shape.Id) <= MostDimension && i < ids.Count; ++i)
    {
      offered.Min(ids[i], piece, Relaxed);
    }
  }
};

/// Joins a cell's piece to those that OfferPoints left at its points.
struct JoinOffered : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, FieldInCell piece, WholeArrayIn offered, AtomicArrayInOut parents);
  using ExecutionSignature = void(PointIndices, _2, _3, _4);

  VTKMLIKE_EXEC void operator()(const AnyIds& ids, Id piece, const auto& offered, const auto& parents) const
  {
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      if (const Id other = offered.Get(ids[i]); other != AnyNumber)
      {
        JoinSets(parents, piece, other);
      }
    }
  }
};

} // namespace

JoinedPieces JoinAtSharedPoints(const cont::CellSet& cells,
                                const ArrayHandle<Id>& pieces,
                                Id count,
                                IdComponent mostDimension)
{
  const ArrayHandle<Id> offered = CountUp(cells.GetNumberOfPoints(), AnyNumber, 0);
  const ArrayHandle<Id> parents = CountUp(count);
  Invoke(OfferPoints{ {}, mostDimension }, cells, pieces, offered);
  Invoke(JoinOffered{}, cells, pieces, offered, parents);
  const ArrayHandle<Id> numbers = NumberSets(parents, ArrayHandle<UInt8>(), CellClassification::Hidden);
  JoinedPieces joined;
  joined.OfCells = Pick(numbers, pieces);
  joined.OfPoints = ViewAs<Id>(Gather(numbers, offered));
  return joined;
}

} // namespace vtkmlike::filter::internal
