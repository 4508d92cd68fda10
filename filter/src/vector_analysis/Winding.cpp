// Each cell has two sides: 2 * cell as it is wound, and 2 * cell + 1 reversed. Sides that continue each other
// over an edge are joined into sets, and of a cell's two sets the one with more even sides is the front.
#include "Winding.h"

#include "../DisjointSets.h"
#include "../Ghosts.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// Counts a cell's edges, and once they have their places, lists them: each one's name, and the side that
/// runs along it from its lower id to its higher.
struct ListEdges : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn,
                                WholeArrayIn classes,
                                WholeArrayIn starts,
                                WholeArrayOut names,
                                WholeArrayOut sides,
                                FieldOut count);
  using ExecutionSignature = _6(InputIndex, CellShape, PointIndices, _2, _3, _4, _5);
  UInt64 Points;

  VTKMLIKE_EXEC Id operator()(Id cell,
                              CellShapeTagGeneric shape,
                              const AnyIds& ids,
                              const Classes& classes,
                              const auto& starts,
                              const auto& names,
                              const auto& sides) const
  {
    const bool takesPart = DimensionOf(shape.Id) == 2 && !IsHidden(classes, cell);
    Id count = 0;
    for (IdComponent i = 0; takesPart && i < ids.Count; ++i)
    {
      const auto from = static_cast<UInt64>(ids[i]);
      const auto to = static_cast<UInt64>(ids[i + 1 < ids.Count ? i + 1 : 0]);
      if (from != to && starts.GetNumberOfValues() > 0)
      {
        names.Set(starts.Get(cell) + count, Min(from, to) * Points + Max(from, to));
        sides.Set(starts.Get(cell) + count, 2 * cell + (from > to));
      }
      count += from != to;
    }
    return count;
  }
};

struct JoinOverEdge : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn names, WholeArrayIn sides, AtomicArrayInOut);

  VTKMLIKE_EXEC void operator()(Id entry, const auto& names, const auto& sides, const auto& parents) const
  {
    const auto isSame = [&](Id other)
    { return other >= 0 && other < names.GetNumberOfValues() && names.Get(other) == names.Get(entry); };
    if (isSame(entry + 1) && !isSame(entry - 1) && !isSame(entry + 2))
    {
      // Sides continue each other if they run along their edge in opposite directions.
      JoinSets(parents, sides.Get(entry), sides.Get(entry + 1) ^ 1);
      JoinSets(parents, sides.Get(entry) ^ 1, sides.Get(entry + 1));
    }
  }
};

struct Vote : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AtomicArrayInOut parents, AtomicArrayInOut votes);

  VTKMLIKE_EXEC void operator()(Id cell, const auto& parents, const auto& votes) const
  {
    votes.Add(FindRoot(parents, 2 * cell), 1, Relaxed);
  }
};

struct IsOutvoted : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AtomicArrayInOut parents, WholeArrayIn votes, FieldOut);

  VTKMLIKE_EXEC void operator()(Id cell, const auto& parents, const auto& votes, UInt8& isOutvoted) const
  {
    const Id own = FindRoot(parents, 2 * cell);
    const Id other = FindRoot(parents, 2 * cell + 1);
    isOutvoted = votes.Get(other) > votes.Get(own) || (votes.Get(other) == votes.Get(own) && other < own);
  }
};

ArrayHandle<Id> JoinSides(const cont::CellSet& cells, const ArrayHandle<UInt8>& classes)
{
  const ListEdges list{ {}, static_cast<UInt64>(cells.GetNumberOfPoints()) };
  const ArrayHandle<Id> starts;
  const ArrayHandle<UInt64> names;
  const ArrayHandle<Id> sides;
  names.Allocate(ToOffsets(Compute<Id>(list, cells, classes, starts, names, sides), starts));
  sides.Allocate(names.GetNumberOfValues());
  Compute<Id>(list, cells, classes, starts, names, sides);
  SortByKey(names, sides);
  ArrayHandle<Id> parents = CountUp(2 * cells.GetNumberOfCells());
  Invoke(JoinOverEdge{}, ArrayHandleIndex(names.GetNumberOfValues()), names, sides, parents);
  return parents;
}

} // namespace

ArrayHandle<UInt8> FindReversed(const cont::CellSet& cells, const ArrayHandle<UInt8>& classes)
{
  const ArrayHandle<Id> parents = JoinSides(cells, classes);
  const ArrayHandle<Id> votes;
  votes.AllocateAndFill(parents.GetNumberOfValues(), 0);
  const ArrayHandleIndex all(cells.GetNumberOfCells());
  Invoke(Vote{}, all, parents, votes);
  return Compute<UInt8>(IsOutvoted{}, all, parents, votes);
}

} // namespace vtkmlike::filter::internal
