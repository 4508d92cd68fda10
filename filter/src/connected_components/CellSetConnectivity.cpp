#include "../Labels.h"
#include "../SharedCells.h"
#include "NumberSets.h"
#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>

namespace vtkmlike::filter::connected_components
{

using namespace filter::internal;

namespace
{

/// All cells with an edge join the first that has it.
struct JoinCellsByEdges : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeCellSetIn<>,
                                WholeCellSetIn<TopologyElementTagPoint, TopologyElementTagCell>,
                                WholeArrayIn classes,
                                AtomicArrayInOut);

  VTKMLIKE_EXEC static Id2 NameEdge(UInt8 shape, const AnyIds& ids, IdComponent edge)
  {
    const IdComponent2 ends = EdgeOf(shape, ids.Count, edge);
    return { Min(ids[ends[0]], ids[ends[1]]), Max(ids[ends[0]], ids[ends[1]]) };
  }

  /// For a cell that has both of its ends.
  VTKMLIKE_EXEC static bool HasEdge(const AnyCells& cells, Id cell, const Id2& name)
  {
    const UInt8 shape = cells.GetCellShape(cell).Id;
    // Any two of a simplex's points are an edge.
    if (shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_TETRA)
    {
      return true;
    }
    const AnyIds ids = cells.GetIndices(cell);
    for (IdComponent edge = 0; edge < CountEdges(shape, ids.Count); ++edge)
    {
      if (NameEdge(shape, ids, edge) == name)
      {
        return true;
      }
    }
    return false;
  }

  VTKMLIKE_EXEC void operator()(
    Id cell, const AnyCells& cells, const auto& links, const Classes& classes, const auto& parents) const
  {
    const AnyIds ids = cells.GetIndices(cell);
    const UInt8 shape = cells.GetCellShape(cell).Id;
    const IdComponent edges = IsHidden(classes, cell) ? 0 : CountEdges(shape, ids.Count);
    for (IdComponent edge = 0; edge < edges; ++edge)
    {
      const Id2 name = NameEdge(shape, ids, edge);
      SharedCells shared(links, name[0], name[1]);
      Id other = name[0] != name[1] ? shared.GetNext(cell) : cell;
      while (other < cell && (IsHidden(classes, other) || !HasEdge(cells, other, name)))
      {
        other = shared.GetNext(cell);
      }
      if (other < cell)
      {
        JoinSets(parents, cell, other);
      }
    }
  }
};

} // namespace

DataSet CellSetConnectivity::DoExecute(const DataSet& input)
{
  const cont::CellSet& cells = input.GetCellSet();
  const Id count = cells.GetNumberOfCells();
  const ArrayHandle<UInt8> classes = FindHidden(input);
  if (cells.GetData().Rank > 1 && !cells.GetData().IsSelected && classes.GetNumberOfValues() == 0)
  {
    return CreateResultField(input,
                             AsLabels(cont::make_FieldCell(GetOutputFieldName(), CountUp(count, 0, 0))));
  }
  const ArrayHandle<Id> parents = CountUp(count);
  Invoke(JoinCellsByEdges{}, ArrayHandleIndex(count), cells, cells, classes, parents);
  const ArrayHandle<Id> numbers = NumberSets(parents, classes, CellClassification::Hidden);
  return CreateResultField(input, AsLabels(cont::make_FieldCell(GetOutputFieldName(), numbers)));
}

} // namespace vtkmlike::filter::connected_components
