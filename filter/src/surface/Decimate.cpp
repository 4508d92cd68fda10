#include "../FieldMaps.h"
#include "../Triangle.h"
#include "Collapses.h"
#include "Stitch.h"
#include <vtkmlike/cont/Logging.h>
#include <vtkmlike/filter/geometry_refinement/Decimate.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/internal/Counted.h>

namespace vtkmlike::filter::geometry_refinement
{

using namespace filter::internal;

namespace
{

struct MixIntoRegion : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldInOut);

  VTKMLIKE_EXEC void operator()(Float64 label, Id& region) const
  {
    // Adding zero makes the two zeros one.
    const Float64 value = label + 0.0;
    region = static_cast<Id>(MixBits(static_cast<UInt64>(region) + 1) ^ __builtin_bit_cast(UInt64, value));
  }
};

/// A hash of each cell's labels, or an empty array if the cells have none.
ArrayHandle<Id> FindRegions(const DataSet& data, const std::string& borderField)
{
  using Role = cont::Field::Role;
  const cont::Field* const named = borderField.empty() ? nullptr : &data.GetCellField(borderField);
  ArrayHandle<Id> regions;
  for (IdComponent index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    if (field.IsCellField() &&
        (field.HasRole(Role::Labels) || field.HasRole(Role::Ghosts) || &field == named))
    {
      regions = regions.GetNumberOfValues() > 0 ? regions : CountUp(data.GetNumberOfCells(), 0, 0);
      for (IdComponent component = 0; component < field.GetData().GetNumberOfComponentsFlat(); ++component)
      {
        Invoke(MixIntoRegion{}, GetComponent(field.GetData(), component), regions);
      }
    }
  }
  return regions;
}

struct FlagPoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn point, WholeArrayInOut flags);

  VTKMLIKE_EXEC void operator()(Id point, const auto& flags) const { flags.Set(point, 1); }
};

/// Adds some of the surface's `count` points to the pinned ones.
void Pin(const Pins& pins, const ArrayHandle<Id>& points, Id count)
{
  if (pins.Points.GetNumberOfValues() == 0)
  {
    pins.Points.AllocateAndFill(count, 0);
  }
  Invoke(FlagPoint{}, points, pins.Points);
}

/// Walks over the input from a point that was merged into a new one, for as long as that brings it nearer. So
/// it stays on the same side of a thin wall.
struct WalkToNearest : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn origin,
                                AsPoint<FieldIn>,
                                WholeArrayIn firsts,
                                WholeArrayIn corners,
                                WholeCellSetIn<>,
                                AsPoint<WholeArrayIn>,
                                FieldOut triangle,
                                FieldOut within,
                                FieldOut nearestCorner);

  /// The walk ends at a point with more corners than this, lest many walks each go through them all.
  static constexpr int MostCorners = 1000;

  /// The triangle's first corner is the one with the most weight.
  VTKMLIKE_EXEC void operator()(Id origin,
                                const Vec3f_64& place,
                                const auto& firsts,
                                const auto& corners,
                                const AnyCells& cells,
                                const AnyPoints& points,
                                Id3& triangle,
                                Vec3f_64& within,
                                Id& point) const
  {
    point = origin;
    triangle = Id3(origin);
    within = Vec3f_64(0);
    Float64 least = Norm(place - points.Get(point));
    for (Id from = Absent; from != point && least > 0;)
    {
      from = point;
      Int32 best = Absent;
      Vec3f_64 weights(0);
      int count = 0;
      for (Int32 at = firsts.Get(from); at != Absent && count <= MostCorners;
           at = corners.Get(at).Next, ++count)
      {
        const Triangle candidate(points, cells.GetIndices(at / 3));
        const Vec3f_64 nearest = candidate.FindNearest(place);
        if (const Float64 distance = Norm(place - nearest);
            candidate.IsSound && (distance < least || (distance == least && at < best)))
        {
          least = distance;
          best = at;
          weights = Clamp(candidate.Weigh(nearest), Vec3f_64(0), Vec3f_64(1));
        }
      }
      if (best != Absent && count <= MostCorners)
      {
        const AnyIds ids = cells.GetIndices(best / 3);
        const IdComponent most =
          weights[0] >= Max(weights[1], weights[2]) ? 0 : (weights[1] >= weights[2] ? 1 : 2);
        triangle = Id3(ids[most], ids[(most + 1) % 3], ids[(most + 2) % 3]);
        within = Vec3f_64(weights[(most + 1) % 3], weights[(most + 2) % 3], 0);
        point = triangle[0];
      }
    }
  }
};

/// For each new point, the nearest place on the input.
struct NearestPlaces
{
  cont::CellSet Triangles;
  ArrayHandle<Vec3f_64> Within;
  ArrayHandle<Id> Points;

  NearestPlaces(const cont::CellSet& fine, const UnknownArrayHandle& coordinates, const Coarsened& coarse)
  {
    const Rings rings = LinkRings(fine);
    const ArrayHandle<Id> ids;
    Invoke(WalkToNearest{}, coarse.Origins, coarse.Coordinates, rings.Firsts, rings.Corners, fine,
           coordinates, ArrayHandle<Id3>({ ids.GetStorage().Memory }), Within, Points);
    Triangles =
      cont::CellSet(cont::internal::SingleTypeData(fine.GetNumberOfPoints(), CELL_SHAPE_TRIANGLE, 3, ids));
  }

