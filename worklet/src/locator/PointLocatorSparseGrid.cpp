#include <vtkmlike/cont/PointLocatorSparseGrid.h>

#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>

namespace vtkmlike::cont
{

using exec::internal::Bins;

struct PointLocatorSparseGrid::Structure
{
  Bins Grid;
  ArrayHandle<Id> Starts;
  IdArray Listed;
};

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

} // namespace

void PointLocatorSparseGrid::SetCoordinates(const CoordinateSystem& coordinates)
{
  Built.reset();
  Coordinates = coordinates;
}

void PointLocatorSparseGrid::SetRange(const RangeType& range)
{
  Built.reset();
  Box = range;
}

void PointLocatorSparseGrid::SetNumberOfBins(const Id3& bins)
{
  if (Max(bins, Id3(1)) != bins || ReduceProduct(Vec3f_64(bins)) > 0x1p30)
  {
    internal::ThrowBadValue("A point locator cannot have {} x {} x {} bins; it needs from 1 to 2^30.",
                            { bins[0], bins[1], bins[2] });
  }
  Built.reset();
  BinCounts = bins;
}

void PointLocatorSparseGrid::Build(DeviceAdapterId device) const
{
  internal::RequireCoordinates(Coordinates);
  const Id points = Coordinates.GetNumberOfPoints();
  if (Built != nullptr && Built->Listed.GetNumberOfValues() == points)
  {
    return;
  }
  internal::Step launch(device, "PointLocatorSparseGrid");
  Bounds box(Box[0], Box[1], Box[2]);
  if (!box.IsNonEmpty())
  {
    const std::vector<Range> ranges = internal::ComputeRanges(launch, Coordinates.GetData(), true);
    box = { ranges[0], ranges[1], ranges[2] };
  }
  const auto built = std::make_shared<Structure>();
  Bins& grid = built->Grid;
  const Vec3f_64 size(box.X.Length(), box.Y.Length(), box.Z.Length());
  const Id3 wanted = BinCounts[0] > 0 ? BinCounts : ChooseBinCounts(size, points);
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
  built->Listed = IdArray::UpTo(points);
  internal::ForEach(launch, points,
                    BinPoint{ grid, internal::ReadPoints(launch, Coordinates.GetData()),
                              internal::ToWrite(launch, keys, points).GetPointer(),
                              internal::ToWrite(launch, built->Listed, points).GetPointer() });
  built->Starts = internal::GroupByKey(launch, keys, built->Listed, ReduceProduct(grid.Counts));
  Built = built;
}

exec::PointLocatorSparseGrid PointLocatorSparseGrid::PrepareForExecution(DeviceAdapterId device,
                                                                         Token& token) const
{
  Build(device.IsValueValid() ? device : DeviceAdapterTagSerial{});
  return { Built->Grid, internal::ReadPoints({ device, &token }, Coordinates.GetData()),
           Built->Starts.PrepareForInput(device, token).GetArray(),
           Built->Listed.PrepareForInput(device, token).GetPointer() };
}

} // namespace vtkmlike::cont
