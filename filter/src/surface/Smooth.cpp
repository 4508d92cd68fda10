// Let M take each point to the mean of its neighbours; a wave's *frequency* is 1 less what M multiplies it
// by. The filter is a polynomial f(M) that is 1 at M = 1, applied to the coordinates x. It is evaluated as x
// + g(M) (M - 1) x, where g = (f - 1) / (M - 1). So the passes see only small displacements, for which floats
// are enough however far the mesh is from the origin, and a point that stays keeps its bits.
#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "../vector_analysis/Winding.h"
#include "Inflate.h"
#include "Stitch.h"
#include <vtkmlike/filter/internal/Counted.h>

#include <numbers>
#include <numeric>
#include <utility>

namespace vtkmlike::filter::geometry_refinement
{

using namespace filter::internal;

namespace
{

/// The Chebyshev coefficients of an ideal low-pass filter under Nuttall's window. They add up to 1.
std::vector<Float64> WindowSinc(std::size_t degree, Float64 cutoff)
{
  std::vector<Float64> terms(degree + 1, cutoff);
  for (std::size_t i = 1; i <= degree; ++i)
  {
    const auto n = static_cast<Float64>(i);
    const Float64 phase = std::numbers::pi * n / static_cast<Float64>(degree + 1);
    const Float64 window =
      0.355768 + 0.487396 * Cos(phase) + 0.144232 * Cos(2 * phase) + 0.012604 * Cos(3 * phase);
    terms[i] = 2 * Sin(n * cutoff) / n * window;
  }
  const Float64 sum = std::accumulate(terms.begin(), terms.end(), 0.0);
  for (Float64& term : terms)
  {
    term /= sum;
  }
  return terms;
}

/// What a filter with those coefficients multiplies a wave by. They are for the operator (1 + M) / 2, as is
/// usual for a windowed sinc.
Float64 FindResponse(const std::vector<Float64>& terms, Float64 frequency)
{
  const Float64 x = 1 - frequency / 2;
  Float64 last = 0;
  Float64 earlier = 0;
  for (std::size_t i = terms.size() - 1; i > 0; --i)
  {
    earlier = std::exchange(last, terms[i] + 2 * x * last - earlier);
  }
  return terms[0] + x * last - earlier;
}

/// The Chebyshev coefficients of g in M, for the lowest cutoff that keeps the pass band.
std::vector<Float64> DesignSmoothing(std::size_t degree, Float64 passBand)
{
  Float64 low = ACos(1 - passBand / 2);
  Float64 high = std::numbers::pi;
  for (int step = 0; step < 24; ++step)
  {
    const Float64 middle = (low + high) / 2;
    (FindResponse(WindowSinc(degree, middle), passBand) >= 0.999 ? high : low) = middle;
  }
  const std::vector<Float64> sinc = WindowSinc(degree, high);
  const auto count = static_cast<Float64>(degree);
  std::vector<Float64> terms(degree, 0);
  for (std::size_t node = 0; node < degree; ++node)
  {
    const Float64 angle = std::numbers::pi * (static_cast<Float64>(node) + 0.5) / count;
    const Float64 frequency = 1 - Cos(angle);
    const Float64 value = (1 - FindResponse(sinc, frequency)) / frequency;
    for (std::size_t i = 0; i < degree; ++i)
    {
      terms[i] += (i > 0 ? 2 : 1) * value * Cos(static_cast<Float64>(i) * angle) / count;
    }
  }
  // The sinc's operator spans only half the range of its polynomials. In M, which spans it all, nearly half
  // of the terms are too small to be worth a pass.
  for (Float64 dropped = Abs(terms.back()); terms.size() > 1 && dropped < 1e-3; dropped += Abs(terms.back()))
  {
    terms.pop_back();
  }
  return terms;
}

/// A point's (M - 1) x, in units of the scale.
struct alignas(16) Pull
{
  Vec3f_32 Step;
  /// One over its number of neighbours, or 0 if it stays.
  Float32 Weight;
};

struct FindPull : OneForm<WorkletMapField>
{
  using ControlSignature = void(
    FieldIn list, WholeArrayIn spilled, AsPoint<WholeArrayIn>, FieldOut pull, WholeArrayInOut highestTerm);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4, _5);
  Float64 Scale;
  Float32 Coefficient;

