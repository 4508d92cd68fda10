#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "../Labels.h"
#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/resampling/Probe.h>

namespace vtkmlike::filter::resampling
{

using namespace filter::internal;

namespace
{

constexpr UInt8 Hidden = 2;
using Atomics = exec::AtomicArrayExecutionObject<Id>;

/// A locator for which hidden cells hold no point.
struct ShownCells : cont::CellLocatorGeneral
{
  ArrayHandle<UInt8> Kinds;

  CellSearch PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    CellSearch search = CellLocatorGeneral::PrepareForExecution(device, token).GetSearch();
    search.Classes = Kinds.PrepareForInput(device, token);
    return search;
  }
};

struct LocatePoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsPoint<FieldIn>, ExecObject, FieldOut, FieldOut, FieldOut);

  /// Whether to try again for the points that rounding may have moved off a surface or a line.
  bool LooksNear;

  VTKMLIKE_EXEC void operator()(
    const Vec3f_64& point, const CellSearch& search, Id& cell, Vec3f_64& within, UInt8& flag) const
  {
    cell = search.Find(point, within);
    cell = cell < 0 && LooksNear ? search.FindNear(point, within) : cell;
    flag = cell >= 0 ? 0 : Hidden;
  }
};

/// A uniform grid's points need no locator: each solid can list those in its box. The lowest cell wins, as it
/// does in a locator's bins. Slanting thin cells have boxes that hold most of the grid, so once large boxes
/// have `spent` more points than `Budget`, it gives up. So it does if a cell is not solid.
struct ClaimPoints : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature =
    void(CellSetIn, AsPoint<FieldInPoint>, WholeArrayIn, AtomicArrayInOut, AtomicArrayInOut, ExecObject);
  using ExecutionSignature = void(InputIndex, CellShape, _2, _3, _4, _5, _6);
  using FastCells = List<CellShapeTagTetra>;

  Vec3f_64 Origin;
  Vec3f_64 Spacing;
  Id3 Dimensions;
  Id Budget;
  Vec3f_64 InverseSpacing = 1 / Spacing;

  template <typename Shape, typename Corners>
  VTKMLIKE_EXEC void operator()(Id cell,
                                Shape shape,
                                const Corners& corners,
                                const Classes& kinds,
                                const Atomics& owners,
                                const Atomics& spent,
                                const Flag::Pole& givesUp) const
  {
    if (IsHidden(kinds, cell))
    {
      return;
    }
    if (DimensionOf(shape.Id) < 3)
    {
      return givesUp.Raise();
    }
    const CellReach reach(corners);
    const Id3 first = CountUpTo(reach.Low, -0.001);
    const Id3 end = CountUpTo(reach.High, 0.001);
    const Id points = ReduceProduct(end - first);
    if (points > 256 && spent.Add(0, points, Relaxed) + points > Budget)
    {
      return givesUp.Raise();
    }
    // Takes those of the points in the box for which `holds(point, index)`.
    const auto claim = [&](const auto& holds)
    {
      for (Id3 at = first; at[2] < end[2]; ++at[2])
      {
        for (at[1] = first[1]; at[1] < end[1]; ++at[1])
        {
          for (at[0] = first[0]; at[0] < end[0]; ++at[0])
          {
            if (const Id index = Dot(at, DenseStrides(Dimensions));
                holds(Origin + Spacing * Vec3f_64(at), index))
            {
              owners.Min(index, cell, Relaxed);
            }
          }
        }
      }
    };
    if (shape.Id != CELL_SHAPE_TETRA || points == 0)
    {
      Vec3f_64 within;
      return claim(
        [&](const Vec3f_64& point, Id index)
        { return owners.Get(index, Relaxed) > cell && reach.Holds(shape.Id, corners, point, within); });
    }
    // The same test, with what all points share worked out once. One comparison turns most of them away.
    const TetraFrame<Float64> frame(corners);
    claim(
      [&](const Vec3f_64& point, Id)
      {
        const Vec3f_64 within = frame.Locate(point);
        const auto least = [](Float64 a, Float64 b) { return a < b ? a : b; };
        return least(least(within[0], within[1]), least(within[2], 1 - ReduceSum(within))) >=
          -2 * CellTolerance &&
          frame.IsSound && exec::CellInside(within, CELL_SHAPE_TETRA, CellTolerance) && reach.Contains(point);
      });
  }

  /// The grid's points up to a place along each axis, with a margin for rounding.
  VTKMLIKE_INLINE Id3 CountUpTo(const Vec3f_64& place, Float64 margin) const
  {
    const Vec3f_64 steps = (place - Origin) * InverseSpacing + (1 + margin);
    return GenerateVec<Id, 3>([&](IdComponent axis) { return FloorWithin(steps[axis], Dimensions[axis]); });
  }
};

