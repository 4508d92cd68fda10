#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "../GridAxes.h"
#include "../Polygons.h"
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>

namespace vtkmlike::filter::geometry_refinement
{

using namespace filter::internal;

namespace
{

/// Joins the point with the lowest id to each face that lacks it. A face's diagonal starts at its own lowest
/// id, so both of its cells choose the same one.
struct CutSolid
{
  AnyCells Cells;
  /// For a grid's cells, whether they are inside out; otherwise null.
  bool IsMirrored;

  VTKMLIKE_EXEC void operator()(Id cell, CellWriter& writer) const
  {
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    const AnyIds ids = Cells.GetIndices(cell);
    if (shape == CELL_SHAPE_TETRA)
    {
      return writer.Keep(Cells, cell);
    }
    Id apex = CountFaces(shape) > 0 ? ids[0] : 0;
    for (IdComponent i = 1; i < ids.Count; ++i)
    {
      apex = Min(apex, ids[i]);
    }
    for (IdComponent face = 0; face < CountFaces(shape); ++face)
    {
      const bool isQuad = CountFacePoints(shape, face) == 4;
      const auto at = [&](IdComponent i) { return ids[FacePoint(shape, face, i)]; };
      Id4 ring{ at(0), at(1), at(2), at(isQuad ? 3 : 2) };
      const Id lowest = Min(Min(ring[0], ring[1]), Min(ring[2], ring[3]));
      if (lowest == apex)
      {
        continue;
      }
      ring =
        isQuad && ring[0] != lowest && ring[2] != lowest ? Id4(ring[1], ring[2], ring[3], ring[0]) : ring;
      ring = IsMirrored ? Id4(ring[0], ring[3], ring[2], ring[1]) : ring;
      writer.Make(CELL_SHAPE_TETRA, cell, ring[0], ring[2], ring[1], apex);
      if (isQuad)
      {
        writer.Make(CELL_SHAPE_TETRA, cell, ring[0], ring[3], ring[2], apex);
      }
    }
  }
};

/// A grid's cells are all split alike, round the diagonal from their first point, as the rules above would.
template <IdComponent Rank, bool IsMirrored>
struct CutBox
{
  static constexpr Id Pieces = Rank == 3 ? 6 : 2;

  GridCells<Rank> Cells;
  Vec<Id, Rank + 1>* Simplices;
  Id* Sources;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    const auto ids = Cells.GetIndices(index / Pieces);
    const auto piece = static_cast<IdComponent>(index % Pieces);
    // The corners between the diagonal's ends, in turn, from the lowest digit.
    constexpr int around = Rank == 2 ? 0x321 : (IsMirrored ? 0x1237451 : 0x1547321);
    const Id4 corners{ ids[0], ids[around >> 4 * piece & 7], ids[around >> 4 * (piece + 1) & 7], ids[6] };
    Simplices[index] =
      vtkmlike::internal::GenerateVec<Id, Rank + 1>([&](IdComponent i) { return corners[i]; });
    Sources[index] = index / Pieces;
  }
};

template <IdComponent Rank, bool IsMirrored = false>
NewCells CutGrid(Launch& launch, const cont::CellSet& cells)
{
  const Id count = CutBox<Rank, IsMirrored>::Pieces * cells.GetNumberOfCells();
  const ArrayHandle<Id> ids;
  const ArrayHandle<Id> sources;
  ForEach(
    launch, count,
    CutBox<Rank, IsMirrored>{ { cells.GetData().Points },
                              reinterpret_cast<Vec<Id, Rank + 1>*>(Write(launch, ids, (Rank + 1) * count)),
                              Write(launch, sources, count) });
  return { SingleTypeData(0, Rank == 3 ? CELL_SHAPE_TETRA : CELL_SHAPE_TRIANGLE, Rank + 1, ids), sources };
}

} // namespace

DataSet Triangulate::DoExecute(const DataSet& input)
{
  const DataSet shown = WithoutHidden(input);
  const cont::UnknownCellSet& mesh = shown.GetCellSet();
  const UnknownArrayHandle coordinates = GetCoordinates(shown);
  FilterLaunch launch("Triangulate");
  const NewCells cells = mesh.IsType<cont::CellSetStructured<2>>() && !MayBeConcave(mesh, coordinates)
    ? CutGrid<2>(launch, mesh)
    : CutFlatCells(launch, mesh, coordinates);
  return CreateResult(shown, cells.Over(shown.GetNumberOfPoints()), MapFields{ launch, cells.Sources });
}

DataSet Tetrahedralize::DoExecute(const DataSet& input)
{
  const DataSet shown = WithoutHidden(input);
  const cont::UnknownCellSet& mesh = shown.GetCellSet();
  FilterLaunch launch("Tetrahedralize");
  const bool isMirrored = mesh.GetNumberOfCells() > 0 && shown.GetNumberOfCoordinateSystems() > 0 &&
    IsMirroredVolume(launch, mesh, GetCoordinates(shown));
  const NewCells cells = mesh.IsType<cont::CellSetStructured<3>>()
    ? (isMirrored ? CutGrid<3, true>(launch, mesh) : CutGrid<3>(launch, mesh))
    : BuildCells(launch, mesh.GetNumberOfCells(), CutSolid{ ReadCells(launch, mesh), isMirrored },
                 CELL_SHAPE_TETRA);
  return CreateResult(shown, cells.Over(shown.GetNumberOfPoints()), MapFields{ launch, cells.Sources });
}

} // namespace vtkmlike::filter::geometry_refinement
