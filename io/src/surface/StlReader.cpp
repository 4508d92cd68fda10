#include "Formats.h"
#include "stream/Cursor.h"
#include "surface/Assembly.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace vtkmlike::io::internal
{

namespace
{

/// A binary file has 80 free bytes and a count. Then each triangle has a normal, three points and two spare
/// bytes.
constexpr Id StlHeaderBytes = 84;
constexpr Id StlTriangleBytes = 50;

Id ReadStlCount(InputFile& file)
{
  UInt32 count = 0;
  file.Read(StlHeaderBytes - 4, 4, reinterpret_cast<char*>(&count));
  SwapIf(false, 4, reinterpret_cast<char*>(&count), 4);
  return count;
}

/// Many binary files begin with "solid" too. But a zero byte comes soon after their free bytes.
bool IsBinaryStl(InputFile& file)
{
  Cursor cursor(file, { std::min(StlHeaderBytes - 4, file.GetSize()), std::min(Id{ 1024 }, file.GetSize()) });
  return FitsBinaryStl(file) ||
    (file.GetSize() >= StlHeaderBytes && cursor.Peek().find('\0') != std::string_view::npos);
}

/// Facets, whose corners share a point wherever they are in exactly the same place.
class StlMesh
{
public:
  void AddCorner(const Vec3f_64& place)
  {
    // Adding zero turns -0 into 0.
    const auto bitsOf = [](Float64 real) { return std::bit_cast<UInt64>(real + 0.0); };
    Cells.AddCorner(Places.NumberOf({ bitsOf(place[0]), bitsOf(place[1]), bitsOf(place[2]) }));
  }

  /// `tags` has a number for each facet. They become the field `name` unless they are all the same.
  template <typename T>
  Piece Finish(const std::string& path, const char* name, const std::vector<T>& tags)
  {
    const std::vector<KeyNumbers::Key>& keys = Places.GetKeys();
    const Array points = NewArray({ {}, ScalarType::Float64, 3, std::ssize(keys) });
    std::copy_n(reinterpret_cast<const char*>(keys.data()), keys.size() * sizeof(KeyNumbers::Key),
                WritableBytesOf(points));
    Piece piece{ .Source = path };
    piece.Points = NarrowIfExact(points);
    piece.Cells = Cells.Finish();
    if (std::adjacent_find(tags.begin(), tags.end(), std::not_equal_to<>()) != tags.end())
    {
      piece.AddField({ name, Association::Cells, ArrayOf(tags) });
    }
    return piece;
  }

  CellCollector Cells;

private:
  KeyNumbers Places;
};

Piece ReadBinaryStl(InputFile& file)
{
  const Id declared = ReadStlCount(file);
  Cursor in(file, { StlHeaderBytes, file.GetSize() });
  const Id room = in.GetBytesLeft() / StlTriangleBytes;
  // Programs that write as they go often leave the count at 0, or never correct it.
  const Id count = in.GetBytesLeft() % StlTriangleBytes == 0 ? room : declared;
  if (declared > room || (declared == 0 && count < room))
  {
    Fail(file.NameByte(StlHeaderBytes - 4),
         { "the binary STL declares ", declared, " triangles, but has room for ", room,
           "; it is cut short, or the count is wrong." });
  }
  if (count != declared)
  {
    file.GetReporter().Warn(file.GetPath(),
                            { "it declares ", declared, " triangles, but holds ", count, "; all are read." });
  }
  StlMesh mesh;
  std::vector<UInt16> attributes(ToSize(count));
  for (UInt16& attribute : attributes)
  {
    const char* const record = in.Peek(StlTriangleBytes).data();
    Float32 corners[3][3];
    std::memcpy(corners, record + 12, sizeof(corners));
    SwapIf(false, 4, reinterpret_cast<char*>(corners), sizeof(corners));
    for (const auto& corner : corners)
    {
      mesh.AddCorner({ corner[0], corner[1], corner[2] });
    }
    mesh.Cells.EndCell(Section::Polygons);
    attribute = static_cast<UInt16>(static_cast<UInt8>(record[48]) | static_cast<UInt8>(record[49]) << 8);
    in.Skip(StlTriangleBytes);
  }
  if (const Id left = in.GetBytesLeft(); in.SkipSpace())
  {
    file.GetReporter().Warn(file.GetPath(), { "the ", left, " bytes after the triangles are not read." });
  }
  return mesh.Finish(file.GetPath(), "attribute", attributes);
}

[[noreturn]] void FailInStl(const Cursor& in, const char* expected, std::string_view found)
{
  in.Fail({ "expected ", expected, ", but ", found.empty() ? "the file ends" : "found " + Quote(found), ".",
            found.find(',') != std::string_view::npos ? " Numbers take a decimal point." : "" });
}

/// Reads a keyword, which may also be spelled with a space after "end".
std::string ReadStlKeyword(Cursor& in)
{
  std::string word(in.Word());
  return Matches(word, "end") ? word.append(in.Word()) : word;
}

void RequireStlKeyword(Cursor& in, const char* keyword)
{
  if (const std::string word = ReadStlKeyword(in); !Matches(word, keyword))
  {
    FailInStl(in, Quote(keyword).c_str(), word);
  }
}

/// Reads what follows "facet". The normal only repeats what the order of the corners says, and is often not
/// a number.
void ReadStlFacet(Cursor& in, StlMesh& mesh)
{
  for (int words = 0; words < 4 && !Matches(in.PeekWord(), "outer"); ++words)
  {
    in.Word();
  }
  RequireStlKeyword(in, "outer");
  RequireStlKeyword(in, "loop");
  while (mesh.Cells.CountOpenCorners() < 3 || Matches(in.PeekWord(), "vertex"))
  {
    RequireStlKeyword(in, "vertex");
    Vec3f_64 place;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const std::string_view word = in.Number();
      const std::optional<Float64> number = Parse<Float64>(word);
      if (!number)
      {
        FailInStl(in, "a coordinate", word);
      }
      place[axis] = *number;
    }
    mesh.AddCorner(place);
  }
  RequireStlKeyword(in, "endloop");
  RequireStlKeyword(in, "endfacet");
  mesh.Cells.EndCell(Section::Polygons);
}

Piece ReadTextStl(InputFile& file, Id start)
{
  Cursor in(file, { start, file.GetSize() });
  StlMesh mesh;
  std::vector<Int32> solids;
  for (Int32 solid = 0; in.SkipSpace(); ++solid)
  {
    if (const std::string_view line = in.Line(); !MatchesStart(line, "solid"))
    {
      FailInStl(in, "\"solid\"", line);
    }
    for (std::string word; !MatchesStart(word = ReadStlKeyword(in), "endsolid");)
    {
      if (Matches(word, "facet"))
      {
        ReadStlFacet(in, mesh);
        solids.push_back(solid);
      }
      else if (Matches(word, "color"))
      {
        in.Line();
      }
      else
      {
        FailInStl(in, R"("facet" or "endsolid")", word);
      }
    }
    in.Line();
  }
  return mesh.Finish(file.GetPath(), "solid", solids);
}

} // namespace

bool FitsBinaryStl(InputFile& file)
{
  return file.GetSize() >= StlHeaderBytes &&
    file.GetSize() == StlHeaderBytes + StlTriangleBytes * ReadStlCount(file);
}

Piece ReadStl(InputFile& file, Id start)
{
  file.Expect(file.GetSize());
  return IsBinaryStl(file) ? ReadBinaryStl(file) : ReadTextStl(file, start);
}

} // namespace vtkmlike::io::internal
