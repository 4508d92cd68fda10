#include "../Images.h"
#include "../Reals.h"
#include "Convolve.h"
#include <vtkmlike/cont/internal/ToText.h>
#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/filter/image_processing/GaussianSmooth.h>

#include <cmath>

namespace vtkmlike::filter::image_processing
{

using namespace filter::internal;

namespace
{

/// The least and the greatest step along one axis of a rectilinear grid.
struct StepRange
{
  AnyScalars Ticks;

  VTKMLIKE_EXEC Vec2f_64 operator()(Id index) const
  {
    return Vec2f_64(Ticks.Get(index + 1) - Ticks.Get(index));
  }
  VTKMLIKE_EXEC Vec2f_64 operator()(const Vec2f_64& a, const Vec2f_64& b) const
  {
    return { Min(a[0], b[0]), Max(a[1], b[1]) };
  }
};

/// A rectilinear grid serves too if its steps are even, as they are in a rank's piece of an image.
Float64 FindSpacing(const UnknownArrayHandle& coordinates, IdComponent axis)
{
  const AnyPoints grid = DescribePoints(coordinates);
  if (grid.Layout != AnyPoints::Kind::Rectilinear)
  {
    return Abs(grid.Spacing[axis]) * Magnitude(grid.Directions[axis]);
  }
  cont::internal::Step launch(Invoke.GetDevice(), "FindSpacing");
  const StepRange steps{ ReadPoints(launch, coordinates).Axes[axis] };
  const Vec2f_64 range = Reduce(launch, cont::make_ArrayHandleImplicit(steps, grid.Dimensions[axis] - 1),
                                Vec2f_64(Nan64()), steps);
  const Float64 spacing = Abs(range[0] + range[1]) / 2;
  if (!(range[1] - range[0] <= 0.01 * spacing))
  {
    throw cont::ErrorFilterExecution(
      "Gaussian smoothing needs evenly spaced points, but the steps along axis " + std::to_string(axis) +
      " range from " + cont::internal::ToText(range[0]) + " to " + cont::internal::ToText(range[1]) +
      ". Probe the grid with a uniform one first.");
  }
  return spacing;
}

/// `sigma` is in steps. A mirrored image repeats after twice its extent, so the bell's far parts are folded
/// back.
std::vector<Float64> SampleBell(Float64 sigma, Id radius, Id extent)
{
  std::vector<Float64> weights(static_cast<std::size_t>(Min(radius, extent)));
  Float64 total = 1;
  for (Id distance = 1; distance <= radius; ++distance)
  {
    const Float64 deviations = static_cast<Float64>(distance) / sigma;
    const Float64 weight = std::exp(-deviations * deviations / 2);
    total += 2 * weight;
    const Id within = distance % (2 * extent);
    if (const Id folded = Min(within, 2 * extent - within); folded > 0)
    {
      weights[static_cast<std::size_t>(folded - 1)] += weight;
    }
  }
  for (Float64& weight : weights)
  {
    weight /= total;
  }
  return weights;
}

/// `mostLayers` limits the bell's reach.
SeparableKernel MakeBells(const DataSet& input,
                          const UnknownArrayHandle& coordinates,
                          bool isOfCells,
                          const Vec3f_64& sigma,
                          Float64 radiusFactor,
                          std::optional<Id> mostLayers)
{
  const Id3 points = cont::internal::GetGridExtents(input, coordinates);
  if (const AnyPoints grid = DescribePoints(coordinates);
      grid.Layout == AnyPoints::Kind::Explicit || grid.Dimensions != points)
  {
    throw cont::ErrorFilterExecution(
      "Gaussian smoothing needs an image, but this grid's points are listed one by one. "
      "Probe it with a uniform grid first.");
  }
  SeparableKernel kernel;
  // An axis of one point is left out, so that the rows of any flat image are long.
  for (IdComponent axis = 0, used = 0; axis < 3; ++axis)
  {
    if (points[axis] == 1)
    {
      continue;
    }
    const Float64 steps = sigma[axis] > 0 ? sigma[axis] / FindSpacing(coordinates, axis) : 0;
    // Just above a half, so that the spacing's last bits do not decide between two radii.
    const Float64 reach = Floor(radiusFactor * steps + 0.500001);
    if (!(reach <= 0x1p24))
    {
      throw cont::ErrorFilterExecution("Along axis " + std::to_string(axis) +
                                       " the Gaussian would reach over " + cont::internal::ToText(reach) +
                                       " points, and the limit is 2^24.");
    }
    const auto radius = static_cast<Id>(reach);
    if (mostLayers && radius > *mostLayers)
    {
      throw cont::ErrorFilterExecution("On several ranks this smoothing needs SetGhostLayers(" +
                                       std::to_string(radius) + ") or more, but has " +
                                       std::to_string(*mostLayers) + ".");
    }
    kernel.Extents[used] = points[axis] - Id{ isOfCells };
    kernel.Weights[static_cast<std::size_t>(used)] = SampleBell(steps, radius, kernel.Extents[used]);
    ++used;
  }
  return kernel;
}

/// A *gap* is a value that is hidden or not finite. Where a field has gaps, each number is convolved together
/// with a weight, its *share*, which is 0 in a gap. The first result is then divided by the second.
struct WithGaps : OneForm<WorkletMapField>
{
  Id Components;

