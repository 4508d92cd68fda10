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

/// The arrays that make up the properties of vertices or of faces.
class PlyElement
{
public:
  PlyElement(OutputFile& out, bool isText)
    : Out(out)
    , IsText(isText)
  {
  }

  /// Declares a property for each component. `prefix` and x, y and z name those of a point or a normal.
  void Declare(const std::string& name, const Array& array, const char* prefix = nullptr)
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
      std::string word = prefix != nullptr ? prefix + std::string{ "xyz"[i] }
                                           : PercentEncode(name) + (components > 1 ? Join({ "_", i }) : "");
      while (!Names.insert(word).second)
      {
        word += '_';
      }
      Out.Print({ "property ", types[static_cast<int>(TypeOf(array))], " ", word, "\n" });
    }
  }

  void Declare(const std::vector<cont::Field>& fields)
  {
    for (const cont::Field& field : fields)
    {
      Declare(field.GetName(), field.GetData(), IsNormals(field) ? "n" : nullptr);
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

private:
  struct Column
  {
    Array Owner;
    ScalarType Type;
    const char* Data;
    Id Width;
  };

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
  WarnOfLoss(piece, piece.GetFields(Association::WholeDataSet), reporter);
  if (piece.CountCells() > 0 && SectionOf(DataOf(piece.Cells.Types)[0]) == Section::Vertices)
  {
    reporter.Warn(piece.Source, { "vertex cells and their values are left out; their points are kept." });
  }

  const bool isText = type == FileType::ASCII;
  OutputFile out(piece.Source);
  PlyElement vertices(out, isText);
  PlyElement faces(out, isText);
  out.Print({ "ply\nformat ", isText ? "ascii" : "binary_little_endian",
              " 1.0\ncomment Written by vtkmlike\nelement vertex ", piece.CountPoints(), "\n" });
  vertices.Declare("", piece.Points, "");
  vertices.Declare(piece.GetFields(Association::Points));
  out.Print({ "element face ", faceCount, "\nproperty list uchar int vertex_indices\n" });
  faces.Declare(piece.GetFields(Association::Cells));
  out.Write("end_header\n");

  for (Id point = 0, points = piece.CountPoints(); point < points; ++point)
  {
    vertices.PutValues(point);
  }
  ForEachFace(piece, most,
              [&](Id cell, const Id* ids, Id count)
              {
                const auto size = static_cast<UInt8>(count);
                Int32 narrow[most];
                std::transform(ids, ids + count, narrow, [](Id id) { return static_cast<Int32>(id); });
                faces.Put(ScalarType::UInt8, &size, 1);
                faces.Put(ScalarType::Int32, narrow, count * 4);
                faces.PutValues(cell);
              });
  out.Commit();
}

} // namespace vtkmlike::io::internal
