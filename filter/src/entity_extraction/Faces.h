// What finding the external faces of a structured volume shares with finding those of other meshes.
#pragma once

#include "../Cells.h"
#include "../Corners.h"

namespace vtkmlike::filter::internal
{

/// Whether a hexahedron's face has an area. One whose width is no more than `noise` times the cell's
/// thickness has none: its corners are the same points but for rounding.
VTKMLIKE_INLINE bool HasArea(
  const AnyCells& cells, const AnyPoints& points, Id cell, const Id4& face, Float64 noise)
{
  const Vec3f_64 first = points.Get(face[2]) - points.Get(face[0]);
  const Vec3f_64 second = points.Get(face[3]) - points.Get(face[1]);
  const Float64 length = RoughLength(first) + RoughLength(second);
  const AnyIds ids = cells.GetIndices(cell);
  const Float64 thickness = RoughThickness(CELL_SHAPE_HEXAHEDRON, CellPoints(points, ids));
  return length != 0 && !(RoughLength(Cross(first, second)) <= noise * thickness * length);
}

inline Float64 NoiseOf(const UnknownArrayHandle& coordinates)
{
  return IsDouble(coordinates) ? 1e-10 : 1e-4;
}

/// Writes the marked faces of the listed solids, wound outwards, and the other listed cells as they are.
/// `marks` has a bit for each outer face.
struct WriteMarked : OneForm<WorkletMapField>
{
  using ControlSignature =
    void(FieldIn cell, FieldIn marks, WholeCellSetIn<>, AsPoint<WholeArrayIn>, CellsOut);

  VTKMLIKE_EXEC void operator()(
    Id cell, UInt32 marks, const AnyCells& cells, const AnyPoints& points, exec::CellWriter& writer) const
  {
    const UInt8 shape = cells.GetCellShape(cell).Id;
    const AnyIds ids = cells.GetIndices(cell);
    if (CountFaces(shape) == 0)
    {
      return writer.Copy(shape, cell, ids);
    }
    const bool isMirrored = marks != 0 && !writer.IsCounting() && SignedVolume(shape, points, ids) < 0;
    for (UInt32 faces = marks; faces != 0; faces &= faces - 1)
    {
      const IdComponent face = FindFirstSetBit(faces) - 1;
      const IdComponent size = CountFacePoints(shape, face);
      const auto corner = [&](IdComponent i)
      { return ids[FacePoint(shape, face, isMirrored ? size - 1 - i : i)]; };
      // A quadrilateral with a collapsed edge becomes a triangle.
      const auto isNew = [&](IdComponent i) { return corner(i) != corner(i > 0 ? i - 1 : size - 1); };
      const bool isQuad = size == 4 && isNew(0) && isNew(1) && isNew(2) && isNew(3);
      writer.Begin(isQuad ? CELL_SHAPE_QUAD : CELL_SHAPE_TRIANGLE, cell);
      for (IdComponent i = 0; i < size; ++i)
      {
        if (size == 3 || isNew(i))
        {
          writer.Add(corner(i));
        }
      }
    }
  }
};

/// The external faces of a structured volume. Their sources may be left out unless `needsSources`.
MadeCells FindVolumeFaces(const DataSet& input, const UnknownArrayHandle& coordinates, bool needsSources);

} // namespace vtkmlike::filter::internal
