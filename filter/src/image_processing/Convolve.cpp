// A host takes all three axes in one pass over memory, with vectors along the rows. A GPU, and a host if the
// rows are too short for that, takes a pass for each. Both add the same terms in the same order.
#include "Convolve.h"
#include "../Reals.h"
#include "../volume/Addresses.h"

#include <algorithm>
#include <memory>

namespace vtkmlike::filter::internal
{

namespace
{

/// The kernel along one axis of an array of numbers.
template <typename Real>
struct AxisKernel
{
  const Real* Weights;
  Id Radius;
  Id Extent;
  Id Stride;

  /// The index that stands for one beyond a face.
  VTKMLIKE_INLINE Id Mirror(Id index) const
  {
    return index < 0 ? -1 - index : (index < Extent ? index : Max(2 * Extent - 1 - index, Id{ 0 }));
  }

  /// What two neighbours add to the centre's value. It is exactly 0 if all three are equal.
  VTKMLIKE_INLINE static Real Pull(Real weight, Real low, Real high, Real twiceCenter)
  {
    return weight * ((low + high) - twiceCenter);
  }
};

template <typename Real>
using AxisKernels = std::array<AxisKernel<Real>, 3>;

/// An item gives `Run` neighbours along the axis, which share their loads.
template <typename In, typename Real, int Run>
struct ConvolveRun
{
  const In* From;
  Real* To;
  AxisKernel<Real> Axis;
  Id Runs;
  Flag::Pole IsNotFinite;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    const Id3 at = Unflatten(item, Axis.Stride, Runs);
    const Id line = at[0] + at[2] * Axis.Extent * Axis.Stride;
    const Id first = Run * at[1];
    // As Mirror does, but from this run's start, so that a GPU works in 32 bits.
    const auto before = static_cast<Int32>(Min(first, Id{ 1 } << 29));
    const auto after = static_cast<Int32>(Min(Axis.Extent - 1 - first, Id{ 1 } << 29));
    const In* const start = From + line + first * Axis.Stride;
    const auto loadBelow = [&](Int32 distance)
    { return static_cast<Real>(start[Max(-distance, distance - 1 - 2 * before) * Axis.Stride]); };
    const auto loadAbove = [&](Int32 distance)
    { return static_cast<Real>(start[Max(Min(distance, 2 * after + 1 - distance), -before) * Axis.Stride]); };
    Vec<Real, Run> sums = GenerateVec<Real, Run>(loadAbove);
    const Vec<Real, Run> twice = sums + sums;
    Vec<Real, Run> lows = sums;
    Vec<Real, Run> highs = sums;
    VTKMLIKE_UNROLL
    for (Int32 distance = 1; distance <= static_cast<Int32>(Axis.Radius); ++distance)
    {
      const Real lowest = loadBelow(distance);
      const Real highest = loadAbove(Run - 1 + distance);
      const Real weight = Axis.Weights[distance - 1];
      VTKMLIKE_UNROLL
      for (IdComponent i = 1; i < Run; ++i)
      {
        lows[Run - i] = lows[Run - i - 1];
        highs[i - 1] = highs[i];
      }
      lows[0] = lowest;
      highs[Run - 1] = highest;
      VTKMLIKE_UNROLL
      for (IdComponent i = 0; i < Run; ++i)
      {
        sums[i] += AxisKernel<Real>::Pull(weight, lows[i], highs[i], twice[i]);
      }
    }
    bool isFinite = true;
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < Run; ++i)
    {
      if (first + i < Axis.Extent)
      {
        To[line + (first + i) * Axis.Stride] = sums[i];
        isFinite = isFinite && IsFinite(sums[i]);
      }
    }
    if (!isFinite)
    {
      IsNotFinite.Raise();
    }
  }
};

struct PassFlagOn
{
  const Int32* Raised;
  Flag::Pole To;

  VTKMLIKE_EXEC void operator()(Id) const
  {
    if (*Raised != 0)
    {
      To.Raise();
    }
  }
};

template <int Run, typename In, typename Real>
void ConvolveAxis(
  Launch& launch, const In* from, Real* to, Id count, const AxisKernel<Real>& axis, Flag::Pole isNotFinite)
{
  const Id runs = DivideUp(axis.Extent, Run);
  ForEach(launch, count / axis.Extent * runs,
          ConvolveRun<In, Real, Run>{ from, to, axis, runs, isNotFinite });
}

