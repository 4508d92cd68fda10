#include "../DisjointSets.h"
#include "../Images.h"
#include "../Reals.h"
#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>
#include <vtkmlike/filter/connected_components/ImageConnectivity.h>

namespace vtkmlike::filter::connected_components
{

using namespace filter::internal;

namespace
{

/// All cells with an edge join the first that has it, in the shorter of its two ends' lists of cells.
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

  VTKMLIKE_EXEC static bool HasEdge(const AnyCells& cells, Id cell, const Id2& name)
  {
    const AnyIds ids = cells.GetIndices(cell);
    const UInt8 shape = cells.GetCellShape(cell).Id;
    // Most cells lack one of the ends, which is quicker to see.
    IdComponent ends = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      ends += ids[i] == name[0] || ids[i] == name[1];
    }
    for (IdComponent edge = 0; ends > 1 && edge < CountEdges(shape, ids.Count); ++edge)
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
      const auto around = links.GetIndices(
        links.GetNumberOfIndices(name[1]) < links.GetNumberOfIndices(name[0]) ? name[1] : name[0]);
      for (IdComponent i = 0; name[0] != name[1] && i < around.GetNumberOfComponents(); ++i)
      {
        if (const Id other = around[i];
            other == cell || (!IsHidden(classes, other) && HasEdge(cells, other, name)))
        {
          JoinSets(parents, cell, other);
          break;
        }
      }
    }
  }
};

/// Joins a point to the one before it, and to each run of equal neighbours in the four rows before its own,
/// unless the point before it does that.
template <typename Values>
struct JoinEqualPoints : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, Values, WholeArrayIn classes, AtomicArrayInOut);
  Id3 Points;

  VTKMLIKE_EXEC void operator()(Id point,
                                const auto& values,
                                const Classes& classes,
                                const auto& parents) const
  {
    if (IsHiddenPoint(classes, point))
    {
      return;
    }
    const Id3 own = Unflatten(point, Points[0], Points[1]);
    const auto value = values.Get(point);
    const auto isEqual = [&](Id row, Id i)
    { return i >= 0 && i < Points[0] && values.Get(row + i) == value && !IsHiddenPoint(classes, row + i); };
    const bool continues = isEqual(point - own[0], own[0] - 1);
    if (continues)
    {
      JoinSets(parents, point, point - 1);
    }
    for (IdComponent side = 0; side < 4; ++side)
    {
      const Id j = own[1] + side % 3 - 1;
      const Id k = own[2] + side / 3 - 1;
      if (j < 0 || j >= Points[1] || k < 0)
      {
        continue;
      }
      const Id row = (k * Points[1] + j) * Points[0];
      bool isJoined = continues && isEqual(row, own[0]);
      for (Id i = own[0] + (continues ? 1 : -1); i <= own[0] + 1; ++i)
      {
        const bool matches = isEqual(row, i);
        if (matches && !isJoined)
        {
          JoinSets(parents, point, row + i);
        }
        isJoined = matches;
      }
    }
  }
};

/// The worklets that number sets. An item whose class is `Hidden` is in none.
struct OverShownItems : OneForm<WorkletMapField>
{
  UInt8 Hidden;

  VTKMLIKE_INLINE bool IsShown(const Classes& classes, Id item) const
  {
    return classes.GetNumberOfValues() == 0 || classes.Get(item) != Hidden;
  }
};

struct IsShownRoot : OverShownItems
{
  using ControlSignature = void(FieldIn parent, WholeArrayIn classes, FieldOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);

  VTKMLIKE_EXEC bool operator()(Id item, Id parent, const Classes& classes) const
  {
    return parent == item && IsShown(classes, item);
  }
};

struct TakeNumberOfRoot : OverShownItems
{
  using ControlSignature =
    void(FieldIn, AtomicArrayInOut parents, WholeArrayIn numbers, WholeArrayIn classes, FieldOut);

  VTKMLIKE_EXEC void operator()(
    Id item, const auto& parents, const auto& numbers, const Classes& classes, Id& number) const
  {
    number = IsShown(classes, item) ? numbers.Get(FindRoot(parents, item)) : -1;
  }
};

ArrayHandle<Id> NumberSets(const ArrayHandle<Id>& parents, const ArrayHandle<UInt8>& classes, UInt8 hidden)
{
  const ArrayHandle<Id> numbers;
  ToOffsets(Compute<UInt8>(IsShownRoot{ { {}, hidden } }, parents, classes), numbers);
  return Compute<Id>(TakeNumberOfRoot{ { {}, hidden } }, ArrayHandleIndex(parents.GetNumberOfValues()),
                     parents, numbers, classes);
}

} // namespace

DataSet CellSetConnectivity::DoExecute(const DataSet& input)
{
  const cont::CellSet& cells = input.GetCellSet();
  const Id count = cells.GetNumberOfCells();
  const ArrayHandle<UInt8> classes = FindHidden(input);
  if (cells.GetData().Rank > 1 && !cells.GetData().IsSelected && classes.GetNumberOfValues() == 0)
  {
    return CreateResultFieldCell(input, GetOutputFieldName(), CountUp(count, 0, 0));
  }
  const ArrayHandle<Id> parents = CountUp(count);
  Invoke(JoinCellsByEdges{}, ArrayHandleIndex(count), cells, cells, classes, parents);
  return CreateResultFieldCell(input, GetOutputFieldName(),
                               NumberSets(parents, classes, CellClassification::Hidden));
}

DataSet ImageConnectivity::DoExecute(const DataSet& input)
{
  using Whole = WorkletMapField::WholeArrayIn;
  const UnknownArrayHandle& values = RequireField(input, Association::Points, 1).GetData();
  const Id3 points = RequireGrid(input);
  const ArrayHandle<UInt8> classes = cont::ClassifyPoints(input);
  const ArrayHandleIndex all(values.GetNumberOfValues());
  const ArrayHandle<Id> parents = CountUp(values.GetNumberOfValues());
  if (HasWideIntegers(values))
  {
    Invoke(JoinEqualPoints<Whole>{ {}, points }, all, ViewAs<UInt64>(ToStored(values)), classes, parents);
  }
  else
  {
    Invoke(JoinEqualPoints<AsScalar<Whole>>{ {}, points }, all, values, classes, parents);
  }
  return CreateResultFieldPoint(input, GetOutputFieldName(),
                                NumberSets(parents, classes, PointClassification::Hidden));
}

} // namespace vtkmlike::filter::connected_components
