#include "../Corners.h"
#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "../flow/Raw.h"
#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/filter/resampling/Probe.h>

namespace vtkmlike::filter::resampling
{

using namespace filter::internal;

namespace
{

constexpr UInt8 Hidden = 2;

struct LocatePoint
{
  CellSearch Search;
  AnyPoints Points;
  Id* Cells;
  Vec3f_64* Places;

  VTKMLIKE_EXEC UInt8 operator()(Id point) const
  {
    Cells[point] = Search.Find(Points.Get(point), Places[point]);
    return Cells[point] >= 0 ? 0 : Hidden;
  }
};

/// A second try, for the points that rounding has moved off a surface or a line.
struct LocateNear : LocatePoint
{
  UInt8* Flags;

  VTKMLIKE_EXEC void operator()(Id point) const
  {
    if (Cells[point] < 0)
    {
      Cells[point] = Search.FindNear(Points.Get(point), Places[point]);
      Flags[point] = Cells[point] >= 0 ? 0 : Hidden;
    }
  }
};

/// A uniform grid's points need no locator: each solid can list those in its box. The first cell wins, as it
/// does in a locator's bins.
struct ClaimPoints
{
  AnyPoints Grid;
  Id* Cells;
  const UInt8* Classes;
  /// The points in large boxes so far. Slanting thin cells have boxes that hold most of the grid, so past
  /// `Budget` the work is left to a locator. So it is if a cell is not solid.
  Id* Spent;
  Id Budget;
  Flag::Pole GivesUp;
  Vec3f_64 InverseSpacing = 1 / Grid.Spacing;

  template <typename Corners>
  VTKMLIKE_INLINE void operator()(Id cell, UInt8 shape, const Corners& corners) const
  {
    if (IsHidden(Classes, cell))
    {
      return;
    }
    if (DimensionOf(shape) < 3)
    {
      return GivesUp.Raise();
    }
    const CellReach reach(corners);
    if (shape != CELL_SHAPE_TETRA)
    {
      return Claim(cell, reach,
                   [&](const Vec3f_64& point, Id* owner)
                   {
                     Vec3f_64 within;
                     return AtomicLoad(owner, MemoryOrder::Relaxed) > cell &&
                       reach.Holds(shape, corners, point, within);
                   });
    }
    // The same test, with what all points share worked out once. One comparison turns most of them away.
    if (const TetraFrame<Float64> frame(corners); frame.IsSound)
    {
      Claim(cell, reach,
            [&](const Vec3f_64& point, Id*)
            {
              const Vec3f_64 within = frame.Locate(point);
              const auto least = [](Float64 a, Float64 b) { return a < b ? a : b; };
              return least(least(within[0], within[1]), least(within[2], 1 - ReduceSum(within))) >=
                -2 * CellTolerance &&
                exec::CellInside(within, shape, CellTolerance) && reach.Contains(point);
            });
    }
  }

  /// Takes those of the points near `reach` for which `holds(point, owner)`.
  template <typename Holds>
  VTKMLIKE_INLINE void Claim(Id cell, const CellReach& reach, const Holds& holds) const
  {
    // The number of points up to a place, with a margin for rounding.
    const auto count = [this](const Vec3f_64& place, Float64 margin)
    {
      const Vec3f_64 steps = (place - Grid.Origin) * InverseSpacing + (1 + margin);
      return vtkmlike::internal::GenerateVec<Id, 3>(
        [&](IdComponent axis) { return FloorWithin(steps[axis], Grid.Dimensions[axis]); });
    };
    const Id3 first = count(reach.Low, -0.001);
    const Id3 end = count(reach.High, 0.001);
    if (const Id points = ReduceProduct(end - first);
        points > 256 && AtomicAdd(Spent, points, MemoryOrder::Relaxed) + points > Budget)
    {
      return GivesUp.Raise();
    }
    for (Id3 at = first; at[2] < end[2]; ++at[2])
    {
      for (at[1] = first[1]; at[1] < end[1]; ++at[1])
      {
        for (at[0] = first[0]; at[0] < end[0]; ++at[0])
        {
          Id* const owner = Cells + Dot(at, DenseStrides(Grid.Dimensions));
          if (holds(Grid.Origin + Grid.Spacing * Vec3f_64(at), owner))
          {
            AtomicMin(owner, cell, MemoryOrder::Relaxed);
          }
        }
      }
    }
  }
};

struct PlaceClaimed : LocatePoint
{
  VTKMLIKE_EXEC UInt8 operator()(Id point) const
  {
    if (Cells[point] == Search.Cells.Count)
    {
      Cells[point] = -1;
      return Hidden;
    }
    Search.WithCell(
      Cells[point],
      [&](UInt8 shape, const auto& corners)
      { exec::WorldCoordinatesToParametricCoordinates(corners, Points.Get(point), shape, Places[point]); });
    return 0;
  }
};

bool IsImageOrRectilinear(const cont::CellSet& cells, const AnyPoints& points)
{
  return cells.GetData().Rank > 0 && !cells.GetData().IsSelected &&
    points.Layout != AnyPoints::Kind::Explicit;
}

/// Finds each point's cell, or -1, and its place there. Returns the points' flags.
ArrayHandle<UInt8> Locate(const DataSet& input,
                          const cont::CoordinateSystem& coordinates,
                          const UnknownArrayHandle& points,
                          const ArrayHandle<Id>& found,
                          const ArrayHandle<Vec3f_64>& places)
{
  FilterLaunch launch("Probe");
  const cont::UnknownCellSet& cells = input.GetCellSet();
  const Id count = points.GetNumberOfValues();
  const UInt8* const classes = ReadOrNull(launch, FindHidden(input));
  found.AllocateAndFill(count, cells.GetNumberOfCells());
  LocatePoint locate{ { ReadCells(launch, cells), ReadPoints(launch, coordinates.GetData()) },
                      ReadPoints(launch, points),
                      ToUpdate(launch, found).GetArray(),
                      Write(launch, places, count) };
  // With few cells and many points, the cells would be too few items to share out.
  const Vec3f_64 spacing = locate.Points.Spacing;
  if (locate.Points.Layout == AnyPoints::Kind::Uniform && spacing[0] > 0 && spacing[1] > 0 &&
      spacing[2] > 0 && !IsImageOrRectilinear(cells, locate.Search.Points) &&
      count / 8 <= cells.GetNumberOfCells())
  {
    const Flag givesUp;
    const Id budget = 32 * (count + cells.GetNumberOfCells());
    ForEach(launch, cells.GetNumberOfCells(),
            OfCorners<ClaimPoints>{
              locate.Search.Cells,
              locate.Search.Points,
              { locate.Points, locate.Cells, classes, Zeros<Id>(launch, 1), budget, givesUp.GetPole() } });
    if (!givesUp.IsRaised())
    {
      return Tabulate(launch, count, PlaceClaimed{ locate });
    }
  }
  cont::CellLocatorGeneral locator;
  locator.SetCellSet(cells);
  locator.SetCoordinates(coordinates);
  locate.Search = locator.PrepareForExecution(launch.GetDevice(), launch.GetToken()).GetSearch();
  locate.Search.Classes = classes;
  ArrayHandle<UInt8> flags = Tabulate(launch, count, locate);
  if (cells.GetData().Layout == CellData::Kind::Explicit || DimensionOf(cells.GetData().Shape) < 3)
  {
    ForEach(launch, count, LocateNear{ locate, ToUpdate(launch, flags).GetArray() });
  }
  return flags;
}

/// The point with the most weight at a place in a cell, or -1.
struct FindNearestCorner
{
  AnyCells Cells;
  const Id* Found;
  const Vec3f_64* Places;

