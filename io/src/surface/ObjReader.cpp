#include "Formats.h"
#include "Limits.h"
#include "stream/Cursor.h"
#include "surface/Assembly.h"

#include <algorithm>
#include <map>

namespace vtkmlike::io::internal
{

namespace
{

/// The normals or the texture coordinates, which corners refer to by number.
struct ObjTable
{
  const char* Keyword;
  const char* Name;
  Role Use;
  Id Components;
  std::vector<Float32> Numbers{};
  /// Each corner's row, or -1. It ends at the last corner that has one.
  std::vector<Id> Rows{};
  bool IsMissed = false;

  Id Count() const { return std::ssize(Numbers) / Components; }
};

/// The objects, the groups or the materials, numbered in the order of their first cells.
struct ObjParts
{
  const char* Name;
  std::string Current{};
  /// That of `Current`, once it has a cell.
  std::optional<Int32> Number{};
  std::map<std::string, Int32> Numbers{};
  std::vector<Int32> OfCells{};

  void AddCell()
  {
    if (!Number)
    {
      Number = Numbers.emplace(Current, static_cast<Int32>(Numbers.size())).first->second;
    }
    OfCells.push_back(*Number);
  }
};

class ObjReader
{
public:
  ObjReader(InputFile& file, Id start)
    : In(file, { start, file.GetSize() })
  {
  }

  Piece Read()
  {
    while (In.SkipSpace())
    {
      const std::string_view line = ReadLine();
      if (!line.empty())
      {
        const std::string_view keyword(line.begin(), std::find_if(line.begin(), line.end(), IsSpace));
        ReadStatement(keyword, Trim(line.substr(keyword.size())));
      }
    }
    return Finish();
  }

private:
  /// The next statement, without its comment, and with the lines that a backslash joins to it.
  std::string_view ReadLine()
  {
    Line.clear();
    for (;;)
    {
      const std::string_view part = In.Line();
      // A name may have a # in it.
      std::size_t end = part.find('#');
      const bool hasName = Line.empty() && IsAmong(part.substr(0, part.find_first_of(" \t")), "o|g|usemtl");
      while (hasName && end != std::string_view::npos && !IsSpace(part[end - 1]))
      {
        end = part.find('#', end + 1);
      }
      const std::string_view text = Trim(part.substr(0, end));
      Line += text;
      if (!text.ends_with('\\'))
      {
        return Trim(Line);
      }
      Line.back() = ' ';
      if (std::ssize(Line) > limits::Line)
      {
        In.Fail({ "a continued line is longer than the limit of ", limits::Line, " bytes." });
      }
    }
  }

  void ReadStatement(std::string_view keyword, std::string_view rest)
  {
    switch (const int kind =
              Find(keyword, { "v", "vt", "vn", "f|fo", "l", "p", "o", "g", "usemtl", "s|mtllib" }))
    {
      case 0:
        return ReadVertex(rest);
      case 1:
      case 2:
        return ReadRow(Tables[kind - 1], rest);
      case 3:
        return ReadCell(Section::Polygons, 3, rest);
      case 4:
        return ReadCell(Section::Lines, 2, rest);
      case 5:
        return ReadCell(Section::Vertices, 1, rest);
      case 6:
      case 7:
      case 8:
        Parts[kind - 6].Current = rest;
        return Parts[kind - 6].Number.reset();
      case 9:
        return;
      default:
        return Skip(keyword);
    }
  }

  void Skip(std::string_view keyword)
  {
    if (Lower(keyword).find_first_not_of("abcdefghijklmnopqrstuvwxyz_2") != std::string::npos ||
        keyword.starts_with('2'))
    {
      In.Fail({ "expected a statement of OBJ, but found ", Quote(keyword), "." });
    }
    if (SkippedCount++ == 0)
    {
      FirstSkipped = Quote(keyword);
    }
  }

  /// Parses from `least` to `most` numbers, and returns how many there are.
  Id ParseReals(const char* keyword, std::string_view text, Id least, Id most, Float64* to) const
  {
    Id count = 0;
    for (; !text.empty() && count < most; ++count)
    {
      const std::string_view word = FirstNumber(text);
      const std::optional<Float64> number = Parse<Float64>(word);
      if (!number)
      {
        In.Fail({ Quote(keyword), " needs numbers with decimal points, but has ", Quote(word), "." });
      }
      to[count] = *number;
      text = Trim(text.substr(word.size()));
    }
    if (count < least || !text.empty())
    {
      In.Fail({ Quote(keyword), " needs ", least, least < most ? Join({ " to ", most }) : "", " numbers." });
    }
    return count;
  }

  /// A position is followed by a weight, which only curves use, or by a colour.
  void ReadVertex(std::string_view text)
  {
    Float64 numbers[7] = {};
    if (ParseReals("v", text, 3, 7, numbers) >= 6)
    {
      Colors.resize(Places.size(), 1);
      Colors.insert(Colors.end(), numbers + 3, numbers + 6);
    }
    Places.insert(Places.end(), numbers, numbers + 3);
  }

  void ReadRow(ObjTable& table, std::string_view text)
  {
    Float64 numbers[3] = {};
    ParseReals(table.Keyword, text, table.Use == Role::Normals ? 3 : 1, 3, numbers);
    for (Id at = 0; at < table.Components; ++at)
    {
      table.Numbers.push_back(static_cast<Float32>(numbers[at]));
    }
  }

  /// The file counts from 1, or if the number is negative, back from the last of the `known` so far.
  Id ParseIndex(std::string_view word, Id known) const
  {
    const Id number = Parse<Id>(word).value_or(0);
    if (number == 0 || number < -known)
    {
      In.Fail({ "an index must be a whole number from 1 up, or from -1 down to ", -known, ", but is ",
                Quote(word), "." });
    }
    return number > 0 ? number - 1 : known + number;
  }

