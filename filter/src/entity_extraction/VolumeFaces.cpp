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

/// Writes the quadrilaterals of a volume's six sides. Those across x come first, the low side before the
/// high.
struct WriteSide : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldOut quad, WholeArrayOut sources);
  VolumeSides Sides;
  bool IsMirrored;

  template <typename T, typename Sources>
  VTKMLIKE_EXEC void operator()(Id index, Vec<T, 4>& quad, const Sources& sources) const
  {
    const VolumeSides::Face face = Sides.Locate(index);
    const Id3 steps = face.Turn(DenseStrides(Sides.Cells + 1));
    const Id first = Dot(face.Cell, DenseStrides(Sides.Cells + 1)) + (face.IsHigh ? steps[2] : 0);
    const bool isForward = face.IsHigh != IsMirrored;
    quad = Id4(first, first + (isForward ? steps[0] : steps[1]), first + steps[0] + steps[1],
               first + (isForward ? steps[1] : steps[0]));
    if (sources.GetNumberOfValues() > 0)
    {
      sources.Set(index, Dot(face.Cell, DenseStrides(Sides.Cells)));
    }
  }
};

MadeCells FindSides(const cont::CellSet& cells, const UnknownArrayHandle& coordinates, bool needsSources)
{
  const WriteSide write{ {}, { cells.GetData().Points - 1 }, IsMirroredVolume(cells, coordinates) };
  const IdArray ids = IdArray::UpTo(cells.GetNumberOfPoints());
  const ArrayHandle<Id> sources;
  sources.Allocate(needsSources ? write.Sides.Count() : 0);
  WithGroups<4>(
    ids, [&](const auto& quads) { Invoke(write, ArrayHandleIndex(write.Sides.Count()), quads, sources); });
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
