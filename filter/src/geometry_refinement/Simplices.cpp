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
struct CutSolid : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, CellsOut);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2);

  /// For a grid's cells, whether they are inside out.
  bool IsMirrored;

  VTKMLIKE_EXEC void operator()(Id cell,
                                CellShapeTagGeneric tag,
                                const AnyIds& ids,
                                exec::CellWriter& writer) const
  {
    const UInt8 shape = tag.Id;
    if (shape == CELL_SHAPE_TETRA)
    {
      return writer.Copy(shape, cell, ids);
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
template <IdComponent Rank>
struct CutBox : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut simplex, WholeArrayOut sources);
  static constexpr Id Pieces = Rank == 3 ? 6 : 2;

  GridCells<Rank> Cells;
  /// The corners between the diagonal's ends, in turn, from the lowest hexadecimal digit.
  int Around;

  template <typename T, typename Sources>
  VTKMLIKE_EXEC void operator()(Id index, Vec<T, Rank + 1>& simplex, const Sources& sources) const
  {
    const auto ids = Cells.GetIndices(index / Pieces);
    const int pair = Around >> 4 * (index % Pieces);
    const Id4 corners{ ids[0], ids[pair & 7], ids[pair >> 4 & 7], ids[6] };
    simplex = GenerateVec<T, Rank + 1>([&](IdComponent i) { return corners[i]; });
    if (sources.GetNumberOfValues() > 0)
    {
      sources.Set(index, index / Pieces);
    }
  }
};

template <IdComponent Rank>
MadeCells CutGrid(const cont::CellSet& cells, bool needsSources, bool isMirrored = false)
{
  const CutBox<Rank> cut{ {},
                          { cells.GetData().Points },
                          Rank == 2 ? 0x321 : (isMirrored ? 0x1237451 : 0x1547321) };
  const Id count = cut.Pieces * cells.GetNumberOfCells();
  const IdArray ids = IdArray::UpTo(cells.GetNumberOfPoints());
  const ArrayHandle<Id> sources;
  sources.Allocate(needsSources ? count : 0);
  WithGroups<Rank + 1>(
    ids, [&](const auto& simplices) { Invoke(cut, ArrayHandleIndex(count), simplices, sources); });
  return { cont::internal::SingleTypeData(0, SimplexShape(Rank), Rank + 1, ids), sources };
}

bool AreAll(UInt8 shape, const cont::UnknownCellSet& cells)
{
  return cells.IsType<cont::CellSetSingleType<>>() && cells.GetData().Shape == shape;
}

/// Refuses a grid that does not have `rank` dimensions. `advice` is added if the grid has 2 or 3.
void RequireRank(const DataSet& input, IdComponent rank, const std::string& filter, const char* advice)
{
  const CellData& cells = input.GetCellSet().GetData();
  if (cells.Rank > 0 && cells.Rank != rank && !cells.IsSelected && cells.CellCount > 0)
  {
    throw cont::ErrorFilterExecution(filter + " needs a grid of " + std::to_string(rank) +
                                     " dimensions, but this has " + std::to_string(cells.Rank) + "." +
                                     (cells.Rank > 1 ? advice : ""));
  }
}

} // namespace

DataSet Triangulate::DoExecute(const DataSet& input)
{
  RequireRank(input, 2, "Cutting into triangles", " Cut it into tetrahedra, or take its surface first.");
  const DataSet shown = WithoutHidden(input);
  const cont::UnknownCellSet& mesh = shown.GetCellSet();
  const UnknownArrayHandle coordinates = GetCoordinates(shown);
  if (AreAll(CELL_SHAPE_TRIANGLE, mesh))
  {
    return CreateResult(shown, mesh, MapFields{});
  }
  const MadeCells cells = mesh.IsType<cont::CellSetStructured<2>>() && !MayBeConcave(mesh, coordinates)
    ? CutGrid<2>(mesh, NeedsSources(*this, shown))
    : CutFlatCells(mesh, coordinates);
  return CreateResult(shown, cells.Over(shown.GetNumberOfPoints()), MapFields{ cells.Sources });
}

DataSet Tetrahedralize::DoExecute(const DataSet& input)
{
  RequireRank(input, 3, "Cutting into tetrahedra", " Cut it into triangles instead.");
  const DataSet shown = WithoutHidden(input);
  const cont::UnknownCellSet& mesh = shown.GetCellSet();
  if (AreAll(CELL_SHAPE_TETRA, mesh))
  {
    return CreateResult(shown, mesh, MapFields{});
  }
  const cont::CellSet& any = mesh;
  const bool isMirrored =
    shown.GetNumberOfCoordinateSystems() > 0 && IsMirroredVolume(mesh, GetCoordinates(shown));
  const MadeCells cells = mesh.IsType<cont::CellSetStructured<3>>()
    ? CutGrid<3>(mesh, NeedsSources(*this, shown), isMirrored)
    : MakeCells(mesh.GetNumberOfPoints(), CELL_SHAPE_TETRA, CutSolid{ {}, isMirrored }, any);
  return CreateResult(shown, cells.Over(shown.GetNumberOfPoints()), MapFields{ cells.Sources });
}

} // namespace vtkmlike::filter::geometry_refinement
