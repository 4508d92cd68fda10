#include "Polygons.h"
#include <vtkmlike/exec/internal/Polygon.h>

namespace vtkmlike::filter::internal
{

namespace
{

struct FlatCells
{
  AnyCells Cells;
  AnyPoints Points;
  /// Whether only concave cells are cut, and all others kept.
  bool KeepsOthers;

  VTKMLIKE_INLINE bool IsFlat(Id cell) const { return DimensionOf(Cells.GetCellShape(cell).Id) == 2; }
};

/// How much working memory a cell gets. Among cells that are kept, one that is cut has at least 1 as its
/// mark.
struct CountScratch : FlatCells
{
  VTKMLIKE_EXEC Id operator()(Id cell) const
  {
    if (!IsFlat(cell))
    {
      return 0;
    }
    const AnyIds ids = Cells.GetIndices(cell);
    if (ids.Count < (KeepsOthers ? 4 : 5))
    {
      return 0;
    }
    const Polygon polygon(Points, ids);
    if (KeepsOthers && !polygon.IsConcave())
    {
      return 0;
    }
    return polygon.NeedsScratch() ? ids.Count : Id{ KeepsOthers };
  }
};

struct CutCell : FlatCells
{
  /// The running totals of CountScratch, or null if all are 0.
  const Id* Starts;
  PolygonScratch* Scratch;

  VTKMLIKE_EXEC void operator()(Id cell, CellWriter& writer) const
  {
    const Id room = Starts != nullptr ? Starts[cell + 1] - Starts[cell] : 0;
    if (KeepsOthers && room == 0)
    {
      return writer.Keep(Cells, cell);
    }
    if (!IsFlat(cell))
    {
      return;
    }
    const AnyIds ids = Cells.GetIndices(cell);
    const auto make = [&](Id a, Id b, Id c) { writer.Make(CELL_SHAPE_TRIANGLE, cell, a, b, c); };
    if (ids.Count > 3 && !writer.IsCounting())
    {
      return Polygon(Points, ids).Cut(room > 1 ? Scratch + Starts[cell] : nullptr, make);
    }
    for (IdComponent i = 2; i < ids.Count; ++i)
    {
      make(ids[0], ids[i - 1], ids[i]);
    }
  }
};

/// Gives the cells their working memory. `Starts` stays null if none needs any.
CutCell Prepare(Launch& launch,
                const cont::CellSet& cells,
                const UnknownArrayHandle& coordinates,
                bool keepsOthers)
{
  const FlatCells flat{ ReadCells(launch, cells), ReadPoints(launch, coordinates), keepsOthers };
  if (MayBeConcave(cells, coordinates) && (keepsOthers || cells.GetData().PointsPerCell != 4))
  {
    const ArrayHandle<Id> starts;
    const Id total =
      ToOffsets(launch, Tabulate(launch, cells.GetNumberOfCells(), CountScratch{ flat }), starts);
    if (total > 0)
    {
      return { flat, Read(launch, starts), Scratch<PolygonScratch>(launch, total) };
    }
  }
  return { flat, nullptr, nullptr };
}

} // namespace

bool MayBeConcave(const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  const CellData& data = cells.GetData();
  if (data.Layout == CellData::Kind::Explicit)
  {
    return cells.GetNumberOfCells() > 0;
  }
  AnyPoints points;
  coordinates.GetErased().GetAsPoints(points);
  const bool hasParallelograms = data.Rank == 2 && points.Layout != AnyPoints::Kind::Explicit &&
    Squeeze(points.Dimensions) == Squeeze(data.Points);
  return DimensionOf(data.Shape) == 2 && data.PointsPerCell > 3 && !hasParallelograms;
}

NewCells CutFlatCells(Launch& launch, const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  return BuildCells(launch, cells.GetNumberOfCells(), Prepare(launch, cells, coordinates, false),
                    CELL_SHAPE_TRIANGLE);
}

std::optional<NewCells> SplitConcave(Launch& launch,
                                     const cont::CellSet& cells,
                                     const UnknownArrayHandle& coordinates)
{
  if (!MayBeConcave(cells, coordinates))
  {
    return std::nullopt;
  }
  const CutCell cut = Prepare(launch, cells, coordinates, true);
  if (cut.Starts == nullptr)
  {
    return std::nullopt;
  }
  return BuildCells(launch, cells.GetNumberOfCells(), cut);
}

} // namespace vtkmlike::filter::internal