/// A point that no cell has claimed has the number of cells as its owner, which becomes -1.
struct PlaceClaimed : OneForm<WorkletMapField>
{
  using ControlSignature =
    void(AsPoint<FieldIn>, WholeCellSetIn<>, AsPoint<WholeArrayIn>, FieldInOut, FieldOut, FieldOut);

  VTKMLIKE_EXEC void operator()(const Vec3f_64& point,
                                const AnyCells& cells,
                                const AnyPoints& points,
                                Id& cell,
                                Vec3f_64& within,
                                UInt8& flag) const
  {
    if (cell == cells.Count)
    {
      cell = -1;
      flag = Hidden;
      return;
    }
    Favoring<CELL_SHAPE_TETRA>(
      cells.GetCellShape(cell).Id, cells.GetIndices(cell),
      [&](UInt8 shape, const AnyIds& ids)
      { exec::WorldCoordinatesToParametricCoordinates(CellPoints(points, ids), point, shape, within); });
  }
};

/// Finds each point's cell, or -1, and its place there. Returns the points' flags.
ArrayHandle<UInt8> Locate(const DataSet& input,
                          const cont::CoordinateSystem& coordinates,
                          const UnknownArrayHandle& points,
                          const ArrayHandle<Id>& found,
                          const ArrayHandle<Vec3f_64>& places)
{
  const cont::UnknownCellSet& cells = input.GetCellSet();
  const CellData& data = cells.GetData();
  const Id count = points.GetNumberOfValues();
  const ArrayHandle<UInt8> kinds = FindHidden(input);
  const AnyPoints grid = DescribePoints(points);
  const bool isUniform = grid.Layout == AnyPoints::Kind::Uniform && grid.Spacing[0] > 0 &&
    grid.Spacing[1] > 0 && grid.Spacing[2] > 0;
  const bool needsSearch = data.Rank == 0 || data.IsSelected ||
    DescribePoints(coordinates.GetData()).Layout == AnyPoints::Kind::Explicit;
  // With few cells and many points, the cells would be too few items to share out.
  if (isUniform && needsSearch && count / 8 <= cells.GetNumberOfCells())
  {
    const Flag givesUp;
    const ClaimPoints claim{
      {}, grid.Origin, grid.Spacing, grid.Dimensions, 32 * (count + cells.GetNumberOfCells())
    };
    found.AllocateAndFill(count, cells.GetNumberOfCells());
    Invoke(claim, cells, coordinates.GetData(), kinds, found, cont::make_ArrayHandle<Id>({ 0 }), givesUp);
    if (!givesUp.IsRaised())
    {
      return Compute<UInt8>(PlaceClaimed{}, points, cells, coordinates.GetData(), found, places);
    }
  }
  ShownCells locator;
  locator.SetCellSet(cells);
  locator.SetCoordinates(coordinates);
  locator.Kinds = kinds;
  const bool mayBeFlat = data.Layout == CellData::Kind::Explicit || DimensionOf(data.Shape) < 3;
  return Compute<UInt8>(LocatePoint{ {}, mayBeFlat }, points, locator, found, places);
}

