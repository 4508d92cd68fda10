#include <vtkmlike/cont/PointLocatorSparseGrid.h>

#include "LazyStructure.h"

#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>

namespace vtkmlike::cont
{

using exec::internal::Bins;

namespace internal
{

struct BinnedPoints
{
  Bins Grid;
  /// Where each bin's points start in `Listed`, and then the end.
  ArrayHandle<Id> Starts;
  IdArray Listed;
};

} // namespace internal

using internal::BinnedPoints;

namespace
{

struct BinPoint
{
  Bins Grid;
  exec::internal::AnyPoints Points;
  exec::internal::MutableIdPointer Keys;
  exec::internal::MutableIdPointer Listed;

  VTKMLIKE_EXEC void operator()(Id point) const
  {
    Keys.Set(point, Grid.Flatten(Grid.Find(Points.Get(point))));
    Listed.Set(point, point);
  }
};

/// Halves the bins' longest side until there are about half as many bins as points.
Id3 ChooseBinCounts(const Vec3f_64& size, Id points)
{
  Id3 counts(1);
  while (3 * ReduceProduct(counts) < points)
  {
    const Vec3f_64 sides = size / Vec3f_64(counts);
    counts[sides[0] >= Max(sides[1], sides[2]) ? 0 : (sides[1] >= sides[2] ? 1 : 2)] *= 2;
  }
  return counts;
}

/// An empty `box` stands for the points' bounds, and `counts` of 0 for ChooseBinCounts.
BinnedPoints SortIntoBins(DeviceAdapterId device,
                          const UnknownArrayHandle& coordinates,
                          Bounds box,
                          const Id3& counts)
{
  internal::Step launch(device, "PointLocatorSparseGrid");
  const Id points = coordinates.GetNumberOfValues();
  if (!box.IsNonEmpty())
  {
    const std::vector<Range> ranges = internal::ComputeRanges(launch, coordinates, true);
    box = { ranges[0], ranges[1], ranges[2] };
  }
  BinnedPoints binned;
  Bins& grid = binned.Grid;
  const Vec3f_64 size(box.X.Length(), box.Y.Length(), box.Z.Length());
  const Id3 wanted = counts[0] > 0 ? counts : ChooseBinCounts(size, points);
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    // Any other axis keeps its one bin.
    if (const Float64 scale = static_cast<Float64>(wanted[axis]) / size[axis]; scale > 0 && IsFinite(scale))
    {
      grid.Origin[axis] = box.MinCorner()[axis];
      grid.Scale[axis] = scale;
      grid.Counts[axis] = wanted[axis];
    }
  }
  const IdArray keys = IdArray::UpTo(ReduceProduct(grid.Counts));
  binned.Listed = IdArray::UpTo(points);
  internal::ForEach(launch, points,
                    BinPoint{ grid, internal::ReadPoints(launch, coordinates),
                              internal::ToWrite(launch, keys, points).GetPointer(),
                              internal::ToWrite(launch, binned.Listed, points).GetPointer() });
  binned.Starts = internal::GroupByKey(launch, keys, binned.Listed, ReduceProduct(grid.Counts));
  return binned;
}

} // namespace

struct PointLocatorSparseGrid::Structure : internal::LazyStructure<BinnedPoints>
{
};

std::shared_ptr<PointLocatorSparseGrid::Structure> PointLocatorSparseGrid::NewStructure()
{
  return std::make_shared<Structure>();
}

void PointLocatorSparseGrid::SetCoordinates(const CoordinateSystem& coordinates)
{
  Built = NewStructure();
  Coordinates = coordinates;
}

void PointLocatorSparseGrid::SetRange(const RangeType& range)
{
  Built = NewStructure();
  Box = range;
}

void PointLocatorSparseGrid::SetNumberOfBins(const Id3& bins)
{
  if (Max(bins, Id3(1)) != bins || ReduceProduct(Vec3f_64(bins)) > 0x1p30)
  {
    internal::ThrowBadValue("A point locator cannot have {} x {} x {} bins; it needs from 1 to 2^30.",
                            { bins[0], bins[1], bins[2] });
  }
  Built = NewStructure();
  BinCounts = bins;
}

void PointLocatorSparseGrid::Build(DeviceAdapterId device) const
{
  internal::RequireCoordinates(Coordinates);
  const Id points = Coordinates.GetNumberOfPoints();
  Built->Update([&](const BinnedPoints& binned) { return binned.Listed.GetNumberOfValues() == points; },
                [&] {
                  return SortIntoBins(device, Coordinates.GetData(), { Box[0], Box[1], Box[2] }, BinCounts);
                });
}

exec::PointLocatorSparseGrid PointLocatorSparseGrid::PrepareForExecution(DeviceAdapterId device,
                                                                         Token& token) const
{
  Build(device.IsValueValid() ? device : DeviceAdapterTagSerial{});
  const BinnedPoints& binned = Built->Get();
  return { binned.Grid, internal::ReadPoints({ device, &token }, Coordinates.GetData()),
           binned.Starts.PrepareForInput(device, token).GetArray(),
           binned.Listed.PrepareForInput(device, token).GetPointer() };
}

} // namespace vtkmlike::cont