  template <typename Real>
  VTKMLIKE_INLINE bool IsGap(Id index, Real number, const Classes& hidden) const
  {
    return !IsFinite(number) || (hidden.GetNumberOfValues() > 0 && hidden.Get(index / Components) != 0);
  }
};

struct AddShare : WithGaps
{
  using ControlSignature = void(FieldIn, WholeArrayIn hidden, FieldOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);

  /// A power of two changes no digit, and one this small keeps the sums of the largest numbers finite.
  template <typename Real>
  VTKMLIKE_EXEC Vec<Real, 2> operator()(Id index, Real number, const Classes& hidden) const
  {
    return IsGap(index, number, hidden) ? Vec<Real, 2>(0) : Vec<Real, 2>(number, 1) / Real{ 8 };
  }
};

struct DivideByShare : WithGaps
{
  using ControlSignature = void(FieldIn, WholeArrayIn hidden, FieldIn, FieldOut);
  using ExecutionSignature = _4(WorkIndex, _1, _2, _3);

  template <typename Real>
  VTKMLIKE_EXEC Real operator()(Id index, Real number, const Classes& hidden, const Vec<Real, 2>& sums) const
  {
    return IsGap(index, number, hidden) ? number : sums[0] / sums[1];
  }
};

template <typename Real>
UnknownArrayHandle ConvolveAroundGaps(const UnknownArrayHandle& values,
                                      const ArrayHandle<UInt8>& hidden,
                                      const SeparableKernel& kernel)
{
  const IdComponent components = values.GetNumberOfComponentsFlat();
  const WithGaps gaps{ {}, components };
  const auto numbers = ViewAs<Real>(StoreAs(ScalarTypeOf<Real>, values));
  UnknownArrayHandle pairs(Compute<Vec<Real, 2>>(AddShare{ gaps }, numbers, hidden).GetStorage().Memory,
                           ScalarTypeOf<Real>, 2 * components);
  pairs = Convolve(pairs, kernel, {});
  const auto means = Compute<Real>(DivideByShare{ gaps }, numbers, hidden, ViewAs<Vec<Real, 2>>(pairs));
  return { means.GetStorage().Memory, ScalarTypeOf<Real>, components };
}

/// A flag for each of a field's values, or an empty array if none is hidden.
ArrayHandle<UInt8> FlagHiddenValues(const DataSet& input, const cont::Field& field)
{
  const ArrayHandle<UInt8> flags = field.IsCellField()
    ? FlagBits(cont::ClassifyCells(input), CellClassification::Hidden, false)
    : FlagBits(cont::ClassifyPoints(input), PointClassification::Hidden, false);
  return flags.GetNumberOfValues() > 0 && FindFlagged(flags).GetNumberOfValues() > 0 ? flags
                                                                                     : ArrayHandle<UInt8>();
}

UnknownArrayHandle SmoothValues(const UnknownArrayHandle& values,
                                const ArrayHandle<UInt8>& hidden,
                                const SeparableKernel& kernel)
{
  if (hidden.GetNumberOfValues() == 0)
  {
    const Flag isNotFinite;
    if (UnknownArrayHandle smooth = Convolve(values, kernel, isNotFinite.GetPole()); !isNotFinite.IsRaised())
    {
      return smooth;
    }
  }
  return FitsFloats(values.GetErased().Scalar) ? ConvolveAroundGaps<Float32>(values, hidden, kernel)
                                               : ConvolveAroundGaps<Float64>(values, hidden, kernel);
}

struct RoundValue : WorkletMapField
{
  using ControlSignature = void(AsComponents<FieldIn>, AsComponents<FieldOut>);
  using FastTypes = List<>;

  template <typename Value>
  VTKMLIKE_EXEC void operator()(const Value& value, Value& rounded) const
  {
    rounded = value;
  }
};

} // namespace

DataSet GaussianSmooth::DoExecute(const DataSet& input)
{
  for (const Float64 setting : { Sigma[0], Sigma[1], Sigma[2], RadiusFactor })
  {
    if (!(setting >= 0 && IsFinite(setting)))
    {
      throw cont::ErrorFilterExecution(
        "Gaussian smoothing needs a sigma and a radius factor that are finite and at least 0, not " +
        cont::internal::ToText(setting) + ".");
    }
  }
  const cont::Field& field = RequireField(input, Association::Any, 0);
  if (field.IsLabel() || (!field.IsPointField() && !field.IsCellField()))
  {
    throw cont::ErrorFilterExecution("The field \"" + field.GetName() + "\" cannot be smoothed, since " +
                                     (field.IsLabel()
                                        ? "it holds labels, ids or marks, which are never blended."
                                        : "it is neither a point nor a cell field."));
  }
  RequireGrid(input);
  SeparableKernel kernel;
  if (field.GetNumberOfValues() > 0)
  {
    kernel = MakeBells(input, GetCoordinates(input), field.IsCellField(), Sigma, RadiusFactor,
                       GetPeers().Ranks > 1 ? std::optional(GhostLayers) : std::nullopt);
  }
  UnknownArrayHandle smooth = SmoothValues(field.GetData(), FlagHiddenValues(input, field), kernel);
  if ((RoundIntegers || field.HasRole(cont::Field::Role::Colors)) &&
      field.GetData().GetErased().Scalar < ScalarType::Float32)
  {
    UnknownArrayHandle rounded = field.GetData().NewInstanceBasic();
    Invoke(RoundValue{}, smooth, rounded);
    smooth = rounded;
  }
  return CreateResultField(input,
                           DeriveField(input, field, GetOutputFieldName(), field.GetAssociation(), smooth));
}

} // namespace vtkmlike::filter::image_processing
