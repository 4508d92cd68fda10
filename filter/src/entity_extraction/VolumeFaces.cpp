#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "../GridAxes.h"
#include "Faces.h"
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/worklet/WorkletCellNeighborhood.h>

namespace vtkmlike::filter::internal
{

namespace
{

/// Writes two opposite sides of a volume. The steps go across, up, and from the first side to the second.
struct WriteSides : WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, WholeArrayOut quads, WholeArrayOut sources);
  using ExecutionSignature = void(WorkIndex, Boundary, _2, _3);
  static constexpr bool IsLarge = true;
  Id First;
  Id3 PointSteps;
  Id3 CellSteps;
  bool IsMirrored;

  VTKMLIKE_EXEC void operator()(Id index,
                                const exec::BoundaryState& face,
                                const auto& quads,
                                const auto& sources) const
  {
    const Id first = Dot(face.IJK, PointSteps);
    const Id2 steps = (face.IJK[2] != 0) != IsMirrored ? Id2(PointSteps[0], PointSteps[1])
                                                       : Id2(PointSteps[1], PointSteps[0]);
    quads.Set(First + index, Id4(first, first + steps[0], first + steps[0] + steps[1], first + steps[1]));
    if (sources.GetNumberOfValues() > 0)
    {
      sources.Set(First + index, Dot(face.IJK, CellSteps));
    }
  }
};

MadeCells FindSides(const cont::CellSet& cells, const UnknownArrayHandle& coordinates, bool needsSources)
{
  const Id3 n = cells.GetData().Points - 1;
  const IdArray ids = IdArray::UpTo(cells.GetNumberOfPoints());
  const ArrayHandle<Id> sources;
  ids.Allocate(4 * VolumeSides{ n }.Count());
  sources.Allocate(needsSources ? VolumeSides{ n }.Count() : 0);
  WriteSides write{ {}, 0, 0, 0, IsMirroredVolume(cells, coordinates) };
  for (VolumeSides::Face side{ 0, 0, false }; side.Axis < 3; ++side.Axis)
  {
    const Id3 counts = side.Turn(n);
    cont::CellSetStructured<3> faces;
    faces.SetPointDimensions({ counts[0], counts[1], 2 });
    write.PointSteps = side.Turn(DenseStrides(n + 1)) * Id3(1, 1, counts[2]);
    write.CellSteps = side.Turn(DenseStrides(n)) * Id3(1, 1, counts[2] - 1);
    WithGroups<4>(ids, [&](const auto& quads) { Invoke(write, faces, quads, sources); });
    write.First += faces.GetNumberOfPoints();
  }
  return { cont::internal::SingleTypeData(0, CELL_SHAPE_QUAD, 4, ids), sources };
}

/// A bit for each face of a volume's shown cell that has no shown cell beyond it.
struct MarkExposed : WorkletCellNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(Boundary, _2);

  VTKMLIKE_EXEC int operator()(const exec::BoundaryState& cell, const auto& classes) const
  {
    const auto isOpen = [&](IdComponent i, IdComponent j, IdComponent k)
    {
      return int{ !cell.IsNeighborInBoundary({ i, j, k }) ||
                  classes.Get(i, j, k) == CellClassification::Hidden };
    };
    const int marks = isOpen(0, -1, 0) | isOpen(1, 0, 0) << 1 | isOpen(0, 1, 0) << 2 | isOpen(-1, 0, 0) << 3 |
      isOpen(0, 0, -1) << 4 | isOpen(0, 0, 1) << 5;
    return isOpen(0, 0, 0) != 0 ? 0 : marks;
  }
};

MadeCells FindExposed(const cont::CellSet& cells,
                      const UnknownArrayHandle& coordinates,
                      const ArrayHandle<UInt8>& classes)
{
  const ArrayHandle<UInt8> marks = Compute<UInt8>(MarkExposed{}, AsVolume(cells), classes);
  const ArrayHandle<Id> exposed = FindFlagged(marks);
  return MakeCells(cells.GetNumberOfPoints(), CELL_SHAPE_QUAD, WriteMarked{}, exposed,
                   make_ArrayHandlePermutation(exposed, marks), cells, coordinates);
}

struct QuadHasArea : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature =
    void(CellSetIn quads, FieldInCell source, WholeCellSetIn<> solids, AsPoint<WholeArrayIn>, FieldOut);
  using ExecutionSignature = _5(PointIndices, _2, _3, _4);
  Float64 Noise;

  VTKMLIKE_EXEC bool operator()(const AnyIds& ids,
                                Id source,
                                const AnyCells& solids,
                                const AnyPoints& points) const
  {
    return HasArea(solids, points, source, { ids[0], ids[1], ids[2], ids[3] }, Noise);
  }
};

} // namespace

MadeCells FindVolumeFaces(const DataSet& input, const UnknownArrayHandle& coordinates, bool needsSources)
{
  const cont::CellSet& cells = input.GetCellSet();
  const AnyPoints::Kind layout = DescribePoints(coordinates).Layout;
  const bool mayPinch = layout == AnyPoints::Kind::Explicit || layout == AnyPoints::Kind::Rectilinear;
  const ArrayHandle<UInt8> classes = FindHidden(input);
  MadeCells faces = classes.GetNumberOfValues() > 0 ? FindExposed(cells, coordinates, classes)
                                                    : FindSides(cells, coordinates, needsSources || mayPinch);
  if (mayPinch)
  {
    KeepFlagged(faces,
                Compute<UInt8>(QuadHasArea{ {}, NoiseOf(coordinates) }, faces.Over(0), faces.Sources, cells,
                               coordinates));
  }
  return faces;
}

} // namespace vtkmlike::filter::internal
