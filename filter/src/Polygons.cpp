#include "Polygons.h"
#include <vtkmlike/exec/internal/Polygon.h>

namespace vtkmlike::filter::internal
{

namespace
{

/// How much working memory a cell gets. Among cells that are kept, one that is cut has at least 1 as its
/// mark.
struct CountScratch : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AsPoint<WholeArrayIn>, FieldOut);
  using ExecutionSignature = _3(CellShape, PointIndices, _2);

  /// Whether only concave cells are cut, and all others kept.
  bool KeepsOthers;

  VTKMLIKE_EXEC Id operator()(CellShapeTagGeneric shape, const AnyIds& ids, const AnyPoints& points) const
  {
    if (DimensionOf(shape.Id) != 2 || ids.Count < (KeepsOthers ? 4 : 5))
    {
      return 0;
    }
    const Polygon polygon(points, ids);
    if (KeepsOthers && !polygon.IsConcave())
    {
      return 0;
    }
    return polygon.NeedsScratch() ? ids.Count : Id{ KeepsOthers };
  }
};

/// `starts` are the running totals of CountScratch, or empty if all are 0.
struct CutCell : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature =
    void(CellSetIn, AsPoint<WholeArrayIn>, WholeArrayIn starts, WholeArrayInOut scratch, CellsOut);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3, _4, _5);
  bool KeepsOthers;

  VTKMLIKE_EXEC void operator()(Id cell,
                                CellShapeTagGeneric shape,
                                const AnyIds& ids,
                                const AnyPoints& points,
                                const auto& starts,
                                const auto& scratch,
                                exec::CellWriter& writer) const
  {
    const Id room = starts.GetNumberOfValues() > 0 ? starts.Get(cell + 1) - starts.Get(cell) : 0;
    if (KeepsOthers && room == 0)
    {
      return writer.Copy(shape.Id, cell, ids);
    }
    if (DimensionOf(shape.Id) != 2)
    {
      return;
    }
    const auto make = [&](Id a, Id b, Id c) { writer.Make(CELL_SHAPE_TRIANGLE, cell, a, b, c); };
    if (ids.Count > 3 && !writer.IsCounting())
    {
      return Polygon(points, ids).Cut(room > 1 ? scratch.GetArray() + starts.Get(cell) : nullptr, make);
    }
    for (IdComponent i = 2; i < ids.Count; ++i)
    {
      make(ids[0], ids[i - 1], ids[i]);
    }
  }
};

/// Cuts all flat cells into triangles or, with `keepsOthers`, only the concave ones.
struct PolygonCutter
{
  PolygonCutter(const cont::CellSet& cells, const UnknownArrayHandle& coordinates, bool keepsOthers)
    : Cells(cells)
    , Coordinates(coordinates)
    , KeepsOthers(keepsOthers)
  {
    if (MayBeConcave(cells, coordinates) && (keepsOthers || cells.GetData().PointsPerCell != 4))
    {
      Scratch.Allocate(ToOffsets(Compute<Id>(CountScratch{ {}, keepsOthers }, cells, coordinates), Starts));
    }
  }

  MadeCells Cut() const
  {
    return MakeCells(Cells.GetNumberOfPoints(), KeepsOthers ? CELL_SHAPE_EMPTY : CELL_SHAPE_TRIANGLE,
                     CutCell{ {}, KeepsOthers }, Cells, Coordinates, Starts, Scratch);
  }

  const cont::CellSet& Cells;
  const UnknownArrayHandle& Coordinates;
  bool KeepsOthers;
  ArrayHandle<Id> Starts;
  /// With `KeepsOthers`, it is empty if no cell is concave.
  ArrayHandle<PolygonScratch> Scratch;
};

} // namespace

bool MayBeConcave(const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  const CellData& data = cells.GetData();
  if (data.Layout == CellData::Kind::Explicit)
  {
    return cells.GetNumberOfCells() > 0;
  }
  const AnyPoints points = DescribePoints(coordinates);
  const bool hasParallelograms = data.Rank == 2 && points.Layout != AnyPoints::Kind::Explicit &&
    cont::internal::Squeeze(points.Dimensions) == cont::internal::Squeeze(data.Points);
  return DimensionOf(data.Shape) == 2 && data.PointsPerCell > 3 && !hasParallelograms;
}

MadeCells CutFlatCells(const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  return PolygonCutter(cells, coordinates, false).Cut();
}

std::optional<MadeCells> SplitConcave(const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  const PolygonCutter cutter(cells, coordinates, true);
  if (cutter.Scratch.GetNumberOfValues() == 0)
  {
    return {};
  }
  return cutter.Cut();
}

} // namespace vtkmlike::filter::internal
