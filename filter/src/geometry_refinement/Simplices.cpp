#include "../BuildCells.h"
#include "../FieldMaps.h"
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>

namespace vtkmlike::filter::geometry_refinement
{

using namespace filter::internal;

namespace
{

struct CutPolygon
{
  AnyCells Cells;
  AnyPoints Points;

  VTKMLIKE_EXEC void operator()(Id cell, CellWriter& writer) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    if (DimensionOf(Cells.GetCellShape(cell).Id) != 2)
    {
      return;
    }
    if (ids.Count > 3 && ids.Count <= 64 && Cells.Rank == 0 && !writer.IsCounting())
    {
      return ClipEars(cell, ids, writer);
    }
    for (IdComponent i = 2; i < ids.Count; ++i)
    {
      writer.Make(CELL_SHAPE_TRIANGLE, cell, ids[0], ids[i - 1], ids[i]);
    }
  }

  /// Cuts off corners that are convex and hold no other point. If there is none, it takes any.
  VTKMLIKE_EXEC __attribute__((noinline)) void ClipEars(Id cell, const AnyIds& ids, CellWriter& writer) const
  {
    const CellPoints points(Points, ids);
    const Vec3f_64 normal = DoubleArea(points);
    const auto turn = [&](IdComponent a, IdComponent b, IdComponent c)
    { return Dot(Cross(points[b] - points[a], points[c] - points[a]), normal); };
    UInt64 left = ~UInt64{ 0 } >> (64 - ids.Count);
    const auto after = [&](IdComponent i)
    {
      const UInt64 later = left & ~UInt64{ 1 } << i;
      return FindFirstSetBit(later != 0 ? later : left) - 1;
    };
    for (IdComponent a = 0, count = ids.Count, tries = 0; count > 2;)
    {
      const IdComponent b = after(a);
      const IdComponent c = after(b);
      bool isEar = turn(a, b, c) > 0;
      for (IdComponent other = after(c); isEar && other != a; other = after(other))
      {
        isEar = turn(a, b, other) < 0 || turn(b, c, other) < 0 || turn(c, a, other) < 0;
      }
      if (isEar || ++tries > count)
      {
        writer.Make(CELL_SHAPE_TRIANGLE, cell, ids[a], ids[b], ids[c]);
        left ^= UInt64{ 1 } << b;
        --count;
        tries = 0;
      }
      else
      {
        a = b;
      }
    }
  }
};

/// Joins the point with the lowest id to each face that lacks it. A face's diagonal starts at its own lowest
/// id, so both of its cells choose the same one.
struct CutSolid
{
  AnyCells Cells;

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
    constexpr int around = Rank == 3 ? 0x1547321 : 0x321;
    const Id4 corners{ ids[0], ids[around >> 4 * piece & 7], ids[around >> 4 * (piece + 1) & 7], ids[6] };
    Simplices[index] =
      vtkmlike::internal::GenerateVec<Id, Rank + 1>([&](IdComponent i) { return corners[i]; });
    Sources[index] = index / Pieces;
  }
};

/// Splits the cells that have `Rank` dimensions.
template <IdComponent Rank, typename Cut>
NewCells Split(Launch& launch, const cont::UnknownCellSet& cells, const Cut& cut)
{
  constexpr UInt8 shape = Rank == 3 ? CELL_SHAPE_TETRA : CELL_SHAPE_TRIANGLE;
  if (!cells.IsType<cont::CellSetStructured<Rank>>())
  {
    return BuildCells(launch, cells.GetNumberOfCells(), cut, shape);
  }
  const Id count = CutBox<Rank>::Pieces * cells.GetNumberOfCells();
  const ArrayHandle<Id> ids;
  const ArrayHandle<Id> sources;
  ForEach(launch, count,
          CutBox<Rank>{ { cells.GetData().Points },
                        reinterpret_cast<Vec<Id, Rank + 1>*>(Write(launch, ids, (Rank + 1) * count)),
                        Write(launch, sources, count) });
  return { SingleTypeData(0, shape, Rank + 1, ids), sources };
}

} // namespace

DataSet Triangulate::DoExecute(const DataSet& input)
{
  FilterLaunch launch("Triangulate");
  const NewCells cells =
    Split<2>(launch, input.GetCellSet(),
             CutPolygon{ ReadCells(launch, input.GetCellSet()), ReadPoints(launch, GetCoordinates(input)) });
  return CreateResult(input, cells.Over(input.GetNumberOfPoints()), MapFields{ launch, cells.Sources });
}

DataSet Tetrahedralize::DoExecute(const DataSet& input)
{
  FilterLaunch launch("Tetrahedralize");
  const NewCells cells =
    Split<3>(launch, input.GetCellSet(), CutSolid{ ReadCells(launch, input.GetCellSet()) });
  return CreateResult(input, cells.Over(input.GetNumberOfPoints()), MapFields{ launch, cells.Sources });
}

} // namespace vtkmlike::filter::geometry_refinement
