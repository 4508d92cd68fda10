#include "xml/PieceReader.h"

#include "cut/CutMesh.h"
#include "model/Marks.h"
#include "model/Roles.h"
#include "xml/ArrayReader.h"
#include "xml/Names.h"

#include <algorithm>
#include <set>

namespace vtkmlike::io::internal
{

namespace
{

constexpr std::string_view ArrayElements = "DataArray|Array";

/// Gives the field what the element of its array says of it.
void Annotate(const Element& array, cont::Field& field)
{
  constexpr std::string_view prefix = "ComponentName";
  // An array without values could otherwise ask for megabytes with one short attribute.
  const Id components = field.GetData().GetNumberOfComponentsFlat();
  const Id most = field.GetNumberOfValues() > 0 ? components : std::min(components, Id{ 256 });
  std::vector<std::string> names = field.GetComponentNames();
  for (const auto& [key, value] : array.Attributes)
  {
    const Id index =
      MatchesStart(key, prefix) ? Parse<Id>(std::string_view(key).substr(prefix.size())).value_or(-1) : -1;
    if (index >= 0 && index < most)
    {
      names.resize(std::max(names.size(), ToSize(index + 1)));
      names[ToSize(index)] = value;
    }
  }
  field.SetComponentNames(names);
  if (array.Attribute("Colors") == "1")
  {
    field.SetRole(Role::Colors);
  }
  if (array.Attribute("Labels") == "1")
  {
    field.SetRole(Role::Labels);
  }
}

/// Null if there is none.
cont::Field* FindNamed(Piece& piece, std::string_view name, Association association)
{
  const auto found = std::find_if(piece.Fields.begin(), piece.Fields.end(),
                                  [&](const cont::Field& field) {
                                    return field.GetName() == name && field.GetAssociation() == association;
                                  });
  return found != piece.Fields.end() ? &*found : nullptr;
}

/// Gives fields the roles for which an element such as PointData names them.
void ReadRoles(const Element& group, Association association, Piece& piece)
{
  for (const auto& [role, attribute] : AttributeRoles)
  {
    const std::optional<std::string_view> name = group.Attribute(attribute);
    if (const cont::Field* const chosen = name ? FindNamed(piece, *name, association) : nullptr)
    {
      for (cont::Field& field : piece.Fields)
      {
        if (field.GetAssociation() == association)
        {
          field.SetRole(role, &field == chosen);
        }
      }
    }
  }
}

class PieceReader
{
public:
  explicit PieceReader(const Document& xml)
    : Xml(xml)
    , Arrays(xml)
  {
  }

  void Read(const Element& element, Piece& piece)
  {
    if (IsGrid(piece.Layout))
    {
      piece.Box = ReadXmlExtent(Xml, element, "Extent");
    }
    const Id points = IsGrid(piece.Layout) ? piece.CountPoints() : Xml.GetInteger(element, "NumberOfPoints");
    if (piece.Layout == Kind::Rectilinear && points > 0)
    {
      const std::vector<const Element*> axes = GetArrays(Xml.GetChild(element, "Coordinates"), 3);
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        piece.Axes[axis] = Arrays.Read(*axes[ToSize(axis)], piece.Box.Size[axis], 1);
      }
    }
    if (piece.Layout > Kind::Rectilinear && points > 0)
    {
      piece.Points = Arrays.Read(*GetArrays(Xml.GetChild(element, "Points"), 1)[0], points, 3);
    }
    if (!IsGrid(piece.Layout))
    {
      piece.Cells = piece.Layout == Kind::Polygonal ? ReadSections(element, piece.Source)
                                                    : ReadCells(element, piece.Source);
    }
    ReadFields(element, "PointData", Association::Points, points, piece);
    ReadFields(element, "CellData", Association::Cells, piece.CountCells(), piece);
    ReadFields(element, "FieldData", Association::WholeDataSet, {}, piece);
    ConvertGhostLevels(piece);
    if (!IsGrid(piece.Layout))
    {
      SimplifyCells(piece, ReadDetails(element, piece), Xml.GetFile().GetReporter());
    }
  }

