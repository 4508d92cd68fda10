#include "../FieldMaps.h"
#include <vtkmlike/cont/internal/DataSetBuilder.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

/// The input's flat index for each of the output's.
struct Sampling
{
  Id3 First;
  Id3 Last;
  Id3 Rate;
  Id3 Counts;
  Id3 Strides;

  /// Whether the last step along each axis is as long as the others.
  bool IsEven() const { return Min(First + (Counts - 1) * Rate, Last) == First + (Counts - 1) * Rate; }

  VTKMLIKE_EXEC Id operator()(Id index) const
  {
    return Dot(Min(First + Unflatten(index, Counts[0], Counts[1]) * Rate, Last), Strides);
  }
};

struct SampleAxis
{
  AnyPoints Points;
  Sampling Taken;
  IdComponent Axis;

  VTKMLIKE_EXEC Float64 operator()(Id index) const
  {
    return Points.GetAlong(Axis, Min(Taken.First[Axis] + index * Taken.Rate[Axis], Taken.Last[Axis]));
  }
};

template <typename Real>
UnknownArrayHandle SampleAxes(Launch& launch, const AnyPoints& points, const Sampling& taken)
{
  if (points.Layout == AnyPoints::Kind::Uniform && taken.IsEven())
  {
    return cont::ArrayHandleUniformPointCoordinatesOf<Real>(
      taken.Counts, points.Origin + points.Spacing * Vec3f_64(taken.First),
      points.Spacing * Vec3f_64(taken.Rate));
  }
  const ArrayHandle<Real> axes[3];
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    Map(launch, SampleAxis{ points, taken, axis }, axes[axis], cont::ArrayHandleIndex(taken.Counts[axis]));
  }
  return make_ArrayHandleCartesianProduct(axes[0], axes[1], axes[2]);
}

} // namespace

DataSet ExtractStructured::DoExecute(const DataSet& input)
{
  const cont::UnknownCellSet& cells = input.GetCellSet();
  if (cells.GetData().Rank == 0 || cells.GetData().IsSelected)
  {
    throw cont::ErrorFilterExecution("ExtractStructured needs a structured grid, but was given " +
                                     cells.GetCellSetName() + ".");
  }
  if (Min(SampleRate, Id3(1)) != Id3(1))
  {
    throw cont::ErrorFilterExecution("ExtractStructured needs a sample rate of at least 1 along each axis.");
  }
  FilterLaunch launch("ExtractStructured");
  const UnknownArrayHandle coordinates = GetCoordinates(input);
  const bool isAligned = IsAxisAligned(cells, coordinates);
  const AnyPoints axes = isAligned ? ReadPoints(launch, coordinates) : AnyPoints{};
  const Id3 size = GetGridExtents(input, coordinates);

  Sampling points{ Clamp(Id3(VOI.X.Min, VOI.Y.Min, VOI.Z.Min), Id3(0), size),
                   Clamp(Id3(VOI.X.Max, VOI.Y.Max, VOI.Z.Max), Id3(0), size) - 1,
                   Min(SampleRate, Max(size, Id3(1))), Id3(0), DenseStrides(size) };
  const Id3 span = points.Last - points.First;
  points.Counts = Min(span, Id3(0)) == Id3(0)
    ? (span + (IncludeBoundary ? points.Rate - 1 : Id3(0))) / points.Rate + 1
    : Id3(0);

  // A cell takes the values of the input's cell at its first point.
  const Id3 cellSize = Max(size - 1, Id3(1));
  const Sampling sources{ points.First, cellSize - 1, points.Rate, Max(points.Counts - 1, Id3(1)),
                          DenseStrides(cellSize) };
  const cont::UnknownCellSet grid =
    MakeGrid(points.Counts, "", cont::ArrayHandleUniformPointCoordinates(points.Counts)).GetCellSet();
  const MapFields maps{ launch, Tabulate(launch, grid.GetNumberOfCells(), sources),
                        Tabulate(launch, grid.GetNumberOfPoints(), points) };
  const std::string& name = input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex());
  UnknownArrayHandle sampled;
  if (isAligned)
  {
    sampled = IsDouble(coordinates) ? SampleAxes<Float64>(launch, axes, points)
                                    : SampleAxes<Float32>(launch, axes, points);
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
    ? CreateResultCoordinateSystem(input, grid, { name, sampled }, maps)
    : CreateResult(input, grid, maps);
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
