#include "Pieces.h"

#include <vtkmlike/cont/ErrorBadValue.h>

#include <map>

namespace vtkmlike::mpi::internal
{

namespace
{

std::vector<FieldKind> KeepPerItem(std::vector<FieldKind> fields)
{
  std::erase_if(fields, [](const FieldKind& field) { return !field.IsPerItem(); });
  return fields;
}

/// With these fields, and those of `old` that belong to the whole.
cont::DataSet MakeEmptyPiece(const std::vector<FieldKind>& fields, const cont::DataSet& old)
{
  cont::DataSet piece;
  piece.SetCellSet(cont::CellSet());
  for (const FieldKind& field : fields)
  {
    piece.AddField(field.Name, field.Of.Owner, field.MakeArray());
  }
  NameCoordinates(fields, piece);
  for (IdComponent index = 0; index < old.GetNumberOfFields(); ++index)
  {
    if (const cont::Field& field = old.GetField(index); !field.IsPointField() && !field.IsCellField())
    {
      piece.AddField(field);
    }
  }
  return piece;
}

} // namespace

void NameCoordinates(const std::vector<FieldKind>& fields, cont::DataSet& data)
{
  std::map<IdComponent, std::string> names;
  for (const FieldKind& field : fields)
  {
    names[field.Of.Coordinates] = field.Name;
  }
  names.erase(-1);
  for (const auto& [index, name] : names)
  {
    data.AddCoordinateSystem(name);
  }
}

std::vector<FieldKind> ListFields(const cont::DataSet& data)
{
  const std::optional<io::internal::GridShape> shape = io::internal::FindGridShape(data);
  const bool hasGeometry = shape && (shape->Place || !shape->Axes.empty());
  std::vector<FieldKind> fields;
  for (IdComponent index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    const cont::internal::ErasedArray& array = field.GetData().GetErased();
    const IdComponent coordinates =
      field.IsPointField() ? data.GetCoordinateSystemIndex(field.GetName()) : -1;
    fields.push_back({ field.GetName(),
                       { field.GetAssociation(), array.Scalar, array.Components, coordinates,
                         hasGeometry && coordinates == 0 } });
  }
  return fields;
}

std::vector<FieldKind> ShareFields(MPI_Comm communicator, int root, const cont::DataSet& data)
{
  std::vector<FieldKind> own;
  RunTogether(communicator, [&] { own = ListFields(data); });
  std::vector<FieldKind::Type> types;
  std::vector<std::size_t> lengths;
  std::string names;
  for (const FieldKind& field : own)
  {
    types.push_back(field.Of);
    lengths.push_back(field.Name.size());
    names += field.Name;
  }
  Broadcast(communicator, root, types);
  Broadcast(communicator, root, lengths);
  Broadcast(communicator, root, names);

  std::vector<FieldKind> fields;
  for (std::size_t index = 0, start = 0; index < types.size(); start += lengths[index++])
  {
    fields.push_back({ names.substr(start, lengths[index]), types[index] });
  }
  return fields;
}

Id GetValueBytes(const cont::UnknownArrayHandle& array)
{
  return array.GetErased().GetValueBytes();
}

Patch AsPatch(const cont::UnknownArrayHandle& array, const Block& box, cont::DeviceAdapterId device)
{
  if (array.GetNumberOfValues() != CountOf(box))
  {
    throw cont::ErrorBadValue("A field has " + std::to_string(array.GetNumberOfValues()) +
                              " values, but its piece needs " + SpellExtents(box.Extents) + ".");
  }
  const cont::UnknownArrayHandle stored =
    cont::internal::Convert(device, array, array.NewInstanceBasic(), true);
  return Patch::Dense(*stored.GetErased().GetInterleaved(), box.Extents);
}

void Pieces::Settle()
{
  MPI_Comm communicator = *Communicator;
  Rank = RankIn(communicator);
  Leader = FindFirst(communicator, Own.GetNumberOfPoints() > 0 && GetBlock().Start == Id3(0));
  Leader = Leader >= 0 ? Leader : Max(FindFirst(communicator, Own.GetNumberOfFields() > 0), 0);
  Fields = KeepPerItem(ShareFields(communicator, Leader, Own));
  if (const int other = FindFirst(communicator, IsActive() && KeepPerItem(ListFields(Own)) != Fields);
      other >= 0)
  {
    std::string texts[] = { Own.DescribeFields(), Own.DescribeFields() };
    Broadcast(communicator, Leader, texts[0]);
    Broadcast(communicator, other, texts[1]);
    throw cont::ErrorBadValue("All pieces need the same fields and coordinates, in the same order. Rank " +
                              std::to_string(Leader) + " has " + texts[0] + ", but rank " +
                              std::to_string(other) + " has " + texts[1] + ".");
  }
  if (!IsActive())
  {
    Own = MakeEmptyPiece(Fields, Own);
  }
}

cont::DataSet Pieces::GetExactPiece() const
{
  cont::DataSet piece = Own;
  if (Points.Place && piece.GetNumberOfCoordinateSystems() > 0)
  {
    piece.AddPointField(piece.GetCoordinateSystemName(), Points.MakeExactPoints(Extents, GetBlock()));
  }
  return piece;
}

Pieces LayOut(const Decomposition& blocks)
{
  Pieces pieces{ .Communicator = Duplicate(blocks.GetCommunicator()),
                 .Extents = blocks.GetExtents(),
                 .Blocks = ListBlocks(blocks),
                 .Rank = RankIn(blocks.GetCommunicator()) };
  const Block cells = CellsOf({ Id3(0), pieces.Extents }, pieces.Extents);
  for (Block& block : pieces.Blocks)
  {
    block = PointsOf(Intersect(block, cells), pieces.Extents);
  }
  return pieces;
}

} // namespace vtkmlike::mpi::internal
