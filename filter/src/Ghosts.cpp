#include "Ghosts.h"
#include "FieldMaps.h"
#include "LaunchFlag.h"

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

struct IsSourceShown
{
  const Id* Sources;
  const UInt8* Classes;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    return Classes[Sources[cell]] != CellClassification::Hidden;
  }
};

struct NoticeHidden
{
  const UInt8* Classes;
  LaunchFlag::Pole Found;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    if (IsHidden(Classes, cell))
    {
      Found.Raise();
    }
  }
};

struct ClearIfHidden
{
  const UInt8* Classes;
  AnyReals Values;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    if (IsHidden(Classes, cell))
    {
      Values.Set(cell, 0.0);
    }
  }
};

} // namespace

void ClearHidden(Launch& launch, const UInt8* classes, const AnyReals& values, Id cells)
{
  if (classes != nullptr)
  {
    ForEach(launch, cells, ClearIfHidden{ classes, values });
  }
}

const UInt8* ReadHidden(Launch& launch, const ArrayHandle<UInt8>& classes)
{
  if (classes.GetNumberOfValues() == 0)
  {
    return nullptr;
  }
  Phase phase(launch);
  const LaunchFlag found(phase);
  ForEach(phase, classes.GetNumberOfValues(), NoticeHidden{ Read(phase, classes), found.GetPole() });
  return found.IsRaised() ? Read(launch, classes) : nullptr;
}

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

void DropHidden(NewCells& cells, const ArrayHandle<UInt8>& classes)
{
  if (classes.GetNumberOfValues() == 0)
  {
    return;
  }
  FilterLaunch launch("DropHidden");
  const IsSourceShown isShown{ Read(launch, cells.Sources), Read(launch, classes) };
  KeepFlagged(launch, cells, Tabulate(launch, cells.Data.CellCount, isShown));
}

DataSet WithoutHidden(const DataSet& input)
{
  const std::optional<ArrayHandle<Id>> shown = FindCellsWithout(input, CellClassification::Hidden);
  if (!shown)
  {
    return input;
  }
  FilterLaunch launch("WithoutHidden");
  return WithCells(input, SelectCells(launch, input.GetCellSet(), *shown), *shown);
}

} // namespace vtkmlike::filter::internal
