#include "Formats.h"
#include "stream/OutputFile.h"
#include "surface/Faces.h"

#include <vtkmlike/VectorAnalysis.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace vtkmlike::io::internal
{

namespace
{

/// Throws ErrorIO if rounding to floats would move a point by more than a thousandth of the mean edge.
void RequireFloatsToHold(const Piece& piece)
{
  const exec::internal::AnyPoints points = PointsOf(piece);
  const IdPointer offsets = DataOf(piece.Cells.Offsets);
  const IdPointer ids = DataOf(piece.Cells.Connectivity);
  constexpr Float64 largest = std::numeric_limits<Float32>::max();
  Float64 error = 0;
  Float64 lengths = 0;
  Float64 edges = 0;
  for (Id cell = 0, cells = piece.CountCells(); cell < cells; ++cell)
  {
    for (Id at = offsets[cell]; at < offsets[cell + 1]; ++at)
    {
      const Vec3f_64 point = points.Get(ids[at]);
      const Vec3f_64 edge = points.Get(ids[at + 1 < offsets[cell + 1] ? at + 1 : offsets[cell]]) - point;
      Float64 length = 0;
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        if (const Float64 value = point[axis]; std::isfinite(value))
        {
          error = std::max(error,
                           std::abs(std::abs(value) > largest ? value : static_cast<Float32>(value) - value));
        }
        length = std::isfinite(edge[axis]) ? std::max(length, std::abs(edge[axis])) : length;
      }
      lengths += length;
      edges += length > 0 ? 1 : 0;
    }
  }
  if (edges > 0 && error > lengths / edges / 1000)
  {
    Fail(piece.Source,
         { "binary STL has only floats, which would move points by up to ", error, " where edges are about ",
           lengths / edges, " long. Write a .ply or .vtp file, or STL as text." });
  }
}

} // namespace

void WriteStl(const Piece& piece, FileType type, const Reporter& reporter)
{
  const Id faces = CountFaces(piece, 3);
  if (faces > std::numeric_limits<UInt32>::max())
  {
    Fail(piece.Source, { "STL holds fewer than 2^32 triangles, but there are ", faces, "." });
  }
  if (piece.CountCells() > 0 && SectionOf(DataOf(piece.Cells.Types)[0]) == Section::Vertices)
  {
    Fail(piece.Source,
         { "this format holds only surfaces, but the data have vertices. Write a .vtp or .ply file." });
  }
  const bool isText = type == FileType::ASCII;
  if (!isText && TypeOf(piece.Points) != ScalarType::Float32)
  {
    RequireFloatsToHold(piece);
  }
  // Each triangle has a normal of its own, which stands for that field.
  std::vector<cont::Field> lost = piece.Fields;
  std::erase_if(lost, [](const cont::Field& field) { return field.HasRole(Role::Normals); });
  WarnOfLoss(piece, lost, reporter);

  OutputFile out(piece.Source);
  // A binary file must not begin with "solid", as text does.
  out.Write(isText ? "solid vtkmlike\n" : std::string("Written by vtkmlike").append(61, ' '));
  const auto count = static_cast<UInt32>(faces);
  out.WriteBinary(ScalarType::UInt32, { reinterpret_cast<const char*>(&count), isText ? 0 : sizeof(count) },
                  false);

  const exec::internal::AnyPoints points = PointsOf(piece);
  ForEachFace(
    piece, 3,
    [&](Id, IdPointer ids, Id)
    {
      const Vec3f_64 a = points.Get(ids[0]);
      const Vec3f_64 b = points.Get(ids[1]);
      const Vec3f_64 c = points.Get(ids[2]);
      const Vec3f_64 area = Cross(b - a, c - a);
      const Vec3f_64 normal = Magnitude(area) > 0 ? area / Magnitude(area) : Vec3f_64(0);
      if (isText)
      {
        return out.Print({ "facet normal ", normal, "\n outer loop\n  vertex ", a, "\n  vertex ", b,
                           "\n  vertex ", c, "\n endloop\nendfacet\n" });
      }
      const Vec3f_32 record[] = { Vec3f_32(normal), Vec3f_32(a), Vec3f_32(b), Vec3f_32(c) };
      out.WriteBinary(ScalarType::Float32, { reinterpret_cast<const char*>(record), sizeof(record) }, false);
      out.Write(std::string(2, '\0'));
    });
  out.Write(isText ? "endsolid vtkmlike\n" : "");
  out.Commit();
}

} // namespace vtkmlike::io::internal
