#include "ClipCell.h"
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>

namespace vtkmlike::filter
{

namespace internal
{

namespace
{

/// Writes the cells that stay whole, at the start.
struct KeepWhole
{
  AnyCells Cells;
  const Id* Whole;
  const Id* Numbers;
  /// Where each one's ids start. Null if all have the same number.
  const Id* Starts;
  CellWriter Out;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    const AnyIds ids = Cells.GetIndices(Whole[item]);
    CellWriter writer = Out;
    writer.Cell = item;
    writer.Next = Starts != nullptr ? Starts[item] : item * ids.Count;
    writer.Begin(Cells.GetCellShape(Whole[item]).Id, Whole[item]);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      writer.Add(Numbers[ids[i]]);
    }
  }
};

struct CountIds
{
  AnyCells Cells;
  const Id* Listed;

  VTKMLIKE_EXEC Id operator()(Id item) const { return Cells.GetNumberOfIndices(Listed[item]); }
};

struct IsNew
{
  const Id* Ids;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const { return Ids[index] < 0; }
};

/// Takes the new points' names out of the connectivity, and later puts their numbers back.
struct NewPoints
{
  Id* Ids;
  const Id* Places;
  const Id* Numbers = nullptr;
  Id First = 0;

  VTKMLIKE_EXEC Id operator()(Id index) const
  {
    return Numbers == nullptr ? ~Ids[Places[index]] : Ids[Places[index]] = First + Numbers[index];
  }
};

struct JoinPoints
{
  const Id* Kept;
  Id KeptCount;
  const EdgePoint* Added;

  VTKMLIKE_EXEC EdgePoint operator()(Id index) const
  {
    return index < KeptCount ? EdgePoint{ Kept[index], Kept[index], 0 } : Added[index - KeptCount];
  }
};

Cut Clip(Launch& launch, const CutInput& input, bool keepsBelow)
{
  if (IsVolume(input.Cells))
  {
    return ClipVolume(launch, input, keepsBelow);
  }
  const Id points = input.Cells.GetNumberOfPoints();
  const EdgeNames names = EdgeNames::For(points + input.Cells.GetNumberOfCells());
  const AnyCells cells = ReadCells(launch, input.Cells);
  const ArrayHandle<UInt8> isKept = FlagPoints(launch, input, keepsBelow);
  const ArrayHandle<Id> numbers;
  const Id kept = ToOffsets(launch, isKept, numbers);
  const ArrayHandle<UInt8> isWhole;
  const ArrayHandle<Id> crossed =
    FindCrossed(launch, cells, Read(launch, isKept), Write(launch, isWhole, cells.Count));
  const ArrayHandle<Id> whole = FindFlagged(launch, isWhole);
  const Id wholeCells = whole.GetNumberOfValues();
  const ArrayHandle<Id> starts;
  const bool sizesVary = cells.Offsets != nullptr;
  const Id wholeIds = sizesVary
    ? ToOffsets(launch, Tabulate(launch, wholeCells, CountIds{ cells, Read(launch, whole) }), starts)
    : wholeCells * cells.PointsPerCell;
  const NewCells made =
    BuildCells(launch, crossed.GetNumberOfValues(),
               ClipCell{ cells, Read(launch, crossed), Read(launch, isKept), Read(launch, numbers), names,
                         input.Values, input.Level, points, keepsBelow },
               CELL_SHAPE_EMPTY, { wholeCells, wholeIds });
  const CellWriter writer = made.GetWriter(launch);
  ForEach(launch, wholeCells,
          KeepWhole{ cells, Read(launch, whole), Read(launch, numbers),
                     sizesVary ? Read(launch, starts) : nullptr, writer });

  Id* const ids = writer.Ids + wholeIds;
  const ArrayHandle<Id> places = FindFlagged(
    launch, Tabulate(launch, made.Data.Connectivity.GetNumberOfValues() - wholeIds, IsNew{ ids }));
  const ArrayHandle<Id> named =
    Tabulate(launch, places.GetNumberOfValues(), NewPoints{ ids, Read(launch, places) });
  const ArrayHandle<EdgePoint> added = MergeEdges(launch, input, names, named);
  ForEach(launch, places.GetNumberOfValues(),
          NewPoints{ ids, Read(launch, places), Read(launch, named), kept });
  return { made,
           Tabulate(launch, kept + added.GetNumberOfValues(),
                    JoinPoints{ Read(launch, FindFlagged(launch, isKept)), kept, Read(launch, added) }) };
}

} // namespace

} // namespace internal

using namespace filter::internal;

DataSet contour::ClipWithField::DoExecute(const DataSet& input)
{
  FilterLaunch launch("ClipWithField");
  const AnyScalars values = ReadComponents(launch, RequireField(input, Association::Points, 1).GetData())[0];
  const Cut cut = Clip(launch, { input.GetCellSet(), {}, values, ClipValue }, InvertClip);
  return CreateResult(
    input, cut.Cells.Over(cut.Points.GetNumberOfValues()),
    MapFields{ launch, cut.Cells.Sources, {}, cut.Points, ReadCells(launch, input.GetCellSet()) });
}

DataSet contour::ClipWithImplicitFunction::DoExecute(const DataSet& input)
{
  FilterLaunch launch("ClipWithImplicitFunction");
  const Cut cut = Clip(
    launch, { input.GetCellSet(), {}, Evaluate(launch, ImplicitFunction, GetCoordinates(input)), Offset },
    InvertClip);
  return CreateResult(
    input, cut.Cells.Over(cut.Points.GetNumberOfValues()),
    MapFields{ launch, cut.Cells.Sources, {}, cut.Points, ReadCells(launch, input.GetCellSet()) });
}

} // namespace vtkmlike::filter