  /// A corner is v, v/vt, v//vn or v/vt/vn.
  void ReadCorner(std::string_view word, bool isOfFace)
  {
    const auto takePart = [&](bool isLast)
    {
      const std::string_view part = word.substr(0, isLast ? word.size() : word.find('/'));
      word.remove_prefix(std::min(part.size() + 1, word.size()));
      return part;
    };
    const Id point = ParseIndex(takePart(false), std::ssize(Places) / 3);
    LastPoint = std::max(LastPoint, point);
    for (ObjTable& table : Tables)
    {
      const std::string_view part = takePart(table.Use == Role::Normals);
      // Some programs write 0 for none.
      if (part.empty() || part == "0")
      {
        table.IsMissed = table.IsMissed || isOfFace;
        continue;
      }
      table.Rows.resize(ToSize(Cells.CountCorners()), -1);
      table.Rows.push_back(ParseIndex(part, table.Count()));
    }
    Cells.AddCorner(point);
  }

  void ReadCell(Section section, Id least, std::string_view text)
  {
    const std::vector<std::string_view> words = SplitWords(text);
    if (std::ssize(words) < least)
    {
      In.Fail({ "the cell needs at least ", least, " points, but has ", Id{ std::ssize(words) }, "." });
    }
    for (const std::string_view& word : words)
    {
      ReadCorner(word, section == Section::Polygons);
      if (section == Section::Vertices || &word == &words.back())
      {
        Cells.EndCell(section);
        std::for_each(Parts, std::end(Parts), [](ObjParts& parts) { parts.AddCell(); });
      }
    }
  }

  /// An index may come before what it refers to, so it is checked at the end.
  void RequireDefined(const char* keyword, Id last, Id count) const
  {
    if (last >= count)
    {
      Fail(In.GetFile().GetPath(),
           { "a cell refers to ", Quote(keyword), " number ", last + 1, ", but the file has ", count, "." });
    }
  }

  void AddTable(Piece& piece, ObjTable& table) const
  {
    const Reporter& reporter = In.GetFile().GetReporter();
    cont::Field field(table.Name, Association::Points, ArrayOf(table.Numbers, table.Components));
    if (table.Rows.empty())
    {
      // A cloud of points has no corners to pair its normals with them.
      if (table.Count() == piece.CountPoints())
      {
        piece.AddField(field).SetRole(table.Use);
        return;
      }
      return reporter.Warn(piece.Source,
                           { "no cell uses the ", Quote(table.Keyword), " lines, which are skipped." });
    }
    table.Rows.resize(ToSize(piece.Cells.Connectivity.GetNumberOfValues()), -1);
    AddCornerField(piece, field, table.Use, table.Rows);
    if (table.IsMissed)
    {
      piece.Fields.back().SetRole(table.Use, false);
      reporter.Warn(piece.Source,
                    { "only some faces have ", Quote(table.Keyword), ", so the field ", Quote(table.Name),
                      " has zeros elsewhere, and no role." });
    }
  }

  Piece Finish()
  {
    Piece piece{ .Source = In.GetFile().GetPath() };
    if (SkippedCount > 0 && Places.empty())
    {
      Fail(piece.Source, { "it has no vertex, but lines such as ", FirstSkipped, ", so it is not OBJ." });
    }
    if (SkippedCount > 0)
    {
      In.GetFile().GetReporter().Warn(piece.Source,
                                      { "statements such as ", FirstSkipped,
                                        " are not supported, and are skipped: ", SkippedCount, " in all." });
    }
    RequireDefined("v", LastPoint, std::ssize(Places) / 3);
    piece.Points = NarrowIfExact(ArrayOf(Places, 3));
    piece.Cells = Cells.Finish();
    if (!Colors.empty())
    {
      Colors.resize(Places.size(), 1);
      piece.AddField({ "RGB", Association::Points, ToColorBytes(ArrayOf(Colors, 3)) }).SetRole(Role::Scalars);
    }
    // A table that no corner uses has one row for each point, so it must be added before any point is copied.
    std::stable_partition(Tables, std::end(Tables), [](const ObjTable& table) { return table.Rows.empty(); });
    for (ObjTable& table : Tables)
    {
      const auto last = std::max_element(table.Rows.begin(), table.Rows.end());
      RequireDefined(table.Keyword, last != table.Rows.end() ? *last : -1, table.Count());
      if (table.Count() > 0)
      {
        AddTable(piece, table);
      }
    }
    for (const ObjParts& parts : Parts)
    {
      if (parts.Numbers.size() > 1)
      {
        piece.AddField({ parts.Name, Association::Cells, ArrayOf(parts.OfCells) });
      }
    }
    return piece;
  }

  Cursor In;
  std::string Line;
  std::vector<Float64> Places;
  /// The colours of the vertices, up to the last that has one. The others are white.
  std::vector<Float64> Colors;
  ObjTable Tables[2]{ { "vt", "TCoords", Role::TextureCoordinates, 2 },
                      { "vn", "Normals", Role::Normals, 3 } };
  ObjParts Parts[3]{ { "object" }, { "group" }, { "material" } };
  CellCollector Cells;
  Id LastPoint = -1;
  Id SkippedCount = 0;
  std::string FirstSkipped;
};

} // namespace

Piece ReadObj(InputFile& file, Id start)
{
  file.Expect(file.GetSize());
  return ObjReader(file, start).Read();
}

} // namespace vtkmlike::io::internal
