#include "Formats.h"
#include "Limits.h"
#include "cut/CutMesh.h"
#include "surface/Assembly.h"
#include "surface/PlyHeader.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace vtkmlike::io::internal
{

namespace
{

/// What becomes of a property's numbers.
struct PlyColumn
{
  enum class Use
  {
    Skipped,
    /// In the property's type, or as doubles.
    Stored,
    Widened,
    /// The points of a cell.
    Corners,
    /// A pair of texture coordinates for each corner.
    Texture
  };

  Use As = Use::Skipped;
  char* To = nullptr;
  Id Stride = 0;
};

class PlyReader
{
public:
  PlyReader(InputFile& file, Id start)
    : In(file, { start, file.GetSize() })
    , Declared(ReadPlyHeader(In))
  {
    Mesh.Source = file.GetPath();
  }

  Piece Read()
  {
    const PlyTable* const vertices = FindTable("vertex", 0);
    if (vertices == nullptr)
    {
      In.Fail({ "the header has no element \"vertex\"." });
    }
    const PlyTable* cells = nullptr;
    for (const auto& [name, least] :
         { std::pair("face", 1), { "tristrips", 1 }, { "edge", 1 }, { "face", 0 } })
    {
      cells = cells != nullptr ? cells : FindTable(name, least);
    }
    for (const PlyTable& table : Declared.Tables)
    {
      Table = &table;
      Columns.assign(table.Properties.size(), {});
      if (&table == vertices)
      {
        PlanVertices();
      }
      else if (&table == cells)
      {
        PlanCells();
      }
      NoteSkipped(&table == vertices || &table == cells);
      ReadRows(&table == cells);
    }
    return Finish();
  }

private:
  using Use = PlyColumn::Use;

  const PlyTable* FindTable(std::string_view name, Id leastRows) const
  {
    const auto found =
      std::find_if(Declared.Tables.begin(), Declared.Tables.end(),
                   [&](const PlyTable& table) { return table.Name == name && table.Count >= leastRows; });
    return found != Declared.Tables.end() ? &*found : nullptr;
  }

  Id RequireColumn(std::string_view names, bool isList) const
  {
    const Id column = Table->Find(names, isList);
    if (column < 0)
    {
      Fail(Mesh.Source,
           { "the element ", Quote(Table->Name), " has no ", isList ? "list " : "property ",
             Quote(names.substr(0, names.find('|'))), "." });
    }
    return column;
  }

  /// The array that these properties will fill. It has doubles if their types differ.
  Array PlanArray(const std::vector<Id>& columns)
  {
    const auto typeOf = [&](Id column) { return Table->Properties[ToSize(column)].Type; };
    const bool areAlike = std::all_of(columns.begin(), columns.end(),
                                      [&](Id column) { return typeOf(column) == typeOf(columns[0]); });
    const Array array = NewArray(
      { {}, areAlike ? typeOf(columns[0]) : ScalarType::Float64, std::ssize(columns), Table->Count });
    char* to = WritableBytesOf(array);
    for (const Id column : columns)
    {
      Columns[ToSize(column)] = { areAlike ? Use::Stored : Use::Widened, to, ValueBytesOf(array) };
      to += Table->Count > 0 ? SizeOf(TypeOf(array)) : 0;
    }
    return array;
  }

  void PlanFields(Association association, const std::vector<Id>& taken)
  {
    for (const PlyField& plan : GroupPlyProperties(*Table, taken))
    {
      cont::Field& field = Mesh.AddField({ plan.Name, association, PlanArray(plan.Columns) });
      field.SetComponentNames(plan.ComponentNames);
      // VTK knows colours as the active scalars, and those of three or four bytes are recognised later.
      if (plan.Use)
      {
        field.SetRole(*plan.Use == Role::Colors ? Role::Scalars : *plan.Use);
      }
    }
  }

  void PlanVertices()
  {
    const std::vector<Id> axes{ RequireColumn("x", false), RequireColumn("y", false),
                                RequireColumn("z", false) };
    Mesh.Points = PlanArray(axes);
    PlanFields(Association::Points, axes);
  }

  void PlanCells()
  {
    std::vector<Id> corners;
    if (Table->Name == "edge")
    {
      Shape = Section::Lines;
      corners = { RequireColumn("vertex1", false), RequireColumn("vertex2", false) };
    }
    else if (Table->Count > 0)
    {
      Shape = Table->Name == "face" ? Section::Polygons : Section::Strips;
      corners = { RequireColumn("vertex_indices|vertex_index", true) };
    }
    for (const Id column : corners)
    {
      Columns[ToSize(column)].As = Use::Corners;
    }
    if (const Id texture = Table->Find("texcoord", true); texture >= 0 && Shape == Section::Polygons)
    {
      Columns[ToSize(texture)].As = Use::Texture;
    }
    // A row of strips is any number of cells.
    if (Shape != Section::Strips)
    {
      PlanFields(Association::Cells, corners);
    }
  }

  void NoteSkipped(bool isUsed)
  {
    for (std::size_t column = 0; column < Columns.size() && Table->Count > 0; ++column)
    {
      if (Columns[column].As == Use::Skipped && (isUsed || column == 0))
      {
        Skipped.push_back(isUsed ? "the property " + Quote(Table->Properties[column].Name)
                                 : "the element " + Quote(Table->Name));
      }
    }
  }

  [[noreturn]] void FailInRow(Phrases cause) const
  {
    InputFile& file = In.GetFile();
    Fail(Declared.IsText ? file.NameLine(In.Tell()) : file.NameByte(In.Tell()),
         { "row ", Row + 1, " of ", Table->Count, " of the element ", Quote(Table->Name), " ", Join(cause) });
  }

  void ReadNumber(ScalarType type, char* to)
  {
    const Id size = SizeOf(type);
    const std::string_view text = Declared.IsText ? In.Number() : In.Peek(size);
    if (std::ssize(text) < (Declared.IsText ? 1 : size))
    {
      FailInRow({ "is cut short by the end of the file." });
    }
    if (!Declared.IsText)
    {
      text.copy(to, ToSize(size));
      In.Skip(size);
      return SwapIf(Declared.IsBigEndian, size, to, size);
    }
    const auto parse = [&](auto zero)
    {
      const auto number = Parse<decltype(zero)>(text);
      const auto value = number.value_or(zero);
      std::memcpy(to, &value, sizeof(value));
      return number.has_value();
    };
    if (!exec::internal::WithScalar(type, parse))
    {
      FailInRow({ "needs a number of type ", NameOf(type), ", but has ", Quote(text), "." });
    }
  }

  Float64 ReadReal(ScalarType type)
  {
    alignas(Float64) char bytes[sizeof(Float64)] = {};
    ReadNumber(type, bytes);
    return exec::internal::AnyScalars{ bytes, SizeOf(type), type }.Get(0);
  }

  Id ReadInteger(ScalarType type, Id least, const char* what)
  {
    const Float64 real = ReadReal(type);
    if (real < static_cast<Float64>(least) || real > static_cast<Float64>(limits::Count) ||
        real != std::floor(real))
    {
      FailInRow({ "has ", real, " as ", what, "." });
    }
    return static_cast<Id>(real);
  }

  void ReadProperty(const PlyProperty& property, const PlyColumn& column)
  {
    if (column.As == Use::Stored)
    {
      return ReadNumber(property.Type, column.To + Row * column.Stride);
    }
    const Id length = property.LengthType ? ReadInteger(*property.LengthType, 0, "the length of a list") : 1;
    for (Id at = 0; at < length; ++at)
    {
      if (column.As == Use::Corners)
      {
        // One strip is parted from the next by -1.
        const Id point =
          ReadInteger(property.Type, Shape == Section::Strips ? -1 : 0, "the index of a vertex");
        if (point < 0)
        {
          EndCell();
        }
        else
        {
          Cells.AddCorner(point);
        }
        continue;
      }
      const Float64 real = ReadReal(property.Type);
      if (column.As == Use::Widened)
      {
        std::memcpy(column.To + Row * column.Stride, &real, sizeof(real));
      }
      else if (column.As == Use::Texture)
      {
        Texture.push_back(static_cast<Float32>(real));
      }
    }
  }

  void EndCell()
  {
    if (Shape != Section::Strips || Cells.CountOpenCorners() > 0)
    {
      Cells.EndCell(Shape);
    }
  }

  /// Pairs the open cell's corners with the texture coordinates from `first` on, if it has any.
  void PairTexture(Id first)
  {
    const Id numbers = std::ssize(Texture) - first;
    const Id corners = Cells.CountOpenCorners();
    if (numbers > 0 && numbers != 2 * corners)
    {
      FailInRow({ "has ", numbers, " texture coordinates for ", corners, " corners." });
    }
    for (Id at = 0; at < numbers; at += 2)
    {
      TextureRows.resize(ToSize(Cells.CountCorners() - corners + at / 2), -1);
      TextureRows.push_back((first + at) / 2);
    }
  }

  void ReadRows(bool areCells)
  {
    for (Row = 0; Row < Table->Count && !Columns.empty(); ++Row)
    {
      const Id firstTexture = std::ssize(Texture);
      for (std::size_t column = 0; column < Columns.size(); ++column)
      {
        ReadProperty(Table->Properties[column], Columns[column]);
      }
      if (areCells)
      {
        PairTexture(firstTexture);
        EndCell();
      }
    }
  }

  Piece Finish()
  {
    const Reporter& reporter = In.GetFile().GetReporter();
    // More data are the only sign of a count that is too low, or of a property that is not declared. Binary
    // files may be padded.
    if (const Id left = In.GetBytesLeft(); In.SkipSpace())
    {
      const char* const cause = " bytes follow the last element; are the counts and the properties right?";
      if (Declared.IsText)
      {
        Fail(In.GetFile().NameLine(In.Tell()), { left, cause });
      }
      reporter.Warn(Mesh.Source, { left, cause });
    }
    if (!Skipped.empty())
    {
      reporter.Warn(Mesh.Source,
                    { Skipped[0], " is skipped",
                      Skipped.size() > 1 ? Join({ ", and ", Id{ std::ssize(Skipped) - 1 }, " more" }) : "",
                      "." });
    }
    for (cont::Field& field : Mesh.Fields)
    {
      if (field.HasRole(Role::Scalars) && TypeOf(field.GetData()) >= ScalarType::Float32)
      {
        field.SetData(ToColorBytes(field.GetData()));
      }
    }
    Mesh.Cells = Cells.Finish();
    SimplifyCells(Mesh, {}, reporter);
    if (!Texture.empty())
    {
      TextureRows.resize(ToSize(Mesh.Cells.Connectivity.GetNumberOfValues()), -1);
      const cont::Field table("TCoords", Association::Points, ArrayOf(Texture, 2));
      AddCornerField(Mesh, table, Role::TextureCoordinates, TextureRows);
    }
    return Mesh;
  }

  Cursor In;
  PlyHeader Declared;
  Piece Mesh;
  /// The element that is being read.
  const PlyTable* Table = nullptr;
  std::vector<PlyColumn> Columns;
  Id Row = 0;

  Section Shape = Section::Polygons;
  CellCollector Cells;
  std::vector<Float32> Texture;
  /// Each corner's pair in `Texture`, or -1. It ends at the last corner that has one.
  std::vector<Id> TextureRows;
  std::vector<std::string> Skipped;
};

} // namespace

Piece ReadPly(InputFile& file, Id start)
{
  file.Expect(file.GetSize());
  return PlyReader(file, start).Read();
}

} // namespace vtkmlike::io::internal
