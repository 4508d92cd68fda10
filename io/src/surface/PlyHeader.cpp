#include "surface/PlyHeader.h"

#include "Limits.h"

#include <algorithm>
#include <numeric>

namespace vtkmlike::io::internal
{

namespace
{

using PlyWords = std::vector<std::string_view>;

ScalarType ParsePlyType(const Cursor& in, std::string_view word)
{
  const int type = Find(word,
                        { "char|int8", "uchar|uint8", "short|int16", "ushort|uint16", "int|int32",
                          "uint|uint32", "int64", "uint64", "float|float32", "double|float64" });
  if (type < 0)
  {
    in.Fail({ Quote(word), " is not a type of PLY." });
  }
  return static_cast<ScalarType>(type);
}

PlyProperty ParsePlyProperty(const Cursor& in, const PlyWords& words)
{
  const bool isList = words.size() > 1 && Matches(words[1], "list");
  const std::size_t name = isList ? 4 : 2;
  if (words.size() <= name)
  {
    in.Fail({ "a property needs ", isList ? "two types" : "a type", " and a name." });
  }
  // Some programs leave spaces in a name.
  PlyProperty property{ { words[name].begin(), words.back().end() }, ParsePlyType(in, words[name - 1]) };
  if (isList)
  {
    property.LengthType = ParsePlyType(in, words[2]);
  }
  return property;
}

PlyTable ParsePlyTable(const Cursor& in, const PlyWords& words)
{
  const Id count = words.size() == 3 ? Parse<Id>(words[2]).value_or(-1) : -1;
  if (count < 0 || count > limits::Count)
  {
    in.Fail({ "an element needs a name and a count from 0 to the limit of 2^40." });
  }
  return { Lower(words[1]), count };
}

void RequirePlyRoom(const PlyHeader& header, const Cursor& in)
{
  Id room = header.IsText ? RoomInText(in.GetBytesLeft()) : in.GetBytesLeft();
  for (const PlyTable& table : header.Tables)
  {
    Id least = 0;
    for (const PlyProperty& property : table.Properties)
    {
      least += header.IsText ? 1 : SizeOf(property.LengthType.value_or(property.Type));
    }
    if (least > 0 && table.Count > room / least)
    {
      in.Fail({ "the element ", Quote(table.Name), " needs ", table.Count,
                " rows, but the file has room for at most ", room / least,
                "; it is cut short, or a count is wrong." });
    }
    room -= least * table.Count;
  }
}

/// Properties that together have a meaning.
struct PlyCustom
{
  const char* Name;
  Role Use;
  /// Each component's names. The rest are null.
  const char* Components[4];
};

constexpr const char* PlyRed = "red|diffuse_red";
constexpr const char* PlyGreen = "green|diffuse_green";
constexpr const char* PlyBlue = "blue|diffuse_blue";

/// The fields have the names that VTK gives them.
constexpr PlyCustom PlyCustoms[] = {
  { "Normals", Role::Normals, { "nx|normal_x", "ny|normal_y", "nz|normal_z" } },
  { "RGBA", Role::Colors, { PlyRed, PlyGreen, PlyBlue, "alpha|diffuse_alpha" } },
  { "RGB", Role::Colors, { PlyRed, PlyGreen, PlyBlue } },
  { "TCoords", Role::TextureCoordinates, { "s|texture_s", "t|texture_t" } },
  { "TCoords", Role::TextureCoordinates, { "u|texture_u", "v|texture_v" } }
};

/// Empty unless the table has them all.
std::vector<Id> FindPlyColumns(const PlyTable& table, const PlyCustom& custom)
{
  std::vector<Id> columns;
  for (const char* const names : custom.Components)
  {
    if (names != nullptr)
    {
      columns.push_back(table.Find(names, false));
    }
  }
  return std::count(columns.begin(), columns.end(), -1) == 0 ? columns : std::vector<Id>();
}

/// Our writer calls a component's property FIELD_COMPONENT, with its number if it has no name.
std::vector<std::string> NamePlyComponents(const PlyTable& table, const PlyField& field)
{
  std::vector<std::string> names;
  bool hasAny = false;
  const std::string prefix = field.Name + "_";
  for (const Id column : field.Columns)
  {
    const std::string name = PercentDecode(table.Properties[ToSize(column)].Name);
    const std::string rest = name.starts_with(prefix) ? name.substr(prefix.size()) : "";
    const bool isNumber = rest.substr(0, rest.find_last_not_of('_') + 1) == std::to_string(names.size());
    names.push_back(isNumber ? "" : rest);
    hasAny = hasAny || !names.back().empty();
  }
  return hasAny && names.size() > 1 ? names : std::vector<std::string>();
}

} // namespace

Id PlyTable::Find(std::string_view names, bool isList) const
{
  const auto found =
    std::find_if(Properties.begin(), Properties.end(),
                 [&](const PlyProperty& property)
                 { return property.LengthType.has_value() == isList && IsAmong(property.Name, names); });
  return found != Properties.end() ? found - Properties.begin() : -1;
}

PlyHeader ReadPlyHeader(Cursor& in)
{
  const Id start = in.Tell();
  const std::string_view magic = in.Line();
  if (!Matches(Trim(magic), "ply"))
  {
    in.Fail({ "the file begins with ", Quote(magic), ", not with \"ply\"." });
  }
  const Id lineEndBytes = in.Tell() - start - std::ssize(magic);

  PlyHeader header;
  bool hasFormat = false;
  bool isOurs = false;
  std::map<std::string, std::map<std::string, PlyNote>> notes;
  for (Id lines = 1;; ++lines)
  {
    if (!in.SkipSpace() || lines > limits::HeaderLines)
    {
      in.Fail(
        { "the header has no \"end_header\"",
          lines > limits::HeaderLines ? Join({ " within the limit of ", limits::HeaderLines, " lines" }) : "",
          "." });
    }
    if (const std::string_view line = in.PeekLine(); Matches(Trim(line), "end_header"))
    {
      // After a lone CR, a LF would be the first byte of the data.
      in.Skip(std::ssize(line));
      in.Skip(lineEndBytes == 2 && in.Peek(2).starts_with("\r\n") ? 2 : std::min(in.GetBytesLeft(), Id{ 1 }));
      break;
    }
    const std::string_view line = in.Line();
    const PlyWords words = SplitWords(line);
    if (Matches(words[0], "format"))
    {
      const int format =
        words.size() > 1 ? Find(words[1], { "ascii", "binary_little_endian", "binary_big_endian" }) : -1;
      if (format < 0)
      {
        in.Fail({ Quote(line), " names none of ascii, binary_little_endian and binary_big_endian." });
      }
      hasFormat = true;
      header.IsText = format == 0;
      header.IsBigEndian = format == 2;
    }
    else if (Matches(words[0], "element"))
    {
      header.Tables.push_back(ParsePlyTable(in, words));
    }
    else if (Matches(words[0], "property") && !header.Tables.empty())
    {
      header.Tables.back().Properties.push_back(ParsePlyProperty(in, words));
    }
    else if (!MatchesStart(words[0], "comment") && !Matches(words[0], "obj_info"))
    {
      in.Fail(
        { "expected a format, an element, a property of one or a comment, but found ", Quote(line), "." });
    }
    else if (words.size() == 6 && words[1] == "field")
    {
      notes[Lower(words[2])][std::string(words[3])] = { Parse<Id>(words[4]).value_or(0),
                                                        PercentDecode(words[5]) };
    }
    isOurs = isOurs || Trim(line) == "comment Written by vtkmlike";
  }
  if (!hasFormat)
  {
    in.Fail({ "the header ends without \"format\"." });
  }
  for (PlyTable& table : header.Tables)
  {
    table.Notes = std::exchange(notes[table.Name], {});
    table.IsOurs = isOurs;
  }
  RequirePlyRoom(header, in);
  return header;
}

std::vector<PlyField> GroupPlyProperties(const PlyTable& table, const std::vector<Id>& taken)
{
  const Id count = std::ssize(table.Properties);
  std::vector<bool> isFree(ToSize(count));
  for (Id column = 0; column < count; ++column)
  {
    isFree[ToSize(column)] =
      !table.Properties[ToSize(column)].LengthType && std::count(taken.begin(), taken.end(), column) == 0;
  }
  std::vector<PlyField> fields;
  const auto add = [&](const PlyField& field)
  {
    const bool canAdd = !field.Columns.empty() &&
      std::all_of(field.Columns.begin(), field.Columns.end(),
                  [&](Id column) { return isFree[ToSize(column)]; });
    for (const Id column : field.Columns)
    {
      isFree[ToSize(column)] = isFree[ToSize(column)] && !canAdd;
    }
    if (canAdd)
    {
      fields.push_back(field);
    }
    return canAdd;
  };

  // A note that does not fit shows that another program has changed the properties, and ends their use.
  bool areNotesFit = true;
  auto notes = table.Notes;
  for (Id column = 0; column < count && areNotesFit; ++column)
  {
    const auto note = notes.extract(table.Properties[ToSize(column)].Name);
    if (!note.empty())
    {
      const Id size = note.mapped().Count;
      PlyField field{ note.mapped().Name, {} };
      field.Columns.resize(size > 0 && size <= std::min(count - column, limits::Components) ? ToSize(size)
                                                                                            : 0);
      std::iota(field.Columns.begin(), field.Columns.end(), column);
      field.ComponentNames = NamePlyComponents(table, field);
      areNotesFit = add(field);
    }
  }
  const auto isReal = [&](Id column) { return table.Properties[ToSize(column)].Type >= ScalarType::Float32; };
  for (const PlyCustom& custom : PlyCustoms)
  {
    PlyField field{ custom.Name, FindPlyColumns(table, custom), custom.Use };
    // Our writer gives colours as bytes. Reals of these names are plain fields, which must not be rounded.
    if (table.IsOurs && custom.Use == Role::Colors &&
        std::any_of(field.Columns.begin(), field.Columns.end(), isReal))
    {
      continue;
    }
    for (PlyField& noted : fields)
    {
      noted.Use = noted.Columns == field.Columns ? field.Use : noted.Use;
    }
    add(field);
  }
  for (Id column = 0; column < count; ++column)
  {
    const PlyField field{ PercentDecode(table.Properties[ToSize(column)].Name), { column } };
    add(field);
  }
  std::sort(fields.begin(), fields.end(),
            [](const PlyField& a, const PlyField& b) { return a.Columns[0] < b.Columns[0]; });
  return fields;
}

} // namespace vtkmlike::io::internal
