#include "Ghosts.h"
#include "FieldMaps.h"
#include <vtkmlike/worklet/MaskSelect.h>

namespace vtkmlike::filter::internal
{

namespace
{

struct NoticeHidden : WorkletMapField
{
  using ControlSignature = void(FieldIn, ExecObject);

  VTKMLIKE_EXEC void operator()(UInt8 kind, const Flag::Pole& found) const
  {
    if (kind == CellClassification::Hidden)
    {
      found.Raise();
    }
  }
};

/// Writes zeros by doing nothing, since an output starts as zero.
struct Clear : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsComponents<FieldOut>);
  using ExecutionSignature = void();
  using MaskType = MaskSelect;

  VTKMLIKE_EXEC void operator()() const {}
};

} // namespace

void ClearHidden(const ArrayHandle<UInt8>& classes, UnknownArrayHandle& values)
{
  if (classes.GetNumberOfValues() > 0)
  {
    Invoke(Clear{}, MaskSelect(FlagBits(classes, CellClassification::Hidden, false)), classes, values);
  }
}

ArrayHandle<UInt8> FindHidden(const ArrayHandle<UInt8>& classes)
{
  if (classes.GetNumberOfValues() == 0)
  {
    return classes;
  }
  const Flag found;
  Invoke(NoticeHidden{}, classes, found);
  return found.IsRaised() ? classes : ArrayHandle<UInt8>();
}

std::optional<ArrayHandle<Id>> FindCellsWithout(const DataSet& input, UInt8 classes)
{
  const ArrayHandle<UInt8> all = cont::ClassifyCells(input);
  if (all.GetNumberOfValues() == 0)
  {
    return {};
  }
  const ArrayHandle<Id> kept = FindFlagged(FlagBits(all, classes, true));
  return kept.GetNumberOfValues() < all.GetNumberOfValues() ? std::optional(kept) : std::nullopt;
}

void DropHidden(MadeCells& cells, const ArrayHandle<UInt8>& classes)
{
  if (classes.GetNumberOfValues() > 0)
  {
    const auto own = Gather(classes, cells.Sources).AsArrayHandle<ArrayHandle<UInt8>>();
    KeepFlagged(cells, FlagBits(own, CellClassification::Hidden, true));
  }
}

DataSet WithoutHidden(const DataSet& input)
{
  const std::optional<ArrayHandle<Id>> shown = FindCellsWithout(input, CellClassification::Hidden);
  return shown ? MapAll(input, SelectCells(input.GetCellSet(), *shown), { *shown }) : input;
}

} // namespace vtkmlike::filter::internal
