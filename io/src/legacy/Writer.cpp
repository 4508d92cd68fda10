#include "Formats.h"
#include "legacy/Notes.h"
#include "stream/OutputFile.h"

#include <algorithm>
#include <cmath>

namespace vtkmlike::io::internal
{

namespace
{

using Attribute = std::pair<Role, const char*>;

/// The role that a field is written with, and its keyword; or null. An array has one role here, and the
/// scalars give way to any other, which says more.
const Attribute* FindAttribute(const cont::Field& field)
{
  static constexpr Attribute attributes[] = { { Role::Vectors, "VECTORS" },
                                              { Role::Normals, "NORMALS" },
                                              { Role::TextureCoordinates, "TEXTURE_COORDINATES" },
                                              { Role::Tensors, "TENSORS" },
                                              { Role::GlobalIds, "GLOBAL_IDS" },
                                              { Role::PedigreeIds, "PEDIGREE_IDS" },
                                              { Role::Scalars, "SCALARS" } };
  const Attribute* const found =
    std::find_if(std::begin(attributes), std::end(attributes),
                 [&](const Attribute& attribute) { return field.HasRole(attribute.first); });
  return found != std::end(attributes) ? found : nullptr;
}

/// The name of the FIELD for an array that is no attribute.
std::string_view NameBlock(const cont::Field& field)
{
  return field.HasRole(Role::Labels) ? NameOfLabels
                                     : (field.HasRole(Role::Colors) ? FieldOfColors : "FieldData");
}

/// ITK takes an image's first SCALARS or VECTORS for its samples, and opens none without them.
void PutSamplesFirst(std::vector<cont::Field>& fields)
{
  const auto find = [&](auto test) { return std::find_if(fields.begin(), fields.end(), test); };
  auto samples = find([](const cont::Field& field) { return field.HasRole(Role::Scalars); });
  if (samples == fields.end())
  {
    samples = find([](const cont::Field& field) { return field.HasRole(Role::Vectors); });
  }
  if (samples == fields.end())
  {
    samples = find([](const cont::Field& field)
                   { return FindAttribute(field) == nullptr && !field.HasRole(Role::Ghosts); });
    if (samples == fields.end())
    {
      return;
    }
    const bool areVectors =
      samples->GetData().GetNumberOfComponentsFlat() == 3 && !samples->HasRole(Role::Labels);
    samples->SetRole(areVectors ? Role::Vectors : Role::Scalars);
  }
  std::rotate(fields.begin(), samples, samples + 1);
}

class LegacyWriter
{
public:
  LegacyWriter(const Piece& piece, FileType type)
    : Data(piece)
    , IsText(type == FileType::ASCII)
    , Out(piece.Source)
  {
  }

  void Write()
  {
    const char* const kinds[] = { "STRUCTURED_POINTS", "RECTILINEAR_GRID", "STRUCTURED_GRID",
                                  "UNSTRUCTURED_GRID", "POLYDATA" };
    Out.Print({ "# vtk DataFile Version 5.1\n", MakeTitle(), "\n", IsText ? "ASCII" : "BINARY", "\nDATASET ",
                kinds[static_cast<int>(Data.Layout)], "\n" });
    // ITK reads an image only if DIMENSIONS comes first.
    const std::vector<cont::Field> shared = Data.GetFields(Association::WholeDataSet);
    WriteFieldBlock("FieldData", IsImage() ? std::vector<cont::Field>() : shared);
    WritePoints();
    WriteFieldBlock("FieldData", IsImage() ? shared : std::vector<cont::Field>());
    WriteCells();
    WriteFields(Association::Points, Join({ "POINT_DATA ", Data.CountPoints(), "\n" }));
    WriteFields(Association::Cells, Join({ "CELL_DATA ", Data.CountCells(), "\n" }));
    Out.Commit();
  }

private:
  bool IsImage() const { return Data.Layout == Kind::Image; }

  std::string MakeTitle() const
  {
    const Id3& first = Data.Shift;
    std::string title = "Written by vtkmlike";
    title +=
      IsImage() && first != Id3(0) ? Join({ FirstIndexNote, first[0], " ", first[1], " ", first[2] }) : "";
    title += Data.Space.empty() ? "" : Join({ SpaceNote, PercentEncode(Data.Space) });
    if (title.size() > 255)
    {
      Fail(
        Data.Source,
        { "the anatomical space ", Quote(Data.Space), " is too long for a legacy file. Write an XML file." });
    }
    return title;
  }