template <typename In, typename Real>
void ConvolveInPasses(
  Launch& launch, const In* from, Real* to, Id count, const AxisKernels<Real>& axes, Flag::Pole isNotFinite)
{
  Real* const between = Scratch<Real>(launch, count);
  if (axes[2].Radius > 0)
  {
    ConvolveAxis<8>(launch, from, to, count, axes[2], {});
    ConvolveAxis<8>(launch, to, between, count, axes[1], {});
  }
  else
  {
    ConvolveAxis<8>(launch, from, between, count, axes[1], {});
  }
  // Most of a field may be NaN, and each thread that raised the caller's flag would write across the bus. So
  // they raise one in the device's memory.
  const ArrayHandle<Int32> word;
  word.AllocateAndFill(1, 0);
  Int32* const raised = ToUpdate(launch, word).GetArray();
  // Along a row, neighbouring threads must take neighbouring values.
  ConvolveAxis<1>(launch, between, to, count, axes[0], { raised });
  ForEach(launch, 1, PassFlagOn{ raised, isNotFinite });
}

/// Rows of fewer numbers gain nothing from a host's vectors.
constexpr Id ShortestVectorRow = 32;

/// Adds the neighbours at `Count` distances from `first` on, to numbers that all have this `index` along the
/// axis.
template <int Count, typename In, typename Real>
void AddNeighbors(
  const In* from, Real* __restrict to, Id count, const AxisKernel<Real>& axis, Id index, Id first)
{
  const auto find = [&](Id step) { return from + (axis.Mirror(index + step) - index) * axis.Stride; };
  const In* lows[Count];
  const In* highs[Count];
  Real weights[Count];
  for (int k = 0; k < Count; ++k)
  {
    lows[k] = find(-first - k);
    highs[k] = find(first + k);
    weights[k] = axis.Weights[first + k - 1];
  }
  for (Id i = 0; i < count; ++i)
  {
    const Real center = from[i];
    Real sum = to[i];
    for (int k = 0; k < Count; ++k)
    {
      sum += AxisKernel<Real>::Pull(weights[k], lows[k][i], highs[k][i], center + center);
    }
    to[i] = sum;
  }
}

/// `count` numbers side by side, which all have this `index` along the axis.
template <typename In, typename Real>
void ConvolveSpan(const In* from, Real* to, Id count, const AxisKernel<Real>& axis, Id index)
{
  // So many sums stay in the nearest cache.
  constexpr Id most = 2048;
  for (Id done = 0; done < count; done += most)
  {
    const Id length = Min(count - done, +most);
    std::copy_n(from + done, length, to + done);
    Id distance = 1;
    for (; distance + 3 <= axis.Radius; distance += 4)
    {
      AddNeighbors<4>(from + done, to + done, length, axis, index, distance);
    }
    for (; distance <= axis.Radius; ++distance)
    {
      AddNeighbors<1>(from + done, to + done, length, axis, index, distance);
    }
  }
}

/// Along y and then x, for row `j`. `padded` has room for a row and the kernel's reach on both sides. Returns
/// whether the results are finite.
template <typename Real>
bool ConvolveRow(const Real* from, Real* to, const AxisKernels<Real>& axes, Id j, Real* padded)
{
  const AxisKernel<Real>& x = axes[0];
  const Id length = axes[1].Stride;
  Real* const row = padded + x.Radius * x.Stride;
  ConvolveSpan(from, row, length, axes[1], j);
  for (Id distance = 0; distance < x.Radius; ++distance)
  {
    for (Id c = 0; c < x.Stride; ++c)
    {
      row[c - (distance + 1) * x.Stride] = row[c + distance * x.Stride];
      row[length + c + distance * x.Stride] = row[length + c - (distance + 1) * x.Stride];
    }
  }
  // With that padding, each number is like the middle one of a line that the kernel just fills.
  ConvolveSpan(row, to, length, AxisKernel<Real>{ x.Weights, x.Radius, 2 * x.Radius + 1, x.Stride },
               x.Radius);
  UnsignedOfSize<sizeof(Real)> faults = 0;
  for (Id i = 0; i < length; ++i)
  {
    faults |= to[i] - to[i] != 0 ? 1U : 0U;
  }
  return faults == 0;
}

/// One copy serves all types of input.
template <typename Real>
bool ConvolveRowWidely(const Real* from, Real* to, const AxisKernels<Real>& axes, Id j, Real* padded)
{
  bool isFinite = true;
  cont::internal::RunWidely([&] { isFinite = ConvolveRow(from, to, axes, j, padded); });
  return isFinite;
}

