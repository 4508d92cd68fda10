#include "Grid.h"

#include "../Worklets.h"
#include "Shape.h"

#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/resampling/Probe.h>

namespace vtkmlike::rendering::internal
{
namespace
{

using exec::internal::AnyPoints;

AnyPoints DescribePoints(const UnknownArrayHandle& coordinates)
{
  AnyPoints points;
  coordinates.GetErased().GetAsPoints(points);
  return points;
}

struct FindPlane : MapOnce
{
  using ControlSignature = void(FieldIn, AsPoint<WholeArrayIn>, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  Id3 Size;
  Vec3f_64 Origin;
  Vec3f_64 Steps;

  template <typename Points>
  VTKMLIKE_EXEC Float32 operator()(Id index, const Points& points) const
  {
    IdComponent axis = 0;
    Id stride = 1;
    for (; axis < 2 && index >= Size[axis]; ++axis)
    {
      index -= Size[axis];
      stride *= Size[axis];
    }
    return static_cast<Float32>((points.Get(index * stride)[axis] - Origin[axis]) / Steps[axis]);
  }
};

/// What the ranks must agree on.
struct VolumeFacts
{
  Bounds Box{};
  Float64 Cells = 0;
  Float64 CellWidth = Infinity64();
  Id Meshes = 0;

