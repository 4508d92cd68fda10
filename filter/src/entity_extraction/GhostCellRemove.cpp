#include "../FieldMaps.h"
#include "../Ghosts.h"
#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

struct IsOutsideBox : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  Id3 Cells;
  Id3 First;
  Id3 Last;

  VTKMLIKE_EXEC void operator()(Id cell, UInt8& isOutside) const
  {
    const Id3 place = Unflatten(cell, Cells[0], Cells[1]);
    isOutside = Clamp(place, First, Last) != place;
  }
};

/// The points of the box of a grid that the cells fill, if there is one.
std::optional<RangeId3> FindBox(const DataSet& input, const ArrayHandle<Id>& kept)
{
  const CellData& grid = input.GetCellSet().GetData();
  const Id count = kept.GetNumberOfValues();
  if (grid.Rank == 0 || grid.IsSelected || count == 0 || input.GetNumberOfCoordinateSystems() == 0)
  {
    return {};
  }
  const Id3 cells = grid.GetCellDimensions();
  cont::internal::Step launch(Invoke.GetDevice(), "FindBox");
  const Id2 ends = FindExtremes(launch, kept);
  const IsOutsideBox isOutside{
    {}, cells, Unflatten(ends[0], cells[0], cells[1]), Unflatten(ends[1], cells[0], cells[1])
  };
  if (ReduceProduct(Max(isOutside.Last - isOutside.First + 1, Id3(0))) != count ||
      FindWhere(isOutside, kept).GetNumberOfValues() > 0)
  {
    return {};
  }
  // The cell set leaves out the axes with one point.
  const Id3 points = cont::internal::GetGridExtents(input, input.GetCoordinateSystem().GetData());
  Id3 min(0);
  Id3 max(1);
  for (IdComponent axis = 0, own = 0; axis < 3; ++axis)
  {
    if (points[axis] > 1)
    {
      min[axis] = isOutside.First[own];
      max[axis] = isOutside.Last[own++] + 2;
    }
  }
  return RangeId3(min, max);
}

ArrayHandle<UInt8> ToBytes(const cont::Field& marks)
{
  ArrayHandle<UInt8> bytes;
  cont::ArrayCopyShallowIfPossible(marks.GetData(), bytes);
  return bytes;
}

} // namespace

/// The cells to keep, or nothing if that is all of them.
std::optional<ArrayHandle<Id>> GhostCellRemove::FindKept(const DataSet& input) const
{
  std::optional<ArrayHandle<Id>> kept;
  if (UseGhostCellsAsField)
  {
    const int hidden = (Types & CellClassification::Blanked) != 0 ? CellClassification::Hidden : 0;
    kept = FindCellsWithout(input, static_cast<UInt8>(Types | hidden));
    constexpr int Classified =
      CellClassification::Ghost | CellClassification::Blanked | CellClassification::Hidden;
    if (AreAllTypesRemoved() || (Types & ~Classified) == 0 || !input.HasGhostCellField())
    {
      return kept;
    }
  }
  input.CheckSizes();
  ArrayHandle<UInt8> marks =
    ToBytes(UseGhostCellsAsField ? input.GetGhostCellField() : RequireField(input, Association::Cells, 1));
  if (kept)
  {
    marks = Gather(marks, *kept).AsArrayHandle<ArrayHandle<UInt8>>();
  }
  const ArrayHandle<Id> unmarked = FindFlagged(FlagBits(marks, Types, true));
  if (unmarked.GetNumberOfValues() == marks.GetNumberOfValues())
  {
    return kept;
  }
  return kept ? Pick(*kept, unmarked) : unmarked;
}

DataSet GhostCellRemove::Keep(const DataSet& input, const ArrayHandle<Id>& kept) const
{
  if (const std::optional<RangeId3> box = FindBox(input, kept); box && GetPassCoordinateSystems())
  {
    ExtractStructured extract;
    extract.SetVOI(*box);
    DataSet result = extract.Execute(CreateResult(input));
    if (std::optional<cont::GridPlace> place = result.GetGridPlace())
    {
      place->WholeStart = input.GetGridPlace()->WholeStart;
      place->WholePoints = input.GetGridPlace()->WholePoints;
      result.SetGridPlace(place);
    }
    return result;
  }
  const MadeCells cells = TakeCells(input.GetCellSet(), kept);
  TurnRightWayOut(input.GetCellSet(), FindCoordinates(input, GetActiveCoordinateSystemIndex()), cells);
  return CreateResult(input, cells.Over(input.GetNumberOfPoints()), MapFields{ kept });
}

DataSet GhostCellRemove::DoExecute(const DataSet& input)
{
  const std::optional<ArrayHandle<Id>> kept = FindKept(input);
  DataSet result = kept ? Keep(input, *kept) : CreateResult(input);
  if (RemoveGhostField && result.HasGhostCellField())
  {
    result.RemoveField(result.GetGhostCellFieldName(), Association::Cells);
  }
  return result;
}

} // namespace vtkmlike::filter::entity_extraction