/// A tile is a band of rows in one plane. The next is in the next plane, so most of what it reads is in the
/// cache.
template <typename In, typename Real>
void ConvolveInBands(
  Launch& launch, const In* from, Real* to, const AxisKernels<Real>& axes, Flag::Pole isNotFinite)
{
  const AxisKernel<Real>& y = axes[1];
  const AxisKernel<Real>& z = axes[2];
  const Id height = Max(Id{ 32 }, 8 * y.Radius);
  const auto run = [&](Id begin, Id end)
  {
    const Id bandSize = Min(height + 2 * y.Radius, y.Extent) * y.Stride;
    const auto band =
      std::make_unique_for_overwrite<Real[]>(static_cast<std::size_t>(bandSize + 3 * y.Stride));
    for (Id tile = begin; tile < end; ++tile)
    {
      const Id k = tile % z.Extent;
      const Id first = tile / z.Extent * height;
      const Id low = Max(first - y.Radius, Id{ 0 });
      const Id high = Min(first + height + y.Radius, y.Extent);
      bool isFinite = true;
      cont::internal::RunWidely(
        [&]
        { ConvolveSpan(from + k * z.Stride + low * y.Stride, band.get(), (high - low) * y.Stride, z, k); });
      for (Id j = first; j < Min(first + height, y.Extent); ++j)
      {
        isFinite = ConvolveRowWidely(band.get() + (j - low) * y.Stride, to + k * z.Stride + j * y.Stride,
                                     axes, j, band.get() + bandSize) &&
          isFinite;
      }
      if (!isFinite)
      {
        isNotFinite.Raise();
      }
    }
  };
  launch.RunRanges(DivideUp(y.Extent, height) * z.Extent, height * y.Stride, run);
}

template <typename In, typename Real>
UnknownArrayHandle ConvolveAs(const UnknownArrayHandle& values,
                              const SeparableKernel& kernel,
                              Flag::Pole isNotFinite)
{
  const IdComponent components = values.GetNumberOfComponentsFlat();
  const auto numbers = ViewAs<In>(StoreAs(ScalarTypeOf<In>, values));
  const Id count = numbers.GetNumberOfValues();
  std::vector<Real> list;
  for (const std::vector<Float64>& weights : kernel.Weights)
  {
    std::ranges::transform(weights, std::back_inserter(list),
                           [](Float64 weight) { return static_cast<Real>(weight); });
  }
  const ArrayHandle<Real> allWeights = cont::make_ArrayHandleMove(std::move(list));

  UnknownArrayHandle result = NewReals(sizeof(Real) == 8, components);
  Step launch(Invoke.GetDevice(), "Convolve");
  AxisKernels<Real> axes;
  const Real* next = Read(launch, allWeights);
  Id stride = components;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    axes[axis] = { next, std::ssize(kernel.Weights[axis]), kernel.Extents[static_cast<IdComponent>(axis)],
                   stride };
    next += axes[axis].Radius;
    stride *= axes[axis].Extent;
  }
  const In* const from = Read(launch, numbers);
  auto* const to = static_cast<Real*>(WriteValues(launch, result, values.GetNumberOfValues()));
  if (count > 0 && (launch.IsOnCuda() || axes[1].Stride < ShortestVectorRow))
  {
    ConvolveInPasses(launch, from, to, count, axes, isNotFinite);
  }
  else if (count > 0)
  {
    ConvolveInBands(launch, from, to, axes, isNotFinite);
  }
  return result;
}

} // namespace

UnknownArrayHandle Convolve(const UnknownArrayHandle& values,
                            const SeparableKernel& kernel,
                            Flag::Pole isNotFinite)
{
  switch (const ScalarType type = values.GetErased().Scalar)
  {
    case ScalarType::UInt8:
      return ConvolveAs<UInt8, Float32>(values, kernel, isNotFinite);
    case ScalarType::Int16:
      return ConvolveAs<Int16, Float32>(values, kernel, isNotFinite);
    case ScalarType::UInt16:
      return ConvolveAs<UInt16, Float32>(values, kernel, isNotFinite);
    default:
      return FitsFloats(type) ? ConvolveAs<Float32, Float32>(values, kernel, isNotFinite)
                              : ConvolveAs<Float64, Float64>(values, kernel, isNotFinite);
  }
}

} // namespace vtkmlike::filter::internal
