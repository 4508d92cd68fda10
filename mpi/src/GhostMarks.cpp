#include "GhostMarks.h"

#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/io/internal/Pieces.h>

namespace vtkmlike::mpi::internal
{

namespace
{

using io::internal::CopyMark;

/// Empty if the data have none.
cont::ArrayHandle<UInt8> FindCellMarks(const cont::DataSet& data)
{
  cont::ArrayHandle<UInt8> marks;
  if (const Id index = data.GetFieldIndex(io::internal::GhostFieldName, cont::Field::Association::Cells);
      index >= 0 && data.GetField(index).GetData().IsType<decltype(marks)>())
  {
    data.GetField(index).GetData().AsArrayHandle(marks);
  }
  return marks;
}

} // namespace

cont::DataSet DropGhostCells(const cont::DataSet& mesh)
{
  const cont::ArrayHandle<UInt8> marks = FindCellMarks(mesh);
  if (marks.GetNumberOfValues() == 0)
  {
    return mesh;
  }
  const UInt8* const first = marks.ReadPortal().GetArray();
  std::vector<UInt8> isCopy(first, first + marks.GetNumberOfValues());
  for (UInt8& mark : isCopy)
  {
    mark &= CopyMark;
  }

  // No file can give a field this name.
  const std::string name(1, '\0');
  cont::DataSet marked = mesh;
  marked.AddCellField(name, isCopy);
  filter::entity_extraction::Threshold threshold;
  threshold.SetActiveField(name);
  threshold.SetThresholdBetween(0, 0);
  threshold.SetFieldsToPass({ name }, filter::FieldSelection::Mode::Exclude);
  const cont::ScopedRuntimeDeviceTracker scope(cont::DeviceAdapterTagSerial{});
  return threshold.Execute(marked);
}

Block FindUnmarked(const cont::DataSet& piece, const Block& box, const Id3& whole)
{
  const cont::ArrayHandle<UInt8> marks = FindCellMarks(piece);
  const Block cells = CellsOf(box, whole);
  if (cells.IsEmpty() || marks.GetNumberOfValues() != CountOf(cells))
  {
    return box;
  }
  const auto portal = marks.ReadPortal();
  Id3 start = cells.Extents;
  Id3 end(0);
  for (Id cell = 0; cell < CountOf(cells); ++cell)
  {
    if ((portal.Get(cell) & CopyMark) == 0)
    {
      const Id3 place = exec::internal::Unflatten(cell, cells.Extents[0], cells.Extents[1]);
      start = Min(start, place);
      end = Max(end, place + 1);
    }
  }
  return PointsOf(Between(cells.Start + start, cells.Start + end), whole);
}

} // namespace vtkmlike::mpi::internal
