#include "model/Marks.h"

#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/io/internal/Pieces.h>

#include <algorithm>

namespace vtkmlike::io::internal
{

namespace
{

using Marks = cont::ArrayHandle<UInt8>;

/// Keeps the cells, and the points, whose marks have none of the `unwanted` bits; and each point that a kept
/// cell has. An empty array marks nothing.
void DropItems(Piece& mesh, const Marks& cellMarks, const Marks& pointMarks, int unwanted)
{
  const auto listKept = [&](const Marks& marks, Id count)
  {
    const UInt8* const values = marks.GetNumberOfValues() > 0 ? DataOf(marks) : nullptr;
    std::vector<Id> kept;
    for (Id item = 0; item < count; ++item)
    {
      if (values == nullptr || (values[item] & unwanted) == 0)
      {
        kept.push_back(item);
      }
    }
    return kept;
  };
  TakeCells(mesh, listKept(cellMarks, mesh.CountCells()));

  std::vector<Id> newIds(ToSize(mesh.CountPoints()), -1);
  const MutableIdPointer ids = mesh.Cells.Connectivity.WritePortal().GetPointer();
  const Id uses = mesh.Cells.Connectivity.GetNumberOfValues();
  for (Id use = 0; use < uses; ++use)
  {
    newIds[ToSize(ids[use])] = 0;
  }
  for (const Id point : listKept(pointMarks, mesh.CountPoints()))
  {
    newIds[ToSize(point)] = 0;
  }
  std::vector<Id> points;
  for (Id point = 0; point < std::ssize(newIds); ++point)
  {
    if (newIds[ToSize(point)] == 0)
    {
      newIds[ToSize(point)] = std::ssize(points);
      points.push_back(point);
    }
  }
  for (Id use = 0; use < uses; ++use)
  {
    ids.Set(use, newIds[ToSize(ids[use])]);
  }
  TakePoints(mesh, points);
}

/// The points' marks, or none; and a duplicate's mark for each point that only cells with unwanted bits have.
Marks MarkPointsOfCells(const Piece& mesh,
                        const Marks& cellMarks,
                        const cont::Field* pointMarks,
                        int unwanted)
{
  const Marks marks;
  UInt8* const to = Allocate(marks, mesh.CountPoints());
  std::fill_n(to, mesh.CountPoints(), 0);
  if (pointMarks != nullptr)
  {
    const Marks given = BytesOfMarks(*pointMarks);
    std::copy_n(DataOf(given), mesh.CountPoints(), to);
  }
  const UInt8* const from = DataOf(cellMarks);
  const IdPointer offsets = DataOf(mesh.Cells.Offsets);
  const IdPointer ids = DataOf(mesh.Cells.Connectivity);
  for (Id cell = 0, cells = cellMarks.GetNumberOfValues(); cell < cells; ++cell)
  {
    for (Id at = offsets[cell]; (from[cell] & unwanted) != 0 && at < offsets[cell + 1]; ++at)
    {
      to[ids[at]] |= PointClassification::Ghost;
    }
  }
  return marks;
}

} // namespace

Marks BytesOfMarks(const cont::Field& marks)
{
  return Store(marks.GetData(), ScalarType::UInt8).AsArrayHandle<Marks>();
}

void ConvertGhostLevels(Piece& piece)
{
  for (cont::Field& field : piece.Fields)
  {
    if (field.GetName() == GhostLevelsName && !field.IsWholeDataSetField() &&
        field.GetData().GetNumberOfComponentsFlat() == 1 &&
        piece.FindField(Role::Ghosts, field.GetAssociation()) == nullptr)
    {
      const cont::ArrayHandle<Id> levels = ToIds(field.GetData()).AsWide();
      const Id count = levels.GetNumberOfValues();
      const Marks marks;
      std::transform(DataOf(levels), DataOf(levels) + count, Allocate(marks, count),
                     [](Id level)
                     { return level > 0 ? CellClassification::Ghost : CellClassification::Normal; });
      field = { cont::Field::GhostsName, field.GetAssociation(), marks };
    }
  }
}

void NameMarksForVtk(Piece& piece, const Reporter& reporter)
{
  for (cont::Field& field : piece.Fields)
  {
    if (!field.HasRole(Role::Ghosts) && field.GetName() == cont::Field::GhostsName &&
        piece.FindField(Role::Ghosts, field.GetAssociation()) != nullptr)
    {
      while (std::count_if(piece.Fields.begin(), piece.Fields.end(),
                           [&](const cont::Field& other)
                           { return other.GetName() == field.GetName(); }) > 1 ||
             field.GetName() == cont::Field::GhostsName)
      {
        field.SetName(field.GetName() + "_2");
      }
      reporter.Warn(piece.Source,
                    { "the field ", Quote(cont::Field::GhostsName), " is written as ", Quote(field.GetName()),
                      ", since another holds the ghost marks." });
    }
  }
  for (cont::Field& field : piece.Fields)
  {
    if (field.HasRole(Role::Ghosts))
    {
      field.SetName(cont::Field::GhostsName);
      field.SetData(BytesOfMarks(field));
    }
  }
}

void CompleteMarks(Piece& piece, Association association)
{
  Marks marks;
  if (const cont::Field* const field = piece.FindField(Role::Ghosts, association))
  {
    marks = BytesOfMarks(*field);
    piece.Fields.erase(piece.Fields.begin() + (field - piece.Fields.data()));
  }
  else
  {
    const Id count = association == Association::Points ? piece.CountPoints() : piece.CountCells();
    std::fill_n(Allocate(marks, count), count, 0);
  }
  piece.AddField({ cont::Field::GhostsName, association, marks });
}

void DropMarked(Piece& mesh, const Reporter& reporter)
{
  const auto isMarks = [](const cont::Field& field) { return field.HasRole(Role::Ghosts); };
  if (std::any_of(mesh.Fields.begin(), mesh.Fields.end(), isMarks))
  {
    constexpr int unwanted =
      CellClassification::Ghost | CellClassification::Hidden | PointClassification::Hidden;
    const Marks cells =
      cont::internal::ClassifyCells(cont::DeviceAdapterTagSerial{}, ToDataSet(mesh, reporter));
    DropItems(mesh, cells,
              MarkPointsOfCells(mesh, cells, mesh.FindField(Role::Ghosts, Association::Points), unwanted),
              unwanted);
    std::erase_if(mesh.Fields, isMarks);
  }
}

Extent FindOwnedBox(const cont::Field* cellMarks, const Extent& box, const Id3& whole)
{
  const Extent cells = CellsIn(box, whole);
  const Id count = ReduceProduct(cells.Size);
  if (cellMarks == nullptr || count == 0 || cellMarks->GetNumberOfValues() != count)
  {
    return box;
  }
  const Marks bytes = BytesOfMarks(*cellMarks);
  const UInt8* const marks = DataOf(bytes);
  Id3 low = cells.Size;
  Id3 high(-1);
  for (Id cell = 0; cell < count; ++cell)
  {
    if ((marks[cell] & CellClassification::Ghost) == 0)
    {
      const Id3 place = exec::internal::Unflatten(cell, cells.Size[0], cells.Size[1]);
      low = Min(low, place);
      high = Max(high, place);
    }
  }
  return high[0] >= 0 ? Extent{ box.First + low, high - low + Id3(1) + (box.Size - cells.Size) } : Extent{};
}

void ClearSharedMarks(const cont::Field& field,
                      const Extent& box,
                      const std::vector<Extent>& owned,
                      const Id3& whole)
{
  if (!field.HasRole(Role::Ghosts) || owned.size() < 2)
  {
    return;
  }
  const auto itemsOf = [&](const Extent& points)
  { return field.IsCellField() ? CellsIn(points, whole) : points; };
  const Extent all = itemsOf(box);
  UInt8* const marks = field.GetData().AsArrayHandle<Marks>().WritePortal().GetArray();
  std::vector<bool> isOwned(ToSize(field.GetNumberOfValues()));
  for (const Extent& points : owned)
  {
    const auto [first, size] = Overlap(itemsOf(points), all);
    for (Id item = 0; item < ReduceProduct(size); ++item)
    {
      const Id at = IndexIn(all, first + exec::internal::Unflatten(item, size[0], size[1]));
      marks[at] = static_cast<UInt8>(marks[at] & ~(isOwned[ToSize(at)] ? CellClassification::Ghost : 0));
      isOwned[ToSize(at)] = true;
    }
  }
}

} // namespace vtkmlike::io::internal