  VTKMLIKE_EXEC void operator()(Id point,
                                const NeighborList& list,
                                const auto& spilled,
                                const auto& points,
                                Pull& pull,
                                const auto& highestTerm) const
  {
    const Id unused = points.GetNumberOfValues();
    Id count = 0;
    const Vec3f_64 sum = points.WithType(
      [&](const auto& get)
      {
        const Vec3f_64 own = get(point);
        Vec3f_64 total(0);
        list.ForEach(spilled,
                     [&](Id other)
                     {
                       count += Id{ other != unused };
                       total += get(other != unused ? other : point) - own;
                     });
        return total;
      });
    const bool moves = count > 0 && IsFinite(sum[0] + sum[1] + sum[2]);
    const Float64 weight = moves ? 1 / static_cast<Float64>(count) : 0;
    pull = { moves ? Vec3f_32(sum * Scale * weight) : Vec3f_32(0), static_cast<Float32>(weight) };
    highestTerm.Set(point, Coefficient * pull.Step);
  }
};

/// One step of Clenshaw's recurrence, whose result takes the place of the one before the last.
struct TakeSmoothingStep : OneForm<WorkletMapField>
{
  using ControlSignature =
    void(FieldIn list, FieldIn pull, WholeArrayIn spilled, WholeArrayIn last, WholeArrayInOut earlier);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4, _5);
  Float32 Coefficient;
  /// The multiple of M that is applied.
  Float32 Gain;

  VTKMLIKE_EXEC void operator()(Id point,
                                const NeighborList& list,
                                const Pull& pull,
                                const auto& spilled,
                                const auto& last,
                                const auto& earlier) const
  {
    Vec3f_32 sum(0);
    list.ForEach(spilled, [&](Id other) { sum += last.Get(other); });
    earlier.Set(point, Coefficient * pull.Step + Gain * pull.Weight * sum - earlier.Get(point));
  }
};

struct DisplacePoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsPoint<FieldIn>, WholeArrayIn shifts, AsVector<FieldOut>);
  using ExecutionSignature = _3(WorkIndex, _1, _2);
  Float64 Unit;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id point, const Vec3f_64& place, const auto& shifts) const
  {
    return place + Vec3f_64(shifts.Get(point)) * Unit;
  }
};

UnknownArrayHandle SmoothPoints(const Neighborhoods& around,
                                const UnknownArrayHandle& coordinates,
                                const std::vector<Float64>& terms)
{
  // What floats differ by is a float, and needs only a little room for the sums.
  const Float64 scale = IsDouble(coordinates) ? FindUnitScale(coordinates) : 0x1p-10;
  const std::size_t highest = terms.size() - 1;
  // One more value, which stays zero, is what a list's unused places add.
  ArrayHandle<Vec3f_32> last;
  ArrayHandle<Vec3f_32> earlier;
  last.AllocateAndFill(coordinates.GetNumberOfValues() + 1, Vec3f_32(0));
  earlier.AllocateAndFill(coordinates.GetNumberOfValues() + 1, Vec3f_32(0));
  const ArrayHandle<Pull> pulls;
  Invoke(FindPull{ {}, scale, static_cast<Float32>(terms[highest]) }, around.Lists, around.Spilled,
         coordinates, pulls, last);
  for (std::size_t i = highest; i-- > 0;)
  {
    Invoke(TakeSmoothingStep{ {}, static_cast<Float32>(terms[i]), i > 0 ? 2.0F : 1.0F }, around.Lists, pulls,
           around.Spilled, last, earlier);
    std::swap(last, earlier);
  }
  UnknownArrayHandle moved;
  Invoke(DisplacePoint{ {}, 1 / scale }, coordinates, last, moved);
  return moved;
}

