#include "Formats.h"
#include "stream/OutputFile.h"
#include "surface/Faces.h"

#include <algorithm>
#include <limits>
#include <set>

namespace vtkmlike::io::internal
{

namespace
{

/// Whether an array of T has a number that no double equals.
template <typename T>
bool PassesDoubles(const Array& array)
{
  const std::string_view bytes = BytesOf(array);
  const auto* const first = reinterpret_cast<const T*>(bytes.data());
  return std::any_of(first, first + bytes.size() / sizeof(T),
                     [](T number)
                     {
                       const auto real = static_cast<Float64>(number);
                       return real >= static_cast<Float64>(std::numeric_limits<T>::max()) ||
                         static_cast<T>(real) != number;
                     });
}

/// The names by which readers know the components of a field with its role; or none.
std::vector<std::string> NameByRole(const cont::Field& field)
{
  const IdComponent components = field.GetData().GetNumberOfComponentsFlat();
  std::vector<std::string> names;
  if (field.HasRole(Role::Normals))
  {
    names = { "nx", "ny", "nz" };
  }
  else if (field.HasRole(Role::Colors) && TypeOf(field.GetData()) == ScalarType::UInt8 &&
           (components == 3 || components == 4))
  {
    names = { "red", "green", "blue", "alpha" };
  }
  else if (field.HasRole(Role::TextureCoordinates) && components == 2)
  {
    names = { "s", "t" };
  }
  return names;
}

std::vector<std::string> NameByField(const cont::Field& field)
{
  const IdComponent components = field.GetData().GetNumberOfComponentsFlat();
  std::vector<std::string> names = field.GetComponentNames();
  names.resize(ToSize(components));
  for (IdComponent i = 0; i < components; ++i)
  {
    std::string& name = names[ToSize(i)];
    name = PercentEncode(components > 1 ? Join({ field.GetName(), "_", name.empty() ? Join({ i }) : name })
                                        : field.GetName());
  }
  return names;
}

/// The arrays that make up the properties of vertices or of faces.
class PlyElement
{
public:
  PlyElement(const char* name, OutputFile& out, bool isText)
    : Name(name)
    , Out(out)
    , IsText(isText)
  {
  }

  /// Declares a property for each component, and returns the first one's name.
  std::string Declare(const Array& array, std::vector<std::string> names)
  {
    // The format has no integers of 64 bits.
    const char* const types[] = { "char", "uchar",  "short",  "ushort", "int",
                                  "uint", "double", "double", "float",  "double" };
    const bool isWide = SizeOf(TypeOf(array)) == 8;
    const Array values = isWide ? Store(array, ScalarType::Float64) : array;
    const IdComponent components = values.GetNumberOfComponentsFlat();
    Columns.push_back({ values, TypeOf(values), BytesOf(values).data(), ValueBytesOf(values) });
    for (IdComponent i = 0; i < components; ++i)
    {
      std::string& word = names[ToSize(i)];
      while (!Names.insert(word).second)
      {
        word += '_';
      }
      Properties += Join({ "property ", types[static_cast<int>(TypeOf(array))], " ", word, "\n" });
    }
    return names[0];
  }

  void Declare(std::vector<cont::Field> fields)
  {
    // The names that readers know go to the fields that have those roles.
    std::stable_partition(fields.begin(), fields.end(),
                          [](const cont::Field& field) { return !NameByRole(field).empty(); });
    for (const cont::Field& field : fields)
    {
      const std::vector<std::string> known = NameByRole(field);
      const std::string first = Declare(field.GetData(), known.empty() ? NameByField(field) : known);
      Notes += Join({ "comment field ", Name, " ", first, " ", field.GetData().GetNumberOfComponentsFlat(),
                      " ", PercentEncode(field.GetName()), "\n" });
    }
  }

  void Put(ScalarType type, const void* numbers, Id bytes)
  {
    const char* const first = static_cast<const char*>(numbers);
    if (!IsText)
    {
      return Out.WriteBinary(type, { first, ToSize(bytes) }, false);
    }
    for (Id at = 0; at < bytes; at += SizeOf(type))
    {
      Out.Write(std::exchange(IsInRow, true) ? " " : "");
      Out.PrintNumber(type, first + at);
    }
  }

  /// Ends a row with the values of one item.
  void PutValues(Id item)
  {
    for (const Column& column : Columns)
    {
      Put(column.Type, column.Data + item * column.Width, column.Width);
    }
    Out.Write(std::exchange(IsInRow, false) ? "\n" : "");
  }

  /// Lines for the header: the declarations, and the comments that say which of them make up each field.
  std::string Properties;
  std::string Notes;

private:
  struct Column
  {
    Array Owner;
    ScalarType Type;
    const char* Data;
    Id Width;
  };

  const char* Name;
  OutputFile& Out;
  bool IsText;
  bool IsInRow = false;
  std::vector<Column> Columns;
  std::set<std::string> Names{ "vertex_indices" };
};

} // namespace

void WritePly(const Piece& piece, FileType type, const Reporter& reporter)
{
  // Readers expect a face's size in one byte.
  constexpr Id most = 255;
  const Id faceCount = CountFaces(piece, most);
  if (piece.CountPoints() > std::numeric_limits<Int32>::max())
  {
    Fail(piece.Source, { "PLY holds fewer than 2^31 points, but there are ", piece.CountPoints(), "." });
  }
  for (const cont::Field& field : piece.Fields)
  {
    const Array& values = field.GetData();
    if (!field.IsWholeDataSetField() &&
        (TypeOf(values) == ScalarType::Int64
           ? PassesDoubles<Int64>(values)
           : TypeOf(values) == ScalarType::UInt64 && PassesDoubles<UInt64>(values)))
    {
      Fail(piece.Source,
           { "PLY has no integers of 64 bits, and doubles would change those of the field ",
             Quote(field.GetName()), ". Write a .vtp or .vtk file." });
    }
  }
  WarnOfLoss(piece, piece.GetFields(Association::WholeDataSet), reporter);
  if (piece.CountCells() > 0 && SectionOf(DataOf(piece.Cells.Types)[0]) == Section::Vertices)
  {
    reporter.Warn(piece.Source, { "vertex cells and their values are left out; their points are kept." });
  }

  const bool isText = type == FileType::ASCII;
  OutputFile out(piece.Source);
  PlyElement vertices("vertex", out, isText);
  PlyElement faces("face", out, isText);
  vertices.Declare(piece.Points, { "x", "y", "z" });
  vertices.Declare(piece.GetFields(Association::Points));
  faces.Declare(piece.GetFields(Association::Cells));
  out.Print({ "ply\nformat ", isText ? "ascii" : "binary_little_endian",
              " 1.0\ncomment Written by vtkmlike\n", vertices.Notes, faces.Notes, "element vertex ",
              piece.CountPoints(), "\n", vertices.Properties });
  out.Print({ "element face ", faceCount, "\nproperty list uchar int vertex_indices\n", faces.Properties,
              "end_header\n" });

  for (Id point = 0, points = piece.CountPoints(); point < points; ++point)
  {
    vertices.PutValues(point);
  }
  ForEachFace(piece, most,
              [&](Id cell, IdPointer ids, Id count)
              {
                const auto size = static_cast<UInt8>(count);
                Int32 narrow[most];
                CopyIds(ids, count, narrow);
                faces.Put(ScalarType::UInt8, &size, 1);
                faces.Put(ScalarType::Int32, narrow, count * 4);
                faces.PutValues(cell);
              });
  out.Commit();
}

} // namespace vtkmlike::io::internal