  void Include(const VolumeFacts& other)
  {
    *this = { Box + other.Box, Cells + other.Cells, Min(CellWidth, other.CellWidth), Meshes + other.Meshes };
  }
};

bool IsRegularVolume(const DataSet& model)
{
  const AnyPoints points = DescribePoints(model.GetCoordinateSystem().GetData());
  return model.GetCellSet().IsType<cont::CellSetStructured<3>>() &&
    points.Layout != AnyPoints::Kind::Explicit && points.Dimensions == model.GetCellSet().GetData().Points;
}

Vec3f_64 LocatePoint(const UnknownArrayHandle& coordinates, const Id3& place)
{
  const AnyPoints points = DescribePoints(coordinates);
  if (points.Layout != AnyPoints::Kind::Rectilinear)
  {
    return points.GetAt(place);
  }
  const std::vector<Id> index(1,
                              place[0] + points.Dimensions[0] * (place[1] + points.Dimensions[1] * place[2]));
  return SurveyPoints(PickValues(coordinates, cont::make_ArrayHandle(index, CopyFlag::On)), {}).Box.Center();
}

Grid ReadGrid(const DataSet& model)
{
  const UnknownArrayHandle coordinates = model.GetCoordinateSystem().GetData();
  Grid grid;
  grid.Points = model.GetCellSet().GetData().Points;
  grid.High = grid.Points - 1;
  grid.Omitted = cont::ClassifyCells(model);
  if (grid.Omitted.GetNumberOfValues() > 0)
  {
    const Bounds cells =
      SurveyPoints(cont::ArrayHandleUniformPointCoordinatesOf<Float64>(grid.High), grid.Omitted).Box;
    if (!cells.IsNonEmpty())
    {
      return {};
    }
    grid.Low = cells.MinCorner();
    grid.High = cells.MaxCorner() + 1.0;
  }
  grid.Values = model.GetField(ValuesName).GetData();
  grid.AreValuesAtPoints = model.HasPointField(ValuesName);
  grid.Origin = LocatePoint(coordinates, Id3(0));
  const Vec3f_64 first = LocatePoint(coordinates, grid.Low);
  grid.Corners.push_back(first);
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    Id3 end(0);
    end[axis] = grid.Points[axis] - 1;
    grid.Steps[axis] = (LocatePoint(coordinates, end) - grid.Origin) / static_cast<Float64>(end[axis]);
    end = grid.Low;
    end[axis] = grid.High[axis];
    const Vec3f_64 edge = LocatePoint(coordinates, end) - first;
    for (std::size_t corner = 0; corner < std::size_t{ 1 } << axis; ++corner)
    {
      grid.Corners.push_back(grid.Corners[corner] + edge);
    }
  }
  if (!(Abs(Dot(Cross(DirectionOf(grid.Steps[0]), DirectionOf(grid.Steps[1])), DirectionOf(grid.Steps[2]))) >
        1e-9))
  {
    throw cont::ErrorBadValue(
      "A volume's grid must have finite coordinates, and a thickness along each axis.");
  }
  if (DescribePoints(coordinates).Layout == AnyPoints::Kind::Rectilinear)
  {
    Invoke(
      FindPlane{
        {}, grid.Points, grid.Origin, Vec3f_64(grid.Steps[0][0], grid.Steps[1][1], grid.Steps[2][2]) },
      ArrayHandleIndex(ReduceSum(grid.Points)), coordinates, grid.Planes);
  }
  return grid;
}

DataSet MakeUniformModel(const Id3& points, const Vec3f_64& origin, const Vec3f_64& spacing)
{
  cont::CellSetStructured<3> cells;
  cells.SetPointDimensions(points);
  DataSet model;
  model.AddCoordinateSystem(PointsName,
                            cont::ArrayHandleUniformPointCoordinatesOf<Float64>(points, origin, spacing));
  model.SetCellSet(cells);
  return model;
}

/// Joins the ranks' samples, which are NaN outside their pieces, and gives each a slab of the grid.
DataSet ShareSamples(
  const ArrayHandle<Float64>& samples, Id3 points, Vec3f_64 origin, const Vec3f_64& spacing, Peers& peers)
{
  const auto portal = samples.ReadPortal();
  std::vector<UInt64> bits(static_cast<std::size_t>(samples.GetNumberOfValues()));
  std::transform(portal.GetArray(), portal.GetArray() + bits.size(), bits.begin(),
                 [](Float64 value)
                 { return IsNan(value) ? ~UInt64{ 0 } : __builtin_bit_cast(UInt64, value); });
  peers.KeepLeast(bits);

  const Id layer = points[0] * points[1];
  const Id first = (points[2] - 1) * peers.Rank / peers.Ranks;
  points[2] = (points[2] - 1) * (peers.Rank + 1) / peers.Ranks - first + 1;
  if (points[2] < 2)
  {
    return {};
  }
  origin[2] += spacing[2] * static_cast<Float64>(first);
  std::vector<Float64> slab(static_cast<std::size_t>(layer * points[2]));
  std::transform(bits.begin() + first * layer, bits.begin() + (first + points[2]) * layer, slab.begin(),
                 [](UInt64 word) { return __builtin_bit_cast(Float64, word); });
  DataSet model = MakeUniformModel(points, origin, spacing);
  model.AddPointField(ValuesName, cont::make_ArrayHandleMove(std::move(slab)));
  return model;
}

/// Samples a mesh on a grid of cubes. That has 64 points for each cell, but for a smooth boundary at least 4
/// for each pixel or else 128^3, and at most 256^3.
DataSet Resample(DataSet model, const VolumeFacts& whole, bool areLabels, Id pixels, Peers& peers)
{
  const Vec3f_64 size = whole.Box.MaxCorner() - whole.Box.MinCorner();
  const Vec3f_64 shares = size / FindLargest(size);
  if (!(ReduceProduct(shares) > 0))
  {
    throw cont::ErrorBadValue("Only solid cells can be drawn as a volume, and these data are flat.");
  }
  const Float64 wanted = Clamp(64 * whole.Cells, Min(4 * static_cast<Float64>(pixels), 0x1p21), 0x1p24);
  const Id3 points = Clamp(Round(shares * Cbrt(wanted / ReduceProduct(shares))), Vec3f_64(2), Vec3f_64(2048));
  const Vec3f_64 spacing = size / Vec3f_64(points - 1);
  DataSet uniform = MakeUniformModel(points, whole.Box.MinCorner(), spacing);

  ArrayHandle<Float64> samples;
  if (model.GetNumberOfCells() > 0)
  {
    cont::Field values = model.GetField(ValuesName);
    cont::ArrayCopyShallowIfPossible(values.GetData(), samples);
    values.SetData(samples);
    values.SetRole(cont::Field::Role::Labels, areLabels);
    model.AddField(values);
    model.RemoveField(NormalsName, cont::Field::Association::Points);
    filter::resampling::Probe probe;
    probe.SetGeometry(uniform);
    cont::ArrayCopyShallowIfPossible(probe.Execute(model).GetPointField(ValuesName).GetData(), samples);
  }
  else
  {
    samples.AllocateAndFill(ReduceProduct(points), Nan64());
  }
  if (peers.Ranks > 1)
  {
    return ShareSamples(samples, points, whole.Box.MinCorner(), spacing, peers);
  }
  uniform.AddPointField(ValuesName, samples);
  return uniform;
}

VolumeFacts Describe(const Grid& grid)
{
  VolumeFacts facts;
  for (const Vec3f_64& corner : grid.Corners)
  {
    facts.Box.Include(corner);
    facts.CellWidth = Min(Min(LengthOf(grid.Steps[0]), LengthOf(grid.Steps[1])), LengthOf(grid.Steps[2]));
  }
  return facts;
}

} // namespace

Grid MakeGrid(const DataSet& model, bool areLabels, Id pixels, Peers& peers)
{
  const bool hasPoints = model.GetNumberOfPoints() > 0;
  if (hasPoints && (!model.HasField(ValuesName) || !MayHaveSolids(model.GetCellSet())))
  {
    throw cont::ErrorBadValue(model.HasField(ValuesName)
                                ? "Only solid cells can be drawn as a volume, and these data have none."
                                : "A volume needs a field to draw.");
  }
  VolumeFacts own;
  own.Cells = static_cast<Float64>(model.GetNumberOfCells());
  own.Meshes = hasPoints && !IsRegularVolume(model) ? 1 : 0;
  DataSet regular = model;
  if (peers.Combine(own).Meshes > 0)
  {
    own.Box = FindModelBounds(model);
    regular = Resample(model, peers.Combine(own), areLabels, pixels, peers);
  }
  Grid grid;
  if (regular.GetNumberOfPoints() > 0)
  {
    grid = ReadGrid(regular);
  }
  const VolumeFacts whole = peers.Combine(Describe(grid));
  grid.Diagonal = DiagonalOf(whole.Box);
  grid.CellWidth = whole.CellWidth;
  return grid;
}

void ChooseOpacity(Coloring& coloring, const Spread& spread)
{
  coloring.Table = coloring.Table.MakeDeepCopy();
  coloring.Table.RescaleToRange(Range(0, 1));
  coloring.Table.ClearAlpha();
  const Float64 mean = spread.Sum / spread.Count;
  const Float64 deviation = Sqrt(Max(spread.Squares / spread.Count - mean * mean, 0.0));
  if (coloring.Scale == Coloring::Categories && coloring.Values.Length() > 0)
  {
    // Only the label 0 is clear.
    const Float64 zero = -coloring.Values.Min / coloring.Values.Length();
    const Float64 half = 0.5 / coloring.Values.Length();
    coloring.Table.AddSegmentAlpha(0, 0.3F, 1, 0.3F);
    if (Range(0, 1).Contains(zero))
    {
      coloring.Table.AddSegmentAlpha(Max(zero - half, 0.0), 0.3F, Min(zero + half, 1.0), 0.3F);
      coloring.Table.AddSegmentAlpha(Max(zero - half / 2, 0.0), 0, Min(zero + half / 2, 1.0), 0);
    }
    return;
  }
  if (!(deviation > 1e-6) || !(mean < 1))
  {
    coloring.Table.AddSegmentAlpha(0, 0.02F, 1, 0.02F);
    return;
  }
  // A few extreme values would otherwise leave all else faint.
  const Float64 top = mean + Min(6 * deviation, 0.75 * (1 - mean));
  constexpr int steps = 16;
  coloring.Table.AddSegmentAlpha(0, 0, 1, 0.8F);
  for (int step = 0; step <= steps; ++step)
  {
    const Float64 share = static_cast<Float64>(step) / steps;
    coloring.Table.AddPointAlpha(Lerp(mean, top, share), static_cast<Float32>(0.8 * Pow(share, 4)));
  }
}

} // namespace vtkmlike::rendering::internal