/// The point with the most weight at a place in a cell, or -1.
struct FindNearestCorner : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn cell, FieldIn within, WholeCellSetIn<>, FieldOut);
  using ExecutionSignature = _4(_1, _2, _3);

  VTKMLIKE_EXEC Id operator()(Id cell, const Vec3f_64& within, const AnyCells& cells) const
  {
    if (cell < 0)
    {
      return -1;
    }
    const AnyIds ids = cells.GetIndices(cell);
    const ShapeFunctions<Float64> weights(cells.GetCellShape(cell).Id, ids.Count, within);
    IdComponent nearest = 0;
    for (IdComponent i = 1; i < ids.Count; ++i)
    {
      nearest = weights.Get(i)[0] > weights.Get(nearest)[0] ? i : nearest;
    }
    return ids[nearest];
  }
};

/// A point or cell field as a point field of the probe's geometry.
cont::Field SampleField(const DataSet& input,
                        const cont::Field& field,
                        const ArrayHandle<Id>& found,
                        const ArrayHandle<Vec3f_64>& places,
                        Float64 invalid)
{
  const cont::CellSet& cells = input.GetCellSet();
  UnknownArrayHandle values;
  if (field.IsCellField())
  {
    values = Gather(field.GetData(), found, invalid);
  }
  else if (field.IsLabel())
  {
    values = Gather(field.GetData(), Compute<Id>(FindNearestCorner{}, found, places, cells), invalid);
  }
  else
  {
    values = Sample(field.GetData(), cells, found, places, invalid);
  }
  return DeriveField(input, field, field.GetName(), cont::Field::Association::Points, values);
}

/// A cell is hidden if any of its points is.
struct HideCell : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOut);
  using ExecutionSignature = void(_2, _3);

  VTKMLIKE_EXEC void operator()(const auto& atPoints, UInt8& joined) const
  {
    for (IdComponent i = 0; i < atPoints.GetNumberOfComponents(); ++i)
    {
      joined |= atPoints[i];
    }
  }
};

} // namespace

void Probe::SetVertices(cont::DeviceAdapterId device, const UnknownArrayHandle& points)
{
  const cont::ScopedRuntimeDeviceTracker scope(device);
  const cont::CoordinateSystem coordinates("coords", points);
  const Id count = points.GetNumberOfValues();
  DataSet vertices;
  vertices.SetCellSet(
    cont::CellSet(cont::internal::SingleTypeData(count, CELL_SHAPE_VERTEX, 1, CountUp(count))));
  vertices.AddCoordinateSystem(coordinates);
  Geometry = vertices;
}

DataSet Probe::DoExecute(const DataSet& input)
{
  if (Geometry.GetNumberOfCoordinateSystems() == 0)
  {
    throw cont::ErrorFilterExecution("Probe needs SetGeometry, with a data set that has coordinates.");
  }
  const ArrayHandle<Id> found;
  const ArrayHandle<Vec3f_64> places;
  const ArrayHandle<UInt8> hidden = Locate(input, input.GetCoordinateSystem(GetActiveCoordinateSystemIndex()),
                                           Geometry.GetCoordinateSystem().GetData(), found, places);

  DataSet result;
  result.CopyStructure(Geometry);
  // The marks that describe the result's points and cells are the geometry's, and not the input's.
  for (const Association association : { Association::Points, Association::Cells })
  {
    if (const cont::Field* const marks = Geometry.FindField(cont::Field::Role::Ghosts, association))
    {
      result.AddField(*marks);
    }
  }
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = input.GetField(index);
    const bool isTaken = result.HasCoordinateSystem(field.GetName()) ||
      (field.IsCellField() ? input.HasPointField(field.GetName())
                           : input.HasCoordinateSystem(field.GetName()));
    const bool isWanted =
      field.IsWholeDataSetField() ? IsPassed(input, field) : GetFieldsToPass().IsFieldSelected(field);
    if (!isWanted || isTaken || field.HasRole(cont::Field::Role::Ghosts))
    {
      continue;
    }
    result.AddField(field.IsPointField() || field.IsCellField()
                      ? SampleField(input, field, found, places, InvalidValue)
                      : field);
  }
  AddNewField(result, AsLabels(cont::make_FieldPoint("HIDDEN", hidden)));
  AddNewField(
    result,
    AsLabels(cont::make_FieldCell("HIDDEN", Compute<UInt8>(HideCell{}, Geometry.GetCellSet(), hidden))));
  return result;
}

} // namespace vtkmlike::filter::resampling
