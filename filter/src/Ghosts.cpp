#include "Ghosts.h"
#include "FieldMaps.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct LacksBits
{
  const UInt8* Classes;
  UInt8 Bits;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const { return (Classes[cell] & Bits) == 0; }
};

} // namespace

std::optional<ArrayHandle<Id>> FindCellsWithout(const DataSet& input, UInt8 classes)
{
  const ArrayHandle<UInt8> all = cont::ClassifyCells(input);
  const Id count = all.GetNumberOfValues();
  if (count == 0)
  {
    return {};
  }
  FilterLaunch launch("FindCellsWithout");
  const ArrayHandle<Id> kept =
    FindFlagged(launch, Tabulate(launch, count, LacksBits{ Read(launch, all), classes }));
  return kept.GetNumberOfValues() < count ? std::optional(kept) : std::nullopt;
}

cont::CellSet SelectCells(Launch& launch, const cont::CellSet& cells, const ArrayHandle<Id>& chosen)
{
  CellData data = cells.GetData();
  data.Selection =
    data.IsSelected ? Gather(launch, data.Selection, chosen).AsArrayHandle<ArrayHandle<Id>>() : chosen;
  data.IsSelected = true;
  return cont::CellSet(data);
}

DataSet WithoutHidden(const DataSet& input)
{
  const std::optional<ArrayHandle<Id>> shown = FindCellsWithout(input, CellClassification::Hidden);
  if (!shown)
  {
    return input;
  }
  FilterLaunch launch("WithoutHidden");
  DataSet result;
  result.SetCellSet(SelectCells(launch, input.GetCellSet(), *shown));
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    MapFields{ launch, shown }(result, input.GetField(index));
  }
  for (IdComponent index = 0; index < input.GetNumberOfCoordinateSystems(); ++index)
  {
    result.AddCoordinateSystem(input.GetCoordinateSystemName(index));
  }
  return result;
}

} // namespace vtkmlike::filter::internal
