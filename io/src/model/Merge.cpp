#include "model/Marks.h"

#include <vtkmlike/io/internal/Pieces.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace vtkmlike::io::internal
{

namespace
{

/// One piece's values of an array. In a grid they lie in `Box`, and those in `Used` go into the whole.
/// Those in `Owned` win over other pieces' duplicates, which may be out of date.
struct Patch
{
  Array Values;
  const Piece* Owner;
  Extent Box{};
  Extent Used{};
  Extent Owned{};
};

Extent ShareOf(const Piece& piece)
{
  return piece.Share.value_or(piece.Box);
}

Extent Along(const Extent& box, IdComponent axis)
{
  return { { box.First[axis], 0, 0 }, { box.Size[axis], 1, 1 } };
}

Array Paste(const std::vector<Patch>& patches, const Extent& whole, const std::string& path)
{
  const Id count = ReduceProduct(whole.Size);
  Id offered = 0;
  for (const Patch& patch : patches)
  {
    offered += ReduceProduct(patch.Used.Size);
  }
  if (offered < count)
  {
    Fail(path, { "the pieces leave a gap in the grid: they have ", offered, " of ", count, " values." });
  }

  const Array result = NewArrayLike(patches[0].Values, count);
  const Id size = ValueBytesOf(result);
  char* const to = WritableBytesOf(result);
  std::vector<bool> isSet(ToSize(count));
  const auto paste = [&](const Patch& patch, const Extent& part)
  {
    const char* const from = BytesOf(patch.Values).data();
    const auto [first, lengths] = part;
    if (ReduceProduct(lengths) > 0 && ReduceProduct(patch.Box.Size) != patch.Values.GetNumberOfValues())
    {
      Fail(patch.Owner->Source, { "its cells do not fit into ", path, ", which is flat where it is not." });
    }
    for (Id row = 0; row < lengths[1] * lengths[2] && lengths[0] > 0; ++row)
    {
      const Id3 start = first + Id3(0, row % lengths[1], row / lengths[1]);
      std::copy_n(from + IndexIn(patch.Box, start) * size, lengths[0] * size,
                  to + IndexIn(whole, start) * size);
      std::fill_n(isSet.begin() + IndexIn(whole, start), lengths[0], true);
    }
  };
  for (const Patch& patch : patches)
  {
    if (patch.Owned != patch.Used)
    {
      paste(patch, patch.Used);
    }
  }
  for (const Patch& patch : patches)
  {
    paste(patch, patch.Owned);
  }
  if (const Id gap = std::find(isSet.begin(), isSet.end(), false) - isSet.begin(); gap < count)
  {
    const Id3 at = whole.First + exec::internal::Unflatten(gap, whole.Size[0], whole.Size[1]);
    Fail(path, { "the pieces leave a gap in the grid at index ", at[0], " ", at[1], " ", at[2], "." });
  }
  return result;
}

Array Append(const std::vector<Patch>& patches)
{
  Id count = 0;
  for (const Patch& patch : patches)
  {
    count += patch.Values.GetNumberOfValues();
  }
  const Array result = NewArrayLike(patches[0].Values, count);
  char* to = WritableBytesOf(result);
  for (const Patch& patch : patches)
  {
    const std::string_view bytes = BytesOf(patch.Values);
    to = std::copy(bytes.begin(), bytes.end(), to);
  }
  return result;
}

/// Joins one array of all pieces. `part` gives the part of a box of points that the array has values for.
template <typename Part>
Array JoinPatches(std::vector<Patch> patches, const Piece& whole, Part part)
{
  for (Patch& patch : patches)
  {
    patch.Box = part(patch.Owner->Box);
    patch.Used = part(ShareOf(*patch.Owner));
    patch.Owned = part(patch.Owner->Owned);
  }
  return IsGrid(whole.Layout) ? Paste(patches, part(whole.Box), whole.Source) : Append(patches);
}

/// The pieces' points, or with an axis their positions along it. They become doubles if their types differ.
Array JoinCoordinates(const std::vector<Piece>& pieces, const Piece& whole, std::optional<IdComponent> axis)
{
  const auto values = [&](const Piece& piece) { return axis ? piece.Axes[*axis] : piece.Points; };
  const ScalarType first = TypeOf(values(pieces[0]));
  const bool agree = std::all_of(pieces.begin(), pieces.end(),
                                 [&](const Piece& piece) { return TypeOf(values(piece)) == first; });
  std::vector<Patch> patches;
  patches.reserve(pieces.size());
  for (const Piece& piece : pieces)
  {
    patches.push_back({ Store(values(piece), agree ? first : ScalarType::Float64), &piece });
  }
  return JoinPatches(patches, whole, [&](const Extent& box) { return axis ? Along(box, *axis) : box; });
}

void JoinFields(std::vector<Piece>& pieces, Piece& whole, const Reporter& reporter)
{
  // The number tells apart the fields of one piece that have the same name.
  using Key = std::tuple<Association, std::string, Id>;
  std::map<Key, std::vector<Patch>> found;
  // The first piece that has a field gives its roles and the names of its components.
  std::vector<std::pair<Key, cont::Field>> order;
  Id withCells = 0;
  for (Piece& piece : pieces)
  {
    withCells += piece.CountCells() > 0 ? 1 : 0;
    std::map<Key, Id> repeats;
    for (const cont::Field& field : std::exchange(piece.Fields, {}))
    {
      const Key key{ field.GetAssociation(), field.GetName(),
                     repeats[{ field.GetAssociation(), field.GetName(), 0 }]++ };
      if (field.IsCellField() && piece.CountCells() == 0)
      {
        continue;
      }
      if (!found.contains(key))
      {
        order.emplace_back(key, field).second.SetData(NewArrayLike(field.GetData(), 0));
      }
      found[key].push_back({ field.GetData(), &piece });
    }
  }

  for (auto& [key, joined] : order)
  {
    const Association association = std::get<0>(key);
    const std::string& name = std::get<1>(key);
    // Taken out, so that each field's parts are freed once it is joined.
    const std::vector<Patch> patches = std::move(found[key]);
    const bool isOnCells = association == Association::Cells;
    if (std::ssize(patches) < (isOnCells ? withCells : std::ssize(pieces)))
    {
      reporter.Warn(whole.Source, { "array ", Quote(name), " is skipped, since only some pieces have it." });
      continue;
    }
    const std::string type = patches[0].Values.GetValueTypeName();
    for (const Patch& patch : patches)
    {
      if (patch.Values.GetValueTypeName() != type)
      {
        Fail(patch.Owner->Source,
             { "array ", Quote(name), " holds ", patch.Values.GetValueTypeName(), ", but ", type, " in ",
               patches[0].Owner->Source, "." });
      }
    }
    joined.SetData(JoinPatches(
      patches, whole, [&](const Extent& box) { return isOnCells ? CellsIn(box, whole.Box.Size) : box; }));
    whole.AddField(joined);
  }
}

/// Each piece may repeat the fields of the whole, so the first that has a name gives its values.
std::vector<cont::Field> TakeSharedFields(std::vector<Piece>& pieces)
{
  std::vector<cont::Field> shared;
  std::map<std::string, const Piece*> givers;
  for (Piece& piece : pieces)
  {
    for (const cont::Field& field : piece.GetFields(Association::WholeDataSet))
    {
      if (givers.emplace(field.GetName(), &piece).first->second == &piece)
      {
        shared.push_back(field);
      }
    }
    std::erase_if(piece.Fields, [](const cont::Field& field) { return field.IsWholeDataSetField(); });
  }
  return shared;
}

Piece JoinPieces(std::vector<Piece> pieces, const std::string& path, const Reporter& reporter)
{
  // A rank that had no data writes a piece without points, and often without arrays.
  const auto isEmpty = [](const Piece& piece) { return piece.CountPoints() == 0; };
  if (std::all_of(pieces.begin(), pieces.end(), isEmpty))
  {
    return pieces.back();
  }
  std::erase_if(pieces, isEmpty);
  if (pieces.size() == 1 && ShareOf(pieces[0]) == pieces[0].Box)
  {
    return pieces[0];
  }

  // A piece without ghosts may have no marks.
  for (const Association association : { Association::Points, Association::Cells })
  {
    if (std::any_of(pieces.begin(), pieces.end(),
                    [&](const Piece& piece)
                    { return piece.FindField(Role::Ghosts, association) != nullptr; }))
    {
      std::for_each(pieces.begin(), pieces.end(), [&](Piece& piece) { CompleteMarks(piece, association); });
    }
  }

  Piece whole{ .Layout = pieces[0].Layout,
               .Source = path,
               .Whole = pieces[0].Whole,
               .Space = pieces[0].Space,
               .Place = pieces[0].Place };
  std::vector<Extent> owned;
  if (IsGrid(whole.Layout))
  {
    std::vector<Extent> shares(pieces.size());
    std::transform(pieces.begin(), pieces.end(), shares.begin(), ShareOf);
    whole.Box = Enclose(shares, path);
    for (Piece& piece : pieces)
    {
      const cont::Field* const marks = piece.FindField(Role::Ghosts, Association::Cells);
      piece.Owned =
        owned.emplace_back(Overlap(FindOwnedBox(marks, piece.Box, whole.Box.Size), ShareOf(piece)));
    }
  }
  else
  {
    std::vector<CellList> lists;
    std::vector<Id> shifts{ 0 };
    for (const Piece& piece : pieces)
    {
      lists.push_back(piece.Cells);
      shifts.push_back(shifts.back() + piece.CountPoints());
    }
    whole.Cells = Concatenate(lists, shifts);
    whole.Origins = JoinOrigins(pieces);
  }
  for (IdComponent axis = 0; whole.Layout == Kind::Rectilinear && axis < 3; ++axis)
  {
    whole.Axes[axis] = JoinCoordinates(pieces, whole, axis);
  }
  if (whole.Layout > Kind::Rectilinear)
  {
    whole.Points = JoinCoordinates(pieces, whole, std::nullopt);
  }
  JoinFields(pieces, whole, reporter);
  for (const cont::Field& field : whole.Fields)
  {
    ClearSharedMarks(field, whole.Box, owned, whole.Box.Size);
  }
  return whole;
}

} // namespace

Piece Merge(std::vector<Piece> pieces, const std::string& path, const Reporter& reporter)
{
  const std::vector<cont::Field> shared = TakeSharedFields(pieces);
  Piece whole = JoinPieces(std::move(pieces), path, reporter);
  for (const cont::Field& field : shared)
  {
    whole.AddField(field);
  }
  return whole;
}

} // namespace vtkmlike::io::internal
