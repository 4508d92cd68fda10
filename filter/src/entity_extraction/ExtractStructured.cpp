#include "../FieldMaps.h"
#include "../Images.h"
#include <vtkmlike/cont/internal/DataSetBuilder.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

/// The input's flat index for each of the output's.
struct Sampling : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  Id3 First;
  Id3 Last;
  Id3 Rate;
  Id3 Counts;
  Id3 Strides;

  /// Whether the last step along each axis is as long as the others.
  bool IsEven() const { return Min(First + (Counts - 1) * Rate, Last) == First + (Counts - 1) * Rate; }

  VTKMLIKE_EXEC void operator()(Id index, Id& source) const
  {
    source = Dot(Min(First + Unflatten(index, Counts[0], Counts[1]) * Rate, Last), Strides);
  }
};

struct SampleAxis : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsPoint<WholeArrayIn>, FieldOut);
  using ExecutionSignature = _3(_1, _2);
  Sampling Taken;
  IdComponent Axis;

  VTKMLIKE_EXEC Float64 operator()(Id index, const AnyPoints& grid) const
  {
    return grid.GetAlong(Axis, Min(Taken.First[Axis] + index * Taken.Rate[Axis], Taken.Last[Axis]));
  }
};

template <typename Real>
UnknownArrayHandle SampleAxes(const UnknownArrayHandle& coordinates, const Sampling& taken)
{
  const AnyPoints points = DescribePoints(coordinates);
  if (points.Layout == AnyPoints::Kind::Uniform && taken.IsEven())
  {
    return cont::ArrayHandleUniformPointCoordinatesOf<Real>(
      taken.Counts, points.Origin + points.Spacing * Vec3f_64(taken.First),
      points.Spacing * Vec3f_64(taken.Rate));
  }
  const auto along = [&](IdComponent axis) {
    return Compute<Real>(SampleAxis{ {}, taken, axis }, ArrayHandleIndex(taken.Counts[axis]), coordinates);
  };
  return make_ArrayHandleCartesianProduct(along(0), along(1), along(2));
}

/// The cells of the points that are taken from a grid of this size, with their global start and dimensions.
cont::CellSet SampleCells(const CellData& input, const Id3& size, const Sampling& taken)
{
  CellData cells =
    cont::internal::MakeGrid(taken.Counts, "", cont::ArrayHandleUniformPointCoordinates(taken.Counts))
      .GetCellSet()
      .GetData();
  // Each cell set leaves out the axes with one point, unless it was given all three.
  for (IdComponent axis = 0, from = 0, to = 0; axis < 3; ++axis)
  {
    if (taken.Counts[axis] != 1)
    {
      cells.Start[to] = taken.Counts[axis] > 0 ? input.Start[from] + taken.First[axis] : 0;
      cells.WholePoints[to++] = input.WholePoints[from];
    }
    from += size[axis] != 1 || size == input.Points ? 1 : 0;
  }
  return cont::CellSet(cells);
}

} // namespace

DataSet ExtractStructured::DoExecute(const DataSet& input)
{
  const cont::UnknownCellSet& cells = input.GetCellSet();
  RequireGrid(input);
  if (Min(SampleRate, Id3(1)) != Id3(1))
  {
    throw cont::ErrorFilterExecution(
      "Extracting part of a grid needs a sample rate of at least 1 along each axis.");
  }
  const UnknownArrayHandle coordinates = GetCoordinates(input);
  const Id3 size = cont::internal::GetGridExtents(input, coordinates);

  Sampling points{ {},
                   Clamp(Id3(VOI.X.Min, VOI.Y.Min, VOI.Z.Min), Id3(0), size),
                   Clamp(Id3(VOI.X.Max, VOI.Y.Max, VOI.Z.Max), Id3(0), size) - 1,
                   Min(SampleRate, Max(size, Id3(1))),
                   Id3(0),
                   DenseStrides(size) };
  const Id3 span = points.Last - points.First;
  points.Counts = Min(span, Id3(0)) == Id3(0)
    ? (span + (IncludeBoundary ? points.Rate - 1 : Id3(0))) / points.Rate + 1
    : Id3(0);

  // A cell takes the values of the input's cell at its first point.
  const Id3 cellSize = Max(size - 1, Id3(1));
  const Sampling sources{
    {}, points.First, cellSize - 1, points.Rate, Max(points.Counts - 1, Id3(1)), DenseStrides(cellSize)
  };
  const cont::UnknownCellSet grid = SampleCells(cells.GetData(), size, points);
  MapFields maps;
  const auto mapField = [&](DataSet& result, const cont::Field& field)
  {
    if (field.IsCellField() && !maps.Cells)
    {
      maps.Cells = Compute<Id>(sources, ArrayHandleIndex(grid.GetNumberOfCells()));
    }
    if (field.IsPointField() && !maps.Points)
    {
      maps.Points = Compute<Id>(points, ArrayHandleIndex(grid.GetNumberOfPoints()));
    }
    maps(result, field);
  };
  const std::string& name = input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex());
  UnknownArrayHandle sampled;
  if (IsAxisAligned(cells, coordinates))
  {
    sampled = IsDouble(coordinates) ? SampleAxes<Float64>(coordinates, points)
                                    : SampleAxes<Float32>(coordinates, points);
  }
  else if (coordinates.IsType<cont::ArrayHandleImagePointCoordinates>() && points.IsEven())
  {
    const auto image = coordinates.AsArrayHandle<cont::ArrayHandleImagePointCoordinates>();
    ImagePlacement place = image.GetPlacement();
    place.Origin = place.Locate(points.First);
    place.Spacing *= Vec3f_64(points.Rate);
    if (image.GetDimensions() == size)
    {
      sampled = cont::ArrayHandleImagePointCoordinates(points.Counts, place);
    }
  }
  DataSet result = sampled.IsValid() && IsPassed(input, input.GetPointField(name))
    ? CreateResultCoordinateSystem(input, grid, { name, sampled }, mapField)
    : CreateResult(input, grid, mapField);
  if (input.GetGridPlace() && input.GetGridPlace()->Points == size && ReduceProduct(points.Counts) > 0)
  {
    // With every point taken, the indices stay those of the input, as in VTK.
    const cont::GridPlace& old = *input.GetGridPlace();
    const bool isDense = points.Rate == Id3(1);
    result.SetGridPlace(cont::GridPlace{ .Start = isDense ? old.Start + points.First : Id3(0),
                                         .Points = points.Counts,
                                         .Image = isDense ? old.Image : std::nullopt,
                                         .AnatomicalSpace = old.AnatomicalSpace });
  }
  return result;
}

} // namespace vtkmlike::filter::entity_extraction