  static const char* TypeName(const Array& array)
  {
    // ITK does not know "signed_char", and VTK reads it as "char".
    const char* const names[] = {
      "char",         "unsigned_char", "short",         "unsigned_short", "int",
      "unsigned_int", "vtktypeint64",  "vtktypeuint64", "float",          "double"
    };
    return names[static_cast<int>(TypeOf(array))];
  }

  void WriteArray(Phrases heading, const Array& array)
  {
    Out.Print({ Join(heading), "\n" });
    if (IsText)
    {
      Out.PrintArray(array);
    }
    else
    {
      Out.WriteBinary(TypeOf(array), BytesOf(array), true);
    }
    Out.Write("\n");
  }

  void WriteCounted(const std::string& keyword, const Array& array)
  {
    WriteArray({ keyword, " ", array.GetNumberOfValues(), " ", TypeName(array) }, array);
  }

  void WritePoints()
  {
    if (const Id3& first = Data.Shift; !IsImage() && first != Id3(0))
    {
      const Id3 last = first + Data.Box.Size - Id3(1);
      Out.Print({ "EXTENT ", first[0], " ", last[0], " ", first[1], " ", last[1], " ", first[2], " ", last[2],
                  "\n" });
    }
    else if (IsGrid(Data.Layout))
    {
      Out.Print({ "DIMENSIONS ", Data.Box.Size[0], " ", Data.Box.Size[1], " ", Data.Box.Size[2], "\n" });
    }
    switch (Data.Layout)
    {
      case Kind::Image:
        return Out.Print({ "ORIGIN ", Data.Place.Origin, "\nSPACING ", Data.Place.Spacing, "\n" });
      case Kind::Rectilinear:
        WriteCounted("X_COORDINATES", Data.Axes[0]);
        WriteCounted("Y_COORDINATES", Data.Axes[1]);
        return WriteCounted("Z_COORDINATES", Data.Axes[2]);
      default:
        return WriteCounted("POINTS", Data.Points);
    }
  }

  /// Always in 64 bits, as VTK writes them. Narrow ones are widened a few at a time.
  void WriteIds(const char* keyword, const Ids& ids)
  {
    if (IsText || !ids.IsNarrow())
    {
      return WriteArray({ keyword, " vtktypeint64" }, AsArray(ids));
    }
    Out.Print({ keyword, " vtktypeint64\n" });
    constexpr Id batch = 1024;
    Id wide[batch];
    const IdPointer narrow = DataOf(ids);
    for (Id first = 0, total = ids.GetNumberOfValues(); first < total; first += batch)
    {
      const Id count = std::min(batch, total - first);
      CopyIds(narrow + first, count, wide);
      Out.WriteBinary(ScalarType::Int64, { reinterpret_cast<const char*>(wide), ToSize(count) * sizeof(Id) },
                      true);
    }
    Out.Write("\n");
  }

  void WriteList(const char* keyword, const CellList& cells)
  {
    if (cells.Count() > 0)
    {
      Out.Print({ keyword, " ", cells.Count() + 1, " ", cells.Connectivity.GetNumberOfValues(), "\n" });
      WriteIds("OFFSETS", cells.Offsets);
      WriteIds("CONNECTIVITY", cells.Connectivity);
    }
  }

  void WriteCells()
  {
    if (Data.Layout == Kind::Unstructured)
    {
      WriteList("CELLS", Data.Cells);
      WriteArray({ "CELL_TYPES ", Data.CountCells() }, Store(Data.Cells.Types, ScalarType::Int32));
    }
    else if (Data.Layout == Kind::Polygonal)
    {
      WriteList("VERTICES", TakeSection(Data.Cells, Section::Vertices));
      WriteList("LINES", TakeSection(Data.Cells, Section::Lines));
      WriteList("POLYGONS", TakeSection(Data.Cells, Section::Polygons));
    }
  }

  /// `keyword` is the first word of the name's line.
  std::string Encode(const std::string& name, std::string_view keyword = "") const
  {
    // VTK takes these for keywords where a name should be.
    std::string word =
      PercentEncode(name, MatchesStart(name, "METADATA") || MatchesStart(name, "NULL_ARRAY"));
    // ITK takes these for keywords wherever they are in a line, up to that of an image's first array.
    for (const std::string_view part :
         { "origin", "spacing", "aspect_ratio", "vector", "color_scalars", "scalars", "tensors" })
    {
      for (std::size_t at = 0; IsImage() && !HasAttribute && Lower(keyword).find(part) == std::string::npos &&
           (at = Lower(word).find(part)) != std::string::npos;)
      {
        // Its first letter might be the last digit of an encoded byte.
        word.replace(at + 1, 1, PercentEncode(word.substr(at + 1, 1), true));
      }
    }
    if (word.size() > 255)
    {
      Fail(Data.Source,
           { "the name ", Quote(name),
             " is longer than the 255 characters that VTK reads from a legacy file. Write an XML file." });
    }
    return word;
  }