void RequireToSmooth(bool isMet, const char* need)
{
  if (!isMet)
  {
    throw cont::ErrorFilterExecution(std::string("Smoothing needs ") + need + ".");
  }
}

/// The cells that are not hidden.
cont::CellSet ChooseCellsToSmooth(const DataSet& input)
{
  const std::optional<ArrayHandle<Id>> shown = FindCellsWithout(input, CellClassification::Hidden);
  const cont::CellSet& all = input.GetCellSet();
  const cont::CellSet cells = shown ? SelectCells(all, *shown) : all;
  RequireToSmooth((FindDimensions(cells) & SolidsBit) == 0,
                  "a surface or lines, but the input has solids. Take their surface or a contour first");
  return ListToReshape(cells, "Smoothing");
}

} // namespace

/// `input` has no duplicate cells, which would hide the seams between pieces. Its points at `held` stay.
DataSet Smooth::Move(const DataSet& input, const PlaceSet* held) const
{
  RequireToSmooth(NumberOfIterations >= 0 && NumberOfIterations <= 1000, "from 0 to 1000 iterations");
  RequireToSmooth(PassBand > 0 && PassBand <= 2, "a pass band above 0 and at most 2");
  RequireToSmooth(FeatureAngle >= 0 && FeatureAngle <= 180, "a feature angle from 0 to 180 degrees");
  RequireToSmooth(EdgeAngle >= 0 && EdgeAngle <= 180, "an edge angle from 0 to 180 degrees");
  DataSet result = CreateResult(input);
  if (input.GetNumberOfCells() == 0)
  {
    return result;
  }
  const cont::CellSet cells = ChooseCellsToSmooth(input);
  if (NumberOfIterations == 0 || cells.GetNumberOfCells() == 0)
  {
    return result;
  }

  const UnknownArrayHandle coordinates = GetCoordinates(input);
  const StitchedSurface surface = Stitch(cells, coordinates);
  const Neighborhoods around = FindNeighborhoods(*this, surface.Cells, coordinates);
  if (held != nullptr)
  {
    HoldPoints(around, held->FlagPoints(coordinates));
  }
  UnknownArrayHandle moved = SmoothPoints(
    around, coordinates, DesignSmoothing(static_cast<std::size_t>(NumberOfIterations), PassBand));
  if (KeepVolume)
  {
    cont::CellSet alike = surface.Cells;
    if (surface.HasMixedWinding)
    {
      alike = Reverse(alike, FindReversed(alike, coordinates, ArrayHandle<UInt8>(), Facing::Majority));
    }
    moved = Inflate(alike, around, coordinates, moved);
  }
  if (surface.Replacements)
  {
    moved = Gather(moved, *surface.Replacements);
  }
  if (const std::string& name = input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex());
      result.HasPointField(name))
  {
    cont::Field field = result.GetPointField(name);
    field.SetData(moved);
    result.AddField(field);
  }
  RenewNormals(result, moved);
  return result;
}

DataSet Smooth::DoExecute(const DataSet& input)
{
  return Move(WithoutDuplicates(input), nullptr);
}

cont::PartitionedDataSet Smooth::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  if (BoundarySmoothing.value_or(input.GetNumberOfPartitions() < 2))
  {
    return Filter::DoExecutePartitions(input);
  }
  std::vector<DataSet> parts;
  std::vector<PlaceSet::Part> boundaries;
  for (const DataSet& partition : input)
  {
    if (const DataSet& part = parts.emplace_back(WithoutDuplicates(partition)); part.GetNumberOfCells() > 0)
    {
      boundaries.push_back(FindBoundary(ChooseCellsToSmooth(part), GetCoordinates(part)));
    }
  }
  const PlaceSet ends(boundaries);
  Smooth each = *this;
  each.SetBoundarySmoothing(false);
  for (DataSet& part : parts)
  {
    part = each.Move(part, &ends);
  }
  return CreateResult(input, cont::PartitionedDataSet(parts));
}

} // namespace vtkmlike::filter::geometry_refinement