  void ReadFields(
    const Element& owner, const char* group, Association association, std::optional<Id> count, Piece& piece)
  {
    std::vector<const Element*> arrays;
    for (const Element* parent : owner.FindAll(group))
    {
      const std::vector<const Element*> more = parent->FindAll(ArrayElements);
      arrays.insert(arrays.end(), more.begin(), more.end());
    }
    std::set<std::string> names;
    for (const Element* array : arrays)
    {
      const std::string name(array->Attribute("Name").value_or(""));
      const bool isLaterStep = !names.insert(name).second && array->Attribute("TimeStep");
      if (isLaterStep || ArrayReader::HoldsStrings(*array))
      {
        Xml.GetFile().GetReporter().Warn(
          Xml.GetFile().GetPath(),
          { ArrayReader::LabelOf(*array),
            isLaterStep ? " is read only at its first time step." : " is skipped, since it holds strings." });
        continue;
      }
      const bool isDeclared = !count && array->Attribute("NumberOfTuples");
      const Array values = Arrays.Read(*array, isDeclared ? Xml.GetInteger(*array, "NumberOfTuples") : count);
      Annotate(*array, piece.AddField({ name, association, values }));
    }
    for (const Element* parent : owner.FindAll(group))
    {
      ReadRoles(*parent, association, piece);
    }
  }

private:
  std::vector<const Element*> GetArrays(const Element& parent, Id least) const
  {
    std::vector<const Element*> arrays = parent.FindAll(ArrayElements);
    if (std::ssize(arrays) < least)
    {
      Xml.Fail(parent,
               { parent.Name, " has ", static_cast<Id>(arrays.size()), " arrays, but needs ", least, "." });
    }
    return arrays;
  }

  /// Null if there is none.
  static const Element* FindArray(const Element& parent, std::string_view name)
  {
    for (const Element* array : parent.FindAll(ArrayElements))
    {
      if (Matches(array->Attribute("Name").value_or(""), name))
      {
        return array;
      }
    }
    return nullptr;
  }

  /// Without a count, the data decide.
  Array ReadNamed(const Element& parent, std::string_view name, std::optional<Id> count)
  {
    const Element* const array = FindArray(parent, name);
    if (array == nullptr)
    {
      Xml.Fail(parent, { parent.Name, " has no array ", Quote(name), "." });
    }
    // Some writers give the connectivity as many components as each cell has points.
    const Id components = Xml.GetInteger(*array, "NumberOfComponents", 1, 1, limits::Components);
    return count && *count % components == 0 ? Arrays.Read(*array, *count / components)
                                             : Arrays.Read(*array, count, 1);
  }

  /// `size` is where the offsets of `list` end.
  Ids ReadIds(const Element& list, std::string_view name, Id size)
  {
    if (size < 0 || size > limits::Count)
    {
      Xml.Fail(list,
               { "the last offset of ", list.Name, " is ", size, ", which is no number of point ids." });
    }
    return ToIds(ReadNamed(list, name, size));
  }

  CellList ReadList(const Element& list,
                    std::optional<Id> count,
                    const std::string& source,
                    std::string_view offsetsName = "offsets",
                    std::string_view idsName = "connectivity")
  {
    const Ids offsets = ToIds(ReadNamed(list, offsetsName, count), true);
    const Ids ids = ReadIds(list, idsName, DataOf(offsets)[offsets.GetNumberOfValues() - 1]);
    return MakeCells(offsets, ids,
                     Join({ source, ", ", offsetsName == "offsets" ? list.Name : offsetsName }));
  }

  CellDetails ReadDetails(const Element& element, const Piece& piece)
  {
    CellDetails details{ .IsBeforeVtk9 =
                           IsVersionBefore(Xml.GetRoot().Attribute("version").value_or(""), 2, 1) };
    for (const Element* group : element.FindAll("CellData"))
    {
      details.DegreesName = std::string(group->Attribute("HigherOrderDegrees").value_or(details.DegreesName));
    }
    if (!HasPolyhedra(piece.Cells))
    {
      return details;
    }
    const Element& list = Xml.GetChild(element, "Cells");
    const Id count = piece.CountCells();
    if (FindArray(list, "polyhedron_offsets") != nullptr)
    {
      details.FacesOfCells = ReadList(list, count, piece.Source, "polyhedron_offsets", "polyhedron_to_faces");
      details.Faces = ReadList(list, std::nullopt, piece.Source, "face_offsets", "face_connectivity");
      return details;
    }
    const Ids endArray = ToIds(ReadNamed(list, "faceoffsets", count));
    const IdPointer ends = DataOf(endArray);
    Id size = 0;
    for (Id cell = 0; cell < count; ++cell)
    {
      size = std::max(size, ends[cell]);
    }
    UnpackFaces(piece.Cells, ReadIds(list, "faces", size), ends, details, piece.Source);
    return details;
  }