  void WriteComponentNames(const cont::Field& field)
  {
    std::vector<std::string> names = field.GetComponentNames();
    if (!names.empty())
    {
      names.resize(ToSize(field.GetData().GetNumberOfComponentsFlat()));
      Out.Write("METADATA\nCOMPONENT_NAMES\n");
      for (const std::string& name : names)
      {
        Out.Print({ Encode(name), "\n" });
      }
      Out.Write("\n");
    }
  }

  void WriteFieldBlock(std::string_view name, const std::vector<cont::Field>& fields)
  {
    Out.Write(fields.empty() ? "" : Join({ "FIELD ", name, " ", static_cast<Id>(fields.size()), "\n" }));
    for (const cont::Field& field : fields)
    {
      const Array& values = field.GetData();
      WriteCounted(Join({ Encode(field.GetName()), " ", values.GetNumberOfComponentsFlat() }), values);
      WriteComponentNames(field);
    }
  }

  /// Colours are bytes, which text gives as fractions of 255.
  Array SpellColors(const Array& bytes) const
  {
    if (!IsText)
    {
      return bytes;
    }
    const Array fractions = Store(bytes, ScalarType::Float32);
    auto* const first = reinterpret_cast<Float32*>(WritableBytesOf(fractions));
    std::transform(first, first + BytesOf(bytes).size(), first, [](Float32 byte) { return byte / 255; });
    return fractions;
  }

  void WriteAttribute(const cont::Field& field, Role role, std::string_view keyword)
  {
    const Array& values = field.GetData();
    const IdComponent components = values.GetNumberOfComponentsFlat();
    const char* const type = TypeName(values);
    // ITK would give the fractions of an image in text, and not the bytes.
    const bool areColors = role == Role::Scalars && field.HasRole(Role::Colors) &&
      TypeOf(values) == ScalarType::UInt8 && !(IsImage() && IsText && components >= 3);
    keyword = areColors ? "COLOR_SCALARS" : (role == Role::Tensors && components == 6 ? "TENSORS6" : keyword);
    const std::string start = Join({ keyword, " ", Encode(field.GetName(), keyword), " " });
    HasAttribute = true;
    if (areColors)
    {
      WriteArray({ start, components }, SpellColors(values));
    }
    else if (role == Role::Scalars)
    {
      const std::string_view table = field.HasRole(Role::Labels) ? NameOfLabels : "default";
      WriteArray({ start, type, " ", components, "\nLOOKUP_TABLE ", table }, values);
    }
    else
    {
      WriteArray({ start, role == Role::TextureCoordinates ? Join({ components, " " }) : "", type }, values);
    }
    WriteComponentNames(field);
  }

  /// VTK by default reads only the first attribute of each kind, but every array of a FIELD.
  void WriteFields(Association association, const std::string& heading)
  {
    std::vector<cont::Field> fields = Data.GetFields(association);
    Out.Write(fields.empty() ? "" : heading);
    if (IsImage() && association == Association::Points)
    {
      PutSamplesFirst(fields);
    }
    for (auto field = fields.begin(); field != fields.end();)
    {
      if (const Attribute* const attribute = FindAttribute(*field))
      {
        WriteAttribute(*field++, attribute->first, attribute->second);
        continue;
      }
      const std::string_view block = NameBlock(*field);
      const auto end = std::find_if(field, fields.end(),
                                    [&](const cont::Field& next)
                                    { return FindAttribute(next) != nullptr || NameBlock(next) != block; });
      WriteFieldBlock(block, { field, end });
      field = end;
    }
  }

  const Piece& Data;
  bool IsText;
  OutputFile Out;
  bool HasAttribute = false;
};

} // namespace

void WriteLegacy(const Piece& piece, FileType type, const Reporter& reporter)
{
  for (const cont::Field& field : piece.Fields)
  {
    if (type == FileType::ASCII &&
        HasReal(field.GetData(), [](Float64 real) { return !std::isfinite(real); }))
    {
      reporter.Warn(piece.Source,
                    { "the field ", Quote(field.GetName()),
                      " holds nan or inf, which VTK before 9.7 reads only from binary or XML files." });
    }
  }
  LegacyWriter(piece, type).Write();
}

} // namespace vtkmlike::io::internal
