#include "model/Piece.h"

#include "Limits.h"

#include <algorithm>
#include <cmath>

namespace vtkmlike::io::internal
{

Id Piece::CountCells() const
{
  if (!IsGrid(Layout))
  {
    return Cells.Count();
  }
  return CountPoints() > 0 ? ReduceProduct(Max(Box.Size - Id3(1), Id3(1))) : 0;
}

std::vector<cont::Field> Piece::GetFields(Association association) const
{
  std::vector<cont::Field> fields = Fields;
  std::erase_if(fields, [&](const cont::Field& field) { return field.GetAssociation() != association; });
  return fields;
}

const cont::Field* Piece::FindField(Role role, Association association) const
{
  const auto found = std::find_if(Fields.begin(), Fields.end(),
                                  [&](const cont::Field& field)
                                  { return field.HasRole(role) && field.GetAssociation() == association; });
  return found != Fields.end() ? &*found : nullptr;
}

cont::Field& Piece::AddField(const cont::Field& field)
{
  if (std::ssize(Fields) == limits::Fields)
  {
    Fail(Source, { "there are more fields than the limit of ", limits::Fields, "." });
  }
  return Fields.emplace_back(field);
}

Piece MakeEmptyPiece(Kind kind, const std::string& source)
{
  const Array axis = NewArray({ {}, ScalarType::Float32, 1, 0 });
  return { .Layout = kind,
           .Source = source,
           .Axes = { axis, axis, axis },
           .Points = NewArray({ {}, ScalarType::Float32, 3, 0 }) };
}

exec::internal::AnyPoints PointsOf(const Piece& piece)
{
  exec::internal::AnyPoints points;
  const ScalarType type = TypeOf(piece.Points);
  for (Id axis = 0; axis < 3 && piece.CountPoints() > 0; ++axis)
  {
    points.Axes[axis] = { BytesOf(piece.Points).data() + axis * SizeOf(type), 3 * SizeOf(type), type };
  }
  return points;
}

void GatherFields(Piece& piece, Association association, const std::vector<Id>& indices)
{
  for (cont::Field& field : piece.Fields)
  {
    if (field.GetAssociation() == association)
    {
      field.SetData(Gather(field.GetData(), indices));
    }
  }
}

void TakePoints(Piece& piece, const std::vector<Id>& points)
{
  piece.Points = Gather(piece.Points, points);
  GatherFields(piece, Association::Points, points);
}

void TakeCells(Piece& piece, const std::vector<Id>& cells)
{
  const CellList old = std::exchange(piece.Cells, {});
  const IdPointer oldOffsets = DataOf(old.Offsets);
  const IdPointer oldIds = DataOf(old.Connectivity);
  Id uses = 0;
  for (const Id cell : cells)
  {
    uses += oldOffsets[cell + 1] - oldOffsets[cell];
  }
  const MutableIdPointer offsets = Allocate(piece.Cells.Offsets, std::ssize(cells) + 1, uses);
  const MutableIdPointer ids = Allocate(piece.Cells.Connectivity, uses, LimitOf(old.Connectivity));
  offsets.Set(0, 0);
  for (Id taken = 0; taken < std::ssize(cells); ++taken)
  {
    const Id cell = cells[ToSize(taken)];
    const Id size = oldOffsets[cell + 1] - oldOffsets[cell];
    CopyIds(oldIds + oldOffsets[cell], size, ids + offsets[taken]);
    offsets.Set(taken + 1, offsets[taken] + size);
  }
  Gather(old.Types, cells).AsArrayHandle(piece.Cells.Types);
  GatherFields(piece, Association::Cells, cells);
}

void RequireFinitePlace(const Piece& piece)
{
  for (const Id3& corner : { piece.Box.First, piece.Box.First + piece.Box.Size })
  {
    const Vec3f_64 point = piece.Place.Locate(corner);
    if (!std::isfinite(point[0]) || !std::isfinite(point[1]) || !std::isfinite(point[2]))
    {
      Fail(piece.Source, { "the origin, the spacing and the directions must be finite." });
    }
  }
}

std::optional<Extent> ExtentFromRanges(const Id (&ranges)[6])
{
  if (std::any_of(ranges, ranges + 6,
                  [](Id index) { return index < -limits::Count || index > limits::Count; }))
  {
    return std::nullopt;
  }
  const Id3 first(ranges[0], ranges[2], ranges[4]);
  const Id3 size = Max(Id3(ranges[1], ranges[3], ranges[5]) - first + Id3(1), Id3(0));
  const Float64 points = ReduceProduct(Vec3f_64(size));
  if (points > static_cast<Float64>(limits::Count))
  {
    return std::nullopt;
  }
  return points > 0 ? Extent{ first, size } : Extent{};
}

Extent Enclose(const std::vector<Extent>& boxes, const std::string& path)
{
  Id3 low(limits::Count);
  Id3 high(-limits::Count);
  for (const Extent& box : boxes)
  {
    if (ReduceProduct(box.Size) > 0)
    {
      low = Min(low, box.First);
      high = Max(high, box.First + box.Size - Id3(1));
    }
  }
  const auto all = ExtentFromRanges({ low[0], high[0], low[1], high[1], low[2], high[2] });
  if (!all)
  {
    Fail(path, { "the pieces span more points than the limit of 2^40." });
  }
  return *all;
}

} // namespace vtkmlike::io::internal
