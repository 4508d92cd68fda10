#include "surface/Faces.h"

#include <vtkmlike/exec/internal/Polygon.h>

namespace vtkmlike::io::internal
{

Id CountFaces(const Piece& piece, Id most)
{
  const UInt8* const types = DataOf(piece.Cells.Types);
  const IdPointer offsets = DataOf(piece.Cells.Offsets);
  Id faces = 0;
  for (Id cell = 0, cells = piece.CountCells(); cell < cells; ++cell)
  {
    const Id size = offsets[cell + 1] - offsets[cell];
    if (SectionOf(types[cell]) == Section::Lines)
    {
      Fail(piece.Source,
           { "this format holds only surfaces, but the data have lines. Write a .vtp or .vtk file." });
    }
    faces += size < 3 ? 0 : (size > most ? size - 2 : 1);
  }
  return faces;
}

void ForEachFace(const Piece& piece, Id most, cont::internal::FunctionRef<Id, IdPointer, Id> use)
{
  const exec::internal::AnyPoints points = PointsOf(piece);
  const IdPointer offsets = DataOf(piece.Cells.Offsets);
  const IdPointer ids = DataOf(piece.Cells.Connectivity);
  std::vector<exec::internal::PolygonScratch> scratch;
  for (Id cell = 0, cells = piece.CountCells(); cell < cells; ++cell)
  {
    const Id size = offsets[cell + 1] - offsets[cell];
    if (size > most)
    {
      const exec::internal::AnyIds corners{ {}, ids + offsets[cell], static_cast<IdComponent>(size) };
      const exec::internal::Polygon polygon(points, corners);
      scratch.resize(polygon.NeedsScratch() ? ToSize(size) : 0);
      polygon.Cut(scratch.empty() ? nullptr : scratch.data(),
                  [&](Id a, Id b, Id c)
                  {
                    const Id triangle[] = { a, b, c };
                    use(cell, triangle, 3);
                  });
    }
    else if (size >= 3)
    {
      use(cell, ids + offsets[cell], size);
    }
  }
}

void WarnOfLoss(const Piece& piece, const std::vector<cont::Field>& fields, const Reporter& reporter)
{
  std::string names;
  for (const cont::Field& field : fields)
  {
    names += (names.empty() ? "" : ", ") + Quote(field.GetName());
  }
  if (!names.empty())
  {
    reporter.Warn(piece.Source, { "this format cannot hold these fields, which are left out: ", names, "." });
  }
}

} // namespace vtkmlike::io::internal
