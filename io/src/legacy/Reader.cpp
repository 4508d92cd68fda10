#include "Formats.h"
#include "cut/CutMesh.h"
#include "legacy/Input.h"
#include "legacy/Notes.h"
#include "model/Marks.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace vtkmlike::io::internal
{

namespace
{

class LegacyReader
{
public:
  LegacyReader(InputFile& file, Id start)
    : In(file, start)
  {
    Result.Source = file.GetPath();
  }

  Piece Read()
  {
    if (const std::string word = In.RequireWord("DATASET"); !Matches(word, "DATASET"))
    {
      In.Fail({ "expected DATASET, but found ", Quote(word), "." });
    }
    const std::string name = In.RequireWord("the kind of data set");
    const int kind = Find(
      name, { "STRUCTURED_POINTS", "RECTILINEAR_GRID", "STRUCTURED_GRID", "UNSTRUCTURED_GRID", "POLYDATA" });
    if (kind < 0)
    {
      In.Fail({ "data sets of the kind ", Quote(name), " are not supported." });
    }
    Result.Layout = static_cast<Kind>(kind);

    while (In.SkipSpace() && !IsAmong(In.PeekWord(), "POINT_DATA|CELL_DATA"))
    {
      ReadStructure(std::string(In.Word()));
    }
    if (IsGrid(Result.Layout))
    {
      CompleteGrid();
    }
    else
    {
      CompleteMesh();
    }
    while (In.SkipSpace())
    {
      ReadAttribute(std::string(In.Word()));
    }
    ConvertGhostLevels(Result);
    if (!IsGrid(Result.Layout))
    {
      SimplifyCells(Result, FindDetails(), In.GetFile().GetReporter());
    }
    return Result;
  }

private:
  void ReadStructure(const std::string& keyword)
  {
    const Kind kind = Result.Layout;
    const int axis = Find(keyword, { "X_COORDINATES", "Y_COORDINATES", "Z_COORDINATES" });
    const int section = Find(keyword, { "VERTICES", "LINES", "POLYGONS", "TRIANGLE_STRIPS" });
    if (Matches(keyword, "FIELD"))
    {
      ReadFieldBlock();
    }
    else if (!Seen.insert(Lower(keyword)).second)
    {
      In.Fail({ keyword, " is given twice." });
    }
    else if (IsGrid(kind) && IsAmong(keyword, "DIMENSIONS|EXTENT"))
    {
      ReadExtent(Matches(keyword, "EXTENT"));
    }
    else if (kind == Kind::Image && IsAmong(keyword, "ORIGIN|SPACING|ASPECT_RATIO"))
    {
      Vec3f_64& numbers = Matches(keyword, "ORIGIN") ? Result.Place.Origin : Result.Place.Spacing;
      numbers = In.ReadVector(keyword, numbers[2]);
    }
    else if (kind == Kind::Image && Matches(keyword, "DIRECTION"))
    {
      const Vec3f_64 rows[] = { In.ReadVector(keyword), In.ReadVector(keyword), In.ReadVector(keyword) };
      Result.Place.SetMatrix(rows);
    }
    else if (kind == Kind::Rectilinear && axis >= 0)
    {
      Result.Axes[axis] = In.ReadTypedNumbers(keyword, 1, In.ReadInteger("the count after " + keyword));
    }
    else if (kind > Kind::Rectilinear && Matches(keyword, "POINTS"))
    {
      Result.Points = In.ReadTypedNumbers(keyword, 3, In.ReadInteger("the count after " + keyword));
    }
    else if (kind == Kind::Unstructured && Matches(keyword, "CELLS"))
    {
      Result.Cells = In.ReadCells(keyword);
    }
    else if (kind == Kind::Unstructured && Matches(keyword, "CELL_TYPES"))
    {
      Types = *In.ReadArray(keyword, "int", 1, In.ReadInteger("the count after " + keyword));
    }
    else if (kind == Kind::Polygonal && section >= 0)
    {
      Sections[ToSize(section)] = In.ReadCells(keyword);
      SetTypes(Sections[ToSize(section)], static_cast<Section>(section));
    }
    else
    {
      FailAtKeyword(keyword);
    }
  }

  [[noreturn]] void FailAtKeyword(const std::string& word) const
  {
    In.Fail({ "expected a keyword of this kind of data set, but found ", Quote(word), ".",
              Parse<Float64>(word) ? " The section before it has more numbers than it declares." : "" });
  }

  void ReadExtent(bool hasRanges)
  {
    Id ranges[6] = {};
    for (int end = 1; end < 5 || (end == 5 && !In.IsAtKeyword()); end += 2)
    {
      ranges[end - 1] = hasRanges ? In.ReadInteger("an extent", -limits::Count) : 0;
      ranges[end] =
        hasRanges ? In.ReadInteger("an extent", -limits::Count) : In.ReadInteger("a dimension") - 1;
    }
    const std::optional<Extent> box = ExtentFromRanges(ranges);
    if (!box)
    {
      In.Fail({ "the grid has more points than the limit of 2^40." });
    }
    Result.Box = *box;
  }

  /// An absent array counts as empty.
  void RequireCount(const char* keyword, Array& array, Id components, Id count) const
  {
    if (array.GetNumberOfValues() != count && (count > 0 || components > 1))
    {
      Fail(
        Result.Source,
        { "the dimensions need ", count, " ", keyword, ", but there are ", array.GetNumberOfValues(), "." });
    }
    array = count > 0 ? array : NewArray({ {}, ScalarType::Float32, components, 0 });
  }

  /// Empty if the title has no such note.
  std::string_view FindNote(std::string_view key) const
  {
    const std::string_view title = In.GetTitle();
    const std::size_t at = title.find(key);
    const std::string_view rest = at != std::string_view::npos ? title.substr(at + key.size()) : "";
    return rest.substr(0, rest.find(';'));
  }

  void CompleteGrid()
  {
    Result.Space = PercentDecode(FindNote(SpaceNote));
    if (Id3 first(0); ParseAll(FindNote(FirstIndexNote), 3, &first[0]) &&
        Max(Min(first, Id3(limits::Count)), Id3(-limits::Count)) == first && !Seen.contains("extent"))
    {
      Result.Shift = first;
    }
    if (!Seen.contains("dimensions") && !Seen.contains("extent"))
    {
      In.Fail({ "the grid has no DIMENSIONS." });
    }
    const char* const keywords[] = { "X_COORDINATES", "Y_COORDINATES", "Z_COORDINATES" };
    for (IdComponent axis = 0; Result.Layout == Kind::Rectilinear && axis < 3; ++axis)
    {
      RequireCount(keywords[axis], Result.Axes[axis], 1, Result.Box.Size[axis]);
    }
    if (Result.Layout == Kind::Curvilinear)
    {
      RequireCount("POINTS", Result.Points, 3, Result.CountPoints());
    }
  }

  void CompleteMesh()
  {
    if (!Result.Points.IsValid())
    {
      In.Fail({ "the data set has no POINTS." });
    }
    if (Result.Layout == Kind::Polygonal)
    {
      Result.Cells = Concatenate(std::exchange(Sections, {}), { 0, 0, 0, 0 });
    }
    else
    {
      SetTypes(Result.Cells, std::exchange(Types, {}), Result.Source);
    }
  }

  CellDetails FindDetails() const
  {
    const CellList& cells = Result.Cells;
    CellDetails details{ .IsBeforeVtk9 = IsVersionBefore(In.GetVersion(), 5, 1) };
    if (HasPolyhedra(cells))
    {
      UnpackFaces(cells, cells.Connectivity, DataOf(cells.Offsets) + 1, details, Result.Source);
    }
    return details;
  }

  void ReadAttribute(const std::string& keyword)
  {
    if (IsAmong(keyword, "POINT_DATA|CELL_DATA"))
    {
      Owner = Matches(keyword, "POINT_DATA") ? Association::Points : Association::Cells;
      Declared = In.ReadInteger("the count after " + keyword);
      // Writers give 0 where they have no arrays.
      if (Declared > 0 && Declared != CountItems())
      {
        In.Fail({ keyword, DescribeMisfit(Declared) });
      }
    }
    else if (Matches(keyword, "FIELD"))
    {
      ReadFieldBlock();
    }
    else if (Matches(keyword, "LOOKUP_TABLE"))
    {
      const std::string label = "colour table " + Quote(In.ReadName("the name after " + keyword, 1, false));
      In.ReadArray(label, TypeOfColours(), 4, In.ReadInteger("the size of " + label));
      In.GetFile().GetReporter().Warn(Result.Source, { label, " is skipped." });
    }
    else if (Matches(keyword, "COLOR_SCALARS"))
    {
      const std::string name = In.ReadName("the name after " + keyword, 1, false);
      AddField(name, ReadColours("array " + Quote(name), ReadComponents(name), Declared),
               { Role::Scalars, Role::Colors });
    }
    else
    {
      ReadTypedAttribute(keyword);
    }
  }

  void ReadTypedAttribute(const std::string& keyword)
  {
    struct Attribute
    {
      const char* Keyword;
      Id Components;
      std::vector<Role> Roles;
    };
    const Attribute attributes[] = { { "SCALARS", 1, { Role::Scalars } },
                                     { "VECTORS", 3, { Role::Vectors } },
                                     { "NORMALS", 3, { Role::Normals } },
                                     { "TEXTURE_COORDINATES", 0, { Role::TextureCoordinates } },
                                     { "TENSORS", 9, { Role::Tensors } },
                                     { "TENSORS6", 6, { Role::Tensors } },
                                     { "GLOBAL_IDS", 1, { Role::GlobalIds } },
                                     { "PEDIGREE_IDS", 1, { Role::PedigreeIds } },
                                     { "EDGE_FLAGS", 1, {} } };
    const Attribute* const found =
      std::find_if(std::begin(attributes), std::end(attributes),
                   [&](const Attribute& attribute) { return Matches(keyword, attribute.Keyword); });
    if (found == std::end(attributes))
    {
      FailAtKeyword(keyword);
    }
    const bool isCountNext = found->Components == 0;
    const std::string name = In.ReadName("the name after " + keyword, isCountNext ? 1 : 0);
    Id components = isCountNext ? ReadComponents(name) : found->Components;
    const std::string type = ReadType(name);
    std::vector<Role> roles = found->Roles;
    if (Matches(keyword, "SCALARS"))
    {
      components = In.HasCountOfScalars() ? ReadComponents(name) : 1;
      if (In.Accept("LOOKUP_TABLE"))
      {
        if (In.RequireWord("the name of the lookup table") == NameOfLabels)
        {
          roles.push_back(Role::Labels);
        }
      }
      else if (!In.IsText())
      {
        // Binary data could be anything, so they cannot be told from a damaged line.
        In.Fail({ "SCALARS ", Quote(name), " must be followed by LOOKUP_TABLE." });
      }
    }
    AddField(name, In.ReadArray("array " + Quote(name), type, components, Declared), roles);
  }

  void ReadFieldBlock()
  {
    const std::string block = In.ReadName("the name after FIELD", 1, false);
    std::vector<Role> roles;
    if (block == FieldOfColors || block == NameOfLabels)
    {
      roles.push_back(block == FieldOfColors ? Role::Colors : Role::Labels);
    }
    for (Id left = In.ReadInteger("the number of arrays in FIELD", 0, limits::Fields); left > 0; --left)
    {
      if (In.PeekWord() == "NULL_ARRAY")
      {
        In.Word();
        continue;
      }
      const std::string name = In.ReadName("the next array of FIELD", 2);
      const Id components = ReadComponents(name);
      const Id count = In.ReadInteger("the count of array " + Quote(name));
      AddField(name, In.ReadArray("array " + Quote(name), ReadType(name), components, count), roles);
    }
  }

  /// As in VTK, the first array that claims a role has it.
  void AddField(const std::string& name, const std::optional<Array>& values, const std::vector<Role>& roles)
  {
    if (!values)
    {
      return;
    }
    if (Owner != Association::WholeDataSet && values->GetNumberOfValues() != CountItems())
    {
      return In.GetFile().GetReporter().Warn(
        Result.Source,
        { "array ", Quote(name), " is skipped, since it", DescribeMisfit(values->GetNumberOfValues()) });
    }
    cont::Field& field = Result.AddField({ name, Owner, *values });
    field.SetComponentNames(In.GetComponentNames());
    for (const Role role : roles)
    {
      field.SetRole(role,
                    role == Role::Colors || role == Role::Labels || Result.FindField(role, Owner) == nullptr);
    }
  }

  const char* TypeOfColours() const { return In.IsText() ? "float" : "unsigned_char"; }

  /// Colours are bytes, which text gives as fractions of 255.
  Array ReadColours(const std::string& label, Id components, Id count)
  {
    const Array read = *In.ReadArray(label, TypeOfColours(), components, count);
    if (!In.IsText())
    {
      return read;
    }
    const Array bytes = NewArray({ label, ScalarType::UInt8, components, count });
    const auto* const fractions = reinterpret_cast<const Float32*>(BytesOf(read).data());
    std::transform(fractions, fractions + components * count,
                   reinterpret_cast<UInt8*>(WritableBytesOf(bytes)),
                   [&](Float64 fraction)
                   {
                     if (!(fraction >= 0 && fraction < 1.001))
                     {
                       In.Fail({ label, " holds ", fraction, ", but colours in text run from 0 to 1." });
                     }
                     return static_cast<UInt8>(std::lround(255 * fraction));
                   });
    return bytes;
  }

  Id ReadComponents(const std::string& name)
  {
    return In.ReadInteger("the number of components of array " + Quote(name), 1, limits::Components);
  }

  std::string ReadType(const std::string& name) { return In.ReadType("the type of array " + Quote(name)); }

  Id CountItems() const { return Owner == Association::Points ? Result.CountPoints() : Result.CountCells(); }

  std::string DescribeMisfit(Id count) const
  {
    return Join({ " has ", count, " values, but there are ", CountItems(),
                  Owner == Association::Points ? " points." : " cells." });
  }

  LegacyInput In;
  Piece Result;
  Association Owner = Association::WholeDataSet;
  /// The count after the latest POINT_DATA or CELL_DATA.
  Id Declared = 0;
  std::set<std::string> Seen;
  Array Types = cont::ArrayHandle<Int32>();
  std::vector<CellList> Sections{ 4 };
};

} // namespace

Piece ReadLegacy(InputFile& file, Id start)
{
  file.Expect(file.GetSize());
  return LegacyReader(file, start).Read();
}

} // namespace vtkmlike::io::internal