  VTKMLIKE_EXEC Id operator()(Id point) const
  {
    if (Found[point] < 0)
    {
      return -1;
    }
    const AnyIds ids = Cells.GetIndices(Found[point]);
    const ShapeFunctions<Float64> weights(Cells.GetCellShape(Found[point]).Id, ids.Count, Places[point]);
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
  FilterLaunch launch("Probe");
  const AnyCells cells = ReadCells(launch, input.GetCellSet());
  UnknownArrayHandle values;
  if (field.IsCellField())
  {
    values = Gather(launch, field.GetData(), found, invalid);
  }
  else if (field.IsLabel())
  {
    const FindNearestCorner nearest{ cells, Read(launch, found), Read(launch, places) };
    values = Gather(launch, field.GetData(), Tabulate(launch, found.GetNumberOfValues(), nearest), invalid);
  }
  else
  {
    values = Sample(field.GetData(), input.GetCellSet(), found, places, invalid);
  }
  return DeriveField(input, field, field.GetName(), cont::Field::Association::Points, values);
}

template <typename Ids>
VTKMLIKE_INLINE UInt8 JoinFlags(const UInt8* flags, const Ids& ids)
{
  UInt8 joined = 0;
  for (IdComponent i = 0; i < ids.GetNumberOfComponents(); ++i)
  {
    joined |= flags[ids[i]];
  }
  return joined;
}

struct HideCell
{
  AnyCells Cells;
  const UInt8* Points;
  UInt8* Flags;

  VTKMLIKE_EXEC void operator()(Id cell) const { Flags[cell] = JoinFlags(Points, Cells.GetIndices(cell)); }
};

struct HideBox
{
  GridCells<3> Cells;
  const UInt8* Points;
  UInt8* Flags;

  VTKMLIKE_EXEC void operator()(const Id3& cell) const
  {
    Flags[Dot(cell, DenseStrides(Cells.Points - 1))] = JoinFlags(Points, Cells.GetIndices(cell, false));
  }
};

/// A cell is hidden if any of its points is.
ArrayHandle<UInt8> HideCells(Launch& launch, const cont::UnknownCellSet& cells, const UInt8* points)
{
  ArrayHandle<UInt8> hidden;
  UInt8* const flags = Write(launch, hidden, cells.GetNumberOfCells());
  const AnyCells read = ReadCells(launch, cells);
  IsVolume(cells) ? ForEachInGrid(launch, read.Points - 1, HideBox{ { read.Points }, points, flags })
                  : ForEach(launch, read.Count, HideCell{ read, points, flags });
  return hidden;
}

} // namespace

DataSet Probe::DoExecute(const DataSet& input)
{
  if (Geometry.GetNumberOfCoordinateSystems() == 0)
  {
    throw cont::ErrorFilterExecution("Probe needs SetGeometry, with a data set that has coordinates.");
  }
  FilterLaunch launch("Probe");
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
  AddNewField(result, cont::make_FieldPoint("HIDDEN", hidden));
  AddNewField(result,
              cont::make_FieldCell("HIDDEN", HideCells(launch, Geometry.GetCellSet(), Read(launch, hidden))));
  return result;
}

} // namespace vtkmlike::filter::resampling
