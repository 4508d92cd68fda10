#include "Pieces.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/filter/internal/Counted.h>

#include <algorithm>
#include <map>

namespace vtkmlike::mpi::internal
{

namespace
{

constexpr int RoleCount = static_cast<int>(cont::Field::Role::Ghosts) + 1;

std::vector<FieldKind> KeepPerItem(std::vector<FieldKind> fields, bool isGrid)
{
  std::erase_if(fields, [](const FieldKind& field) { return !field.IsPerItem(); });
  // A mesh's pieces may be of different kinds.
  for (FieldKind& field : fields)
  {
    field.Of.IsComputed &= isGrid;
  }
  return fields;
}

/// With these fields, and those of `old` that belong to the whole.
cont::DataSet MakeEmptyPiece(const std::vector<FieldKind>& fields, const cont::DataSet& old)
{
  cont::DataSet piece;
  piece.SetCellSet(cont::CellSet());
  for (const FieldKind& field : fields)
  {
    piece.AddField(field.MakeField(field.MakeArray()));
  }
  NameCoordinates(fields, piece);
  CopyWholeFields(old, piece);
  return piece;
}

} // namespace

void CopyWholeFields(const cont::DataSet& from, cont::DataSet& to)
{
  for (IdComponent index = 0; index < from.GetNumberOfFields(); ++index)
  {
    if (const cont::Field& field = from.GetField(index); !field.IsPointField() && !field.IsCellField())
    {
      to.AddField(field);
    }
  }
}

cont::Field FieldKind::MakeField(const cont::UnknownArrayHandle& values) const
{
  cont::Field field(Name, Of.Owner, values);
  for (int role = 0; role < RoleCount; ++role)
  {
    field.SetRole(static_cast<cont::Field::Role>(role), (Roles >> role & 1) != 0);
  }
  field.SetComponentNames(ComponentNames);
  return field;
}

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
    fields.back().ComponentNames = field.GetComponentNames();
    for (int role = 0; role < RoleCount; ++role)
    {
      fields.back().Roles |= UInt64{ field.HasRole(static_cast<cont::Field::Role>(role)) } << role;
    }
  }
  return fields;
}

std::vector<FieldKind> ShareFields(MPI_Comm communicator, int root, const cont::DataSet& data)
{
  std::vector<FieldKind> own;
  RunTogether(communicator, [&] { own = ListFields(data); });
  // For each field, `numbers` has its roles, how many components are named, and the length of each of its
  // names.
  std::vector<FieldKind::Type> types;
  std::vector<UInt64> numbers;
  std::string names;
  for (const FieldKind& field : own)
  {
    types.push_back(field.Of);
    numbers.insert(numbers.end(), { field.Roles, field.ComponentNames.size(), field.Name.size() });
    names += field.Name;
    for (const std::string& name : field.ComponentNames)
    {
      numbers.push_back(name.size());
      names += name;
    }
  }
  Broadcast(communicator, root, types);
  Broadcast(communicator, root, numbers);
  Broadcast(communicator, root, names);

  auto number = numbers.begin();
  std::size_t start = 0;
  const auto takeName = [&]
  {
    const std::size_t length = *number++;
    return names.substr(std::exchange(start, start + length), length);
  };
  std::vector<FieldKind> fields;
  for (const FieldKind::Type& type : types)
  {
    FieldKind& field = fields.emplace_back(FieldKind{ {}, type, *number++ });
    field.ComponentNames.resize(*number++);
    field.Name = takeName();
    std::generate(field.ComponentNames.begin(), field.ComponentNames.end(), takeName);
  }
  return fields;
}

cont::GridPlace SharePlace(
  MPI_Comm communicator, int root, const cont::DataSet& piece, const Id3& points, const Id3& extents)
{
  const std::optional<cont::GridPlace>& given = piece.GetGridPlace();
  cont::GridPlace place = given && given->Points == points ? *given : cont::GridPlace{};
  struct Numbers
  {
    Id3 Start;
    io::internal::Extent Whole;
    bool HasImage;
    ImagePlacement Image;
  } numbers{ place.Start,
             { place.WholeStart, place.WholePoints },
             place.Image.has_value(),
             place.Image.value_or(ImagePlacement{}) };
  Broadcast(communicator, root, &numbers, sizeof(numbers));
  Broadcast(communicator, root, place.AnatomicalSpace);

  const io::internal::Extent box{ numbers.Start, extents };
  const io::internal::Extent whole = Overlap(numbers.Whole, box) == box ? numbers.Whole : box;
  return { .Start = box.First,
           .Points = box.Size,
           .WholeStart = whole.First,
           .WholePoints = whole.Size,
           .Image = numbers.HasImage ? std::optional(numbers.Image) : std::nullopt,
           .AnatomicalSpace = place.AnatomicalSpace };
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
  Fields = KeepPerItem(ShareFields(communicator, Leader, Own), IsGrid());
  if (const int other =
        FindFirst(communicator, IsActive() && KeepPerItem(ListFields(Own), IsGrid()) != Fields);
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
  else if (const Block block = GetBlock(); !block.IsEmpty())
  {
    cont::GridPlace place = Place;
    place.Start = Place.Start + block.Start;
    place.Points = block.Extents;
    // The geometry counts indices from the grid's first point, and the place from its whole's origin.
    if (!Points.Place || (!place.Image && Place.Start == Id3(0)))
    {
      place.Image = Points.Place;
    }
    Own.SetGridPlace(place);
  }
}

void Pieces::SetGhosted(const cont::DataSet& piece)
{
  Own = filter::internal::WithoutDuplicates(piece);
  Ghosted = Own.GetNumberOfCells() < piece.GetNumberOfCells() ? std::optional(piece) : std::nullopt;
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
                 .Place = { .Points = blocks.GetExtents() },
                 .Rank = RankIn(blocks.GetCommunicator()) };
  const Block cells = CellsOf({ Id3(0), pieces.Extents }, pieces.Extents);
  for (Block& block : pieces.Blocks)
  {
    block = PointsOf(Intersect(block, cells), pieces.Extents);
  }
  return pieces;
}

} // namespace vtkmlike::mpi::internal