  CellList ReadCells(const Element& element, const std::string& source)
  {
    CellList cells;
    if (const Id count = Xml.GetInteger(element, "NumberOfCells"); count > 0)
    {
      const Element& list = Xml.GetChild(element, "Cells");
      cells = ReadList(list, count, source);
      SetTypes(cells, ReadNamed(list, "types", count), source);
    }
    return cells;
  }

  CellList ReadSections(const Element& element, const std::string& source)
  {
    std::vector<CellList> lists(1);
    for (const Section section : AllSections)
    {
      if (const Id count = Xml.GetInteger(element, Join({ "NumberOf", ElementOf(section) }), 0); count > 0)
      {
        SetTypes(lists.emplace_back(ReadList(Xml.GetChild(element, ElementOf(section)), count, source)),
                 section);
      }
    }
    return Concatenate(lists, std::vector<Id>(lists.size()));
  }

  const Document& Xml;
  ArrayReader Arrays;
};

} // namespace

Extent ReadXmlExtent(const Document& xml, const Element& element, std::string_view attribute)
{
  Id ranges[6] = {};
  const std::string_view text = xml.GetText(element, attribute);
  xml.GetNumbers(element, attribute, 6, ranges, 2);
  const std::optional<Extent> box = ExtentFromRanges(ranges);
  if (!box)
  {
    xml.Fail(element, { attribute, " ", Quote(text), " passes the limit of 2^40 points." });
  }
  return *box;
}

void ReadXmlPlace(const Document& xml, const Element& element, Piece& piece)
{
  if (!IsGrid(piece.Layout))
  {
    return;
  }
  // The pieces can be read without it.
  const char* const whole = element.Attribute("PartOf") ? "PartOf" : "WholeExtent";
  if (Id ranges[6] = {}; ParseAll(element.Attribute(whole).value_or(""), 6, ranges))
  {
    piece.Whole = ExtentFromRanges(ranges);
  }
  piece.Space = std::string(element.Attribute("AnatomicalSpace").value_or(piece.Space));
  if (piece.Layout != Kind::Image)
  {
    return;
  }
  Placement& place = piece.Place;
  xml.GetNumbers(element, "Origin", 3, &place.Origin[0], 1);
  xml.GetNumbers(element, "Spacing", 3, &place.Spacing[0], 1);
  if (element.Attribute("Direction"))
  {
    Float64 m[9] = {};
    xml.GetNumbers(element, "Direction", 9, m);
    place.SetMatrix({ { m[0], m[1], m[2] }, { m[3], m[4], m[5] }, { m[6], m[7], m[8] } });
  }
}

void ReadXmlDeclarations(const Element& index, Piece& piece)
{
  for (const Association association : { Association::Points, Association::Cells })
  {
    bool hasMarks = piece.FindField(Role::Ghosts, association) != nullptr;
    for (const Element* group :
         index.FindAll(association == Association::Points ? "PPointData" : "PCellData"))
    {
      for (const Element* array : group->FindAll("PDataArray|PArray"))
      {
        const std::string_view name = array->Attribute("Name").value_or("");
        hasMarks = hasMarks || name == cont::Field::GhostsName || name == GhostLevelsName;
        if (cont::Field* const field = FindNamed(piece, name, association))
        {
          Annotate(*array, *field);
        }
      }
      ReadRoles(*group, association, piece);
    }
    if (hasMarks)
    {
      CompleteMarks(piece, association);
    }
  }
}

void ReadXmlFieldData(const Document& xml, const Element& element, Piece& piece)
{
  PieceReader(xml).ReadFields(element, "FieldData", Association::WholeDataSet, {}, piece);
}

std::vector<Piece> ReadXmlPieces(const Document& xml, Kind kind)
{
  const Element& body = xml.GetChild(xml.GetRoot(), ElementOf(kind));
  const std::vector<const Element*> elements = body.FindAll("Piece");
  Piece blank = MakeEmptyPiece(kind, xml.GetFile().GetPath());
  ReadXmlPlace(xml, body, blank);

  std::vector<Piece> pieces;
  PieceReader reader(xml);
  for (std::size_t index = 0; index < elements.size(); ++index)
  {
    Piece piece = blank;
    piece.Source += elements.size() > 1 ? Join({ ", piece ", static_cast<Id>(index) }) : "";
    reader.Read(*elements[index], piece);
    if (pieces.empty() || piece.CountPoints() > 0)
    {
      pieces.push_back(piece);
    }
  }
  if (pieces.empty())
  {
    pieces.push_back(blank);
  }
  ReadXmlFieldData(xml, body, pieces[0]);
  return pieces;
}

} // namespace vtkmlike::io::internal
