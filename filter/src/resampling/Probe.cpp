#include "../Corners.h"
#include "../FieldMaps.h"
#include <vtkmlike/Atomic.h>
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

/// A uniform grid's points need no locator: each cell can list those that are near it. The first cell wins,
/// as it does in a locator.
struct ClaimPoints
{
  AnyPoints Grid;
  Id* Cells;
  Vec3f_64 InverseSpacing = 1 / Grid.Spacing;

  template <typename Corners>
  VTKMLIKE_INLINE void operator()(Id cell, UInt8 shape, const Corners& corners) const
  {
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
      [&](UInt8 shape, const CellPoints& corners)
      { exec::WorldCoordinatesToParametricCoordinates(corners, Points.Get(point), shape, Places[point]); });
    return 0;
  }
};

/// Finds each point's cell, or -1, and its place there. Returns the points' flags.
ArrayHandle<UInt8> Locate(Launch& launch,
                          const cont::UnknownCellSet& cells,
                          const cont::CoordinateSystem& coordinates,
                          const UnknownArrayHandle& points,
                          const ArrayHandle<Id>& found,
                          const ArrayHandle<Vec3f_64>& places)
{
  const Id count = points.GetNumberOfValues();
  found.AllocateAndFill(count, cells.GetNumberOfCells());
  LocatePoint locate{ { ReadCells(launch, cells), ReadPoints(launch, coordinates.GetData()), {} },
                      ReadPoints(launch, points),
                      ToUpdate(launch, found).GetArray(),
                      Write(launch, places, count) };
  // With few cells and many points, the cells would be too few items to share out.
  const Vec3f_64 spacing = locate.Points.Spacing;
  if (locate.Points.Layout == AnyPoints::Kind::Uniform && spacing[0] > 0 && spacing[1] > 0 &&
      spacing[2] > 0 && !IsAxisAligned(cells, coordinates.GetData()) && count / 8 <= cells.GetNumberOfCells())
  {
    ForEachCell<CELL_SHAPE_TETRA>(launch, locate.Search.Cells, locate.Search.Points,
                                  ClaimPoints{ locate.Points, locate.Cells });
    return Tabulate(launch, count, PlaceClaimed{ locate });
  }
  cont::CellLocatorGeneral locator;
  locator.SetCellSet(cells);
  locator.SetCoordinates(coordinates);
  locate.Search = locator.PrepareForExecution(launch.GetDevice(), launch.GetToken()).GetSearch();
  return Tabulate(launch, count, locate);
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
  const ArrayHandle<UInt8> hidden =
    Locate(launch, input.GetCellSet(), input.GetCoordinateSystem(GetActiveCoordinateSystemIndex()),
           Geometry.GetCoordinateSystem().GetData(), found, places);

  DataSet result;
  result.CopyStructure(Geometry);
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = input.GetField(index);
    const bool isTaken = result.HasCoordinateSystem(field.GetName()) ||
      (field.IsCellField() ? input.HasPointField(field.GetName())
                           : input.HasCoordinateSystem(field.GetName()));
    if (!GetFieldsToPass().IsFieldSelected(field) || isTaken)
    {
      continue;
    }
    if (field.IsPointField() || field.IsCellField())
    {
      result.AddPointField(field.GetName(),
                           field.IsCellField()
                             ? Gather(launch, field.GetData(), found, InvalidValue)
                             : Sample(launch, field.GetData(), ReadCells(launch, input.GetCellSet()), found,
                                      places, InvalidValue));
    }
    else
    {
      result.AddField(field);
    }
  }
  result.AddPointField("HIDDEN", hidden);
  result.AddCellField("HIDDEN", HideCells(launch, Geometry.GetCellSet(), Read(launch, hidden)));
  return result;
}

} // namespace vtkmlike::filter::resampling
