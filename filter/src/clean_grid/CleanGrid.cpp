#include "../FieldMaps.h"
#include "../FieldMeans.h"
#include "../Ghosts.h"
#include "MergePoints.h"
#include <vtkmlike/filter/clean_grid/CleanGrid.h>

namespace vtkmlike::filter::clean_grid
{

using namespace filter::internal;

namespace
{

/// Whether a cell has enough different points for its dimension. A solid's are not all on one face.
struct HasExtent : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, ExecObject lacksAny, FieldOut);
  using ExecutionSignature = void(CellShape, PointIndices, _2, _3);
  using FastCells = List<CellShapeTagTetra, CellShapeTagTriangle>;

  VTKMLIKE_EXEC void operator()(auto shape, const auto& ids, const Flag::Pole& lacksAny, UInt8& has) const
  {
    const IdComponent count = ids.GetNumberOfComponents();
    const IdComponent needed = DimensionOf(shape.Id) + 1;
    Id4 seen(-1);
    IdComponent different = 0;
    for (IdComponent i = 0; i < count && different <= needed; ++i)
    {
      if (ids[i] != seen[0] && ids[i] != seen[1] && ids[i] != seen[2] && ids[i] != seen[3])
      {
        seen = { ids[i], seen[0], seen[1], seen[2] };
        ++different;
      }
    }
    has = needed > 0 && different >= needed;
    for (IdComponent face = 0; different == 4 && count > 4 && face < CountFaces(shape.Id); ++face)
    {
      const auto at = [&](IdComponent i) { return ids[FacePoint(shape.Id, face, i)]; };
      if (CountFacePoints(shape.Id, face) == 4 && at(0) != at(1) && at(0) != at(2) && at(0) != at(3) &&
          at(1) != at(2) && at(1) != at(3) && at(2) != at(3))
      {
        has = 0;
      }
    }
    if (has == 0)
    {
      lacksAny.Raise();
    }
  }
};

/// The cells that have an extent, or nothing if all do.
std::optional<ArrayHandle<Id>> FindSound(const cont::CellSet& cells)
{
  const Flag lacksAny;
  const ArrayHandle<UInt8> flags = Compute<UInt8>(HasExtent{}, cells, lacksAny);
  return lacksAny.IsRaised() ? std::optional(FindFlagged(flags)) : std::nullopt;
}

} // namespace

DataSet CleanGrid::DoExecute(const DataSet& input)
{
  if (!(Tolerance >= 0))
  {
    throw cont::ErrorFilterExecution("Merging points needs a tolerance of at least 0.");
  }
  // What needs no change is shared with the input.
  const cont::CellSet& given = input.GetCellSet();
  std::optional<ArrayHandle<Id>> sources = FindCellsWithout(input, CellClassification::Hidden);
  const bool isWhole = !sources && !given.GetData().IsSelected;
  const bool isGrid = isWhole && given.GetData().Rank > 0 && given.GetNumberOfCells() > 0;
  MadeCells cells{ isWhole && given.GetData().Layout != CellData::Kind::Structured
                     ? given.GetData()
                     : CopyCells(sources ? SelectCells(given, *sources) : given),
                   {} };
  TurnRightWayOut(given, FindCoordinates(input, GetActiveCoordinateSystemIndex()), cells);
  const Id points = input.GetNumberOfPoints();
  const ArrayHandle<Id> used =
    CompactPointFields && !isGrid ? DropUnusedPoints(cells.Data.Connectivity, points) : CountUp(points);
  Id count = used.GetNumberOfValues();

  std::optional<PointGroups> groups;
  if (MergePoints && count > 0)
  {
    const bool hasMarks = input.FindField(cont::Field::Role::Ghosts, Association::Points) != nullptr;
    groups = GroupPoints(
      { .Coordinates = GetCoordinates(input),
        .Used = used,
        .Classes = hasMarks ? cont::ClassifyPoints(input) : ArrayHandle<UInt8>(),
        .Spared = IsToleranceChosen || ToleranceIsAbsolute ? std::nullopt : std::optional(cells.Over(count)),
        .Tolerance = Tolerance,
        .IsAbsolute = ToleranceIsAbsolute,
        .IsFast = FastMerge });
  }
  ArrayHandle<Id> starts;
  if (groups)
  {
    count = groups->Count;
    Renumber(cells.Data.Connectivity, groups->OfPoints, count);
    starts = GroupByKey(groups->OfPoints, used, count);
  }

  std::optional<ArrayHandle<Id>> stillUsed;
  if (const auto sound =
        RemoveDegenerateCells && (groups || !isGrid) ? FindSound(cells.Over(count)) : std::nullopt)
  {
    cells = TakeCells(cells.Over(count), *sound);
    sources = sources ? Pick(*sources, *sound) : *sound;
    stillUsed =
      CompactPointFields ? std::optional(DropUnusedPoints(cells.Data.Connectivity, count)) : std::nullopt;
  }

  const auto mapField = [&](DataSet& result, cont::Field field)
  {
    if (field.IsPointField() && (groups || count < points))
    {
      // The lowest of the ghost marks makes a merged point a duplicate only if all its members are.
      field.SetData(groups ? AverageInGroups(field, starts, used) : Gather(field.GetData(), used));
    }
    else if (field.IsPointField() || field.IsCellField())
    {
      field.SetData(ToStored(field.GetData()));
    }
    MapFields{ sources, stillUsed }(result, field);
  };
  return CreateResult(input, cells.Over(stillUsed ? stillUsed->GetNumberOfValues() : count), mapField);
}

} // namespace vtkmlike::filter::clean_grid