  UnknownArrayHandle Take(const cont::Field& field) const
  {
    return field.IsLabel() || HasWideIntegers(field.GetData())
      ? Gather(field.GetData(), Points)
      : Sample(field.GetData(), Triangles, CountUp(Points.GetNumberOfValues()), Within, 0);
  }
};

} // namespace

DataSet Decimate::ToTriangles(const DataSet& input) const
{
  if (TargetCount ? *TargetCount < 0 : !(TargetFraction >= 0 && TargetFraction <= 1))
  {
    throw cont::ErrorFilterExecution(TargetCount ? "Decimation needs a target count that is not negative."
                                                 : "Decimation needs a target fraction from 0 to 1.");
  }
  if (input.GetNumberOfCells() == 0)
  {
    return input;
  }
  RequireDimension(input.GetCellSet(), 2, "flat cells");
  Triangulate triangulate;
  triangulate.SetActiveCoordinateSystem(GetActiveCoordinateSystemIndex());
  // Duplicate cells would hide the seams between pieces, whose two sides must be thinned as one.
  return triangulate.Execute(WithoutDuplicates(input));
}

/// `total` is the number of triangles in all partitions. With `held`, the points there and on borders stay.
DataSet Decimate::Reduce(const DataSet& triangles, Id total, const PlaceSet* held)
{
  const Id count = triangles.GetNumberOfCells();
  const ArrayHandle<Id> regions = FindRegions(triangles, BorderField);
  if (count == 0 || (TargetCount ? *TargetCount >= total : TargetFraction == 1))
  {
    return CreateResult(triangles);
  }

  const auto target = static_cast<Id>(TargetCount ? static_cast<Float64>(*TargetCount) *
                                          (static_cast<Float64>(count) / static_cast<Float64>(total))
                                                  : TargetFraction * static_cast<Float64>(count));
  const UnknownArrayHandle coordinates = GetCoordinates(triangles);
  cont::CellSet fine = ListToReshape(triangles.GetCellSet(), "Decimation");
  Pins pins{ GetKeepBorderPoints() || held != nullptr,
             held != nullptr ? held->FlagPoints(coordinates) : ArrayHandle<UInt8>() };
  if (const StitchedSurface surface = Stitch(fine, coordinates); surface.Replacements)
  {
    // The two sides of a texture's seam need their own points, so there the pieces are held together instead.
    const cont::Field* const texture =
      triangles.FindField(cont::Field::Role::TextureCoordinates, Association::Points);
    if (texture != nullptr && IsPassed(triangles, *texture))
    {
      pins.AreBorders = true;
      Pin(pins, surface.SeamPoints, fine.GetNumberOfPoints());
    }
    else
    {
      fine = surface.Cells;
    }
  }
  const Coarsened coarse = CollapseEdges(fine, coordinates, regions, target, pins);
  if (coarse.Triangles.Data.CellCount > target)
  {
    ReachedTarget = false;
    VTKMLIKE_LOG_S(cont::LogLevel::Info,
                   "Decimate stopped at " << coarse.Triangles.Data.CellCount << " triangles, not " << target
                                          << ": any more collapses would change the topology or a border, or "
                                             "turn a triangle over.");
  }

  const std::string& pointsName = triangles.GetCoordinateSystemName(GetActiveCoordinateSystemIndex());
  const MapFields cellMap{ coarse.Triangles.Sources };
  std::optional<NearestPlaces> nearest;
  const auto map = [&](DataSet& result, const cont::Field& field)
  {
    if (!field.IsPointField())
    {
      return cellMap(result, field);
    }
    // Normals get the coordinates as a stand-in, which RenewNormals then replaces.
    if (field.GetName() == pointsName || field.HasRole(cont::Field::Role::Normals))
    {
      return AddInterpolated(result, field, coarse.Coordinates);
    }
    if (!nearest)
    {
      nearest.emplace(fine, coordinates, coarse);
    }
    AddInterpolated(result, field, nearest->Take(field));
  };
  DataSet result = CreateResult(triangles, coarse.Triangles.Over(coarse.Origins.GetNumberOfValues()), map);
  RenewNormals(result, coarse.Coordinates);
  return result;
}

DataSet Decimate::DoExecute(const DataSet& input)
{
  ReachedTarget = true;
  const DataSet triangles = ToTriangles(input);
  return Reduce(triangles, triangles.GetNumberOfCells(), nullptr);
}

cont::PartitionedDataSet Decimate::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  ReachedTarget = true;
  std::vector<DataSet> parts;
  const bool holdsEnds = KeepBorderPoints.value_or(input.GetNumberOfPartitions() > 1);
  std::vector<PlaceSet::Part> boundaries;
  Id total = 0;
  for (const DataSet& partition : input)
  {
    const DataSet& part = parts.emplace_back(ToTriangles(partition));
    total += part.GetNumberOfCells();
    if (holdsEnds && part.GetNumberOfCells() > 0)
    {
      boundaries.push_back(
        FindBoundary(ListToReshape(part.GetCellSet(), "Decimation"), GetCoordinates(part)));
    }
  }
  const PlaceSet ends(boundaries);
  for (DataSet& part : parts)
  {
    part = Reduce(part, total, holdsEnds ? &ends : nullptr);
  }
  return CreateResult(input, cont::PartitionedDataSet(parts));
}

} // namespace vtkmlike::filter::geometry_refinement
