// Atomic sums of reals depend on the order in which threads arrive, and those of integers do not. So each
// mass is cut into *digits*: integers that each hold a range of its binary places. One pass over the
// particles adds up one digit. Masses of like size need a single pass as floats, and two as doubles.
#include "../Ghosts.h"
#include "../Reals.h"
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityBase.h>

#include <bit>
#include <cmath>

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

/// Multiplies by a power of two. It has two factors, since the power itself may be beyond the range of
/// doubles.
struct PowerOfTwo
{
  Vec2f_64 Factors;

  explicit PowerOfTwo(int exponent)
    : Factors(std::ldexp(1.0, exponent / 2), std::ldexp(1.0, exponent - exponent / 2))
  {
  }

  VTKMLIKE_INLINE Float64 Times(Float64 value) const { return value * Factors[0] * Factors[1]; }
};

/// The binary places from `Lowest` up to, but without, `End`. The place of 1 is 0.
struct BinaryPlaces
{
  int Lowest;
  int End;
};

/// A mass's size, or NaN, which no range holds, if it is zero.
struct MeasureMass : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldOut);

  VTKMLIKE_EXEC void operator()(Float64 mass, Float64& size) const { size = mass != 0 ? Abs(mass) : Nan64(); }
};

/// The places that hold the greatest mass, and the least to more digits than the result has.
BinaryPlaces FindPlacesOf(const UnknownArrayHandle& masses)
{
  const int precision = IsDouble(masses) ? 60 : 30;
  if (masses.GetNumberOfValues() > 0)
  {
    if (const Range sizes = FindFiniteRanges(Compute<Float64>(MeasureMass{}, masses))[0]; sizes.IsNonEmpty())
    {
      return { std::ilogb(sizes.Min) - precision, std::ilogb(sizes.Max) + 1 };
    }
  }
  return { -precision, 1 };
}

/// Adds one digit of each particle's mass to its cell, or of its shares to the cell's points. Without masses,
/// each has 1. A mass that is not finite has no digits. It goes straight to `sums`, where it gives the same
/// result in any order.
struct DepositDigit : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsPoint<FieldIn>,
                                WholeArrayIn classes,
                                AsScalar<WholeArrayIn> masses,
                                AtomicArrayInOut digits,
                                AtomicArrayInOut sums);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4, _5);
  Id3 Cells;
  Vec3f_64 Origin;
  Vec3f_64 Spacing;
  bool IsForPoints;
  /// Makes the digit's lowest place that of 1.
  PowerOfTwo ToUnits;
  /// 2 to the number of places in a digit, and its inverse.
  Float64 Base;
  Float64 InverseBase;

  VTKMLIKE_INLINE Int64 DigitOf(Float64 mass) const
  {
    const Float64 units = ToUnits.Times(Abs(mass));
    // A number so large has only zeros in this digit.
    const auto digit =
      static_cast<Int64>(units < Base * 0x1p53 ? units - Floor(units * InverseBase) * Base : 0);
    return mass < 0 ? -digit : digit;
  }

  VTKMLIKE_EXEC void operator()(Id particle,
                                const Vec3f_64& point,
                                const Classes& classes,
                                const auto& masses,
                                const auto& digits,
                                const auto& sums) const
  {
    const Vec3f_64 place = (point - Origin) / Spacing;
    bool counts = classes.GetNumberOfValues() == 0 || classes.Get(particle) == PointClassification::Normal;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      // Rounding the spacing must not lose the particles on the far faces.
      counts = counts && place[axis] >= 0 && place[axis] <= static_cast<Float64>(Cells[axis]) * (1 + 0x1p-50);
    }
    if (!counts)
    {
      return;
    }
    const Float64 mass = masses.GetNumberOfValues() > 0 ? masses.Get(particle) : 1;
    const auto give = [&](Id target, Float64 weight)
    {
      if (IsFinite(mass))
      {
        if (const Int64 digit = DigitOf(weight * mass); digit != 0)
        {
          digits.Add(target, digit, Relaxed);
        }
      }
      else if (weight > 0)
      {
        sums.Add(target, mass, Relaxed);
      }
    };
    const Id3 cell = Min(Id3(place), Cells - 1);
    if (!IsForPoints)
    {
      return give(Dot(cell, DenseStrides(Cells)), 1);
    }
    const Vec3f_64 within = Min(place - Vec3f_64(cell), Vec3f_64(1));
    VTKMLIKE_UNROLL
    for (IdComponent corner = 0; corner < 8; ++corner)
    {
      const Id3 step(corner % 2, corner / 2 % 2, corner / 4);
      const auto weigh = [&](IdComponent axis) { return step[axis] == 1 ? within[axis] : 1 - within[axis]; };
      give(Dot(cell + step, DenseStrides(Cells + 1)), weigh(0) * weigh(1) * weigh(2));
    }
  }
};

/// Adds a digit's totals to the sums of the lower digits, and clears them for the next.
struct CarryDigit : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldInOut digit, FieldInOut sum);
  PowerOfTwo FromUnits;

  VTKMLIKE_EXEC void operator()(Int64& digit, Float64& sum) const
  {
    sum += FromUnits.Times(static_cast<Float64>(digit));
    digit = 0;
  }
};

/// The same for the highest digit. `sums` is empty if they would all be zero.
struct FinishDensity : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn digit, WholeArrayIn sums, RealOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);
  PowerOfTwo FromUnits;
  Float64 Volume;

  VTKMLIKE_EXEC Float64 operator()(Id target, Int64 digit, const auto& sums) const
  {
    const Float64 lower = sums.GetNumberOfValues() > 0 ? sums.Get(target) : 0;
    return (lower + FromUnits.Times(static_cast<Float64>(digit))) / Volume;
  }
};

} // namespace

DataSet ParticleDensityBase::Deposit(const DataSet& input, Association association) const
{
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    if (Dimension[axis] < 1 || Dimension[axis] > 1 << 20 || !(Spacing[axis] > 0) ||
        !IsFinite(Origin[axis] + Spacing[axis]))
    {
      throw cont::ErrorFilterExecution("A density's grid needs from 1 to 2^20 cells, a finite origin and a "
                                       "finite, positive spacing, which axis " +
                                       std::to_string(axis) + " lacks.");
    }
  }
  const UnknownArrayHandle points = GetCoordinates(input);
  UnknownArrayHandle masses = NewReals(false, 1);
  if (!ComputeNumberDensity)
  {
    masses = RequireField(input, Association::Points, 1).GetData();
  }
  const bool isForPoints = association == Association::Points;
  const Id targets = ReduceProduct(isForPoints ? Dimension + 1 : Dimension);
  // A digit has so few places that those of all particles add up without overflow.
  const int width = 63 - static_cast<int>(std::bit_width(static_cast<UInt64>(points.GetNumberOfValues())));
  const BinaryPlaces places = FindPlacesOf(masses);
  const int passes = (places.End - places.Lowest + width - 1) / width;
  const ArrayHandle<UInt8> classes = cont::ClassifyPoints(input);
  const ArrayHandle<Int64> digits;
  const ArrayHandle<Float64> sums;
  digits.AllocateAndFill(targets, 0);
  sums.AllocateAndFill(ComputeNumberDensity && passes == 1 ? 0 : targets, 0);
  UnknownArrayHandle density = NewReals(IsDouble(masses), 1);
  for (int lowest = places.End - passes * width; lowest < places.End; lowest += width)
  {
    const DepositDigit deposit{ {},
                                Dimension,
                                Origin,
                                Spacing,
                                isForPoints,
                                PowerOfTwo(-lowest),
                                std::ldexp(1.0, width),
                                std::ldexp(1.0, -width) };
    Invoke(deposit, points, classes, masses, digits, sums);
    if (lowest + width < places.End)
    {
      Invoke(CarryDigit{ {}, PowerOfTwo(lowest) }, digits, sums);
    }
  }
  const Float64 volume = DivideByVolume ? ReduceProduct(Spacing) : 1;
  Invoke(FinishDensity{ {}, PowerOfTwo(places.End - width), volume }, digits, sums, density);

  using Builder = cont::DataSetBuilderUniform;
  const std::string name = "coords";
  DataSet result = IsDouble(points) ? Builder::Create(Dimension + 1, Origin, Spacing, name)
                                    : Builder::Create(Dimension + 1, Vec3f(Origin), Vec3f(Spacing), name);
  result.AddField(GetOutputFieldName(), association, density);
  if (input.HasField(DataSet::TimeName, Association::WholeDataSet))
  {
    result.AddField(input.GetField(DataSet::TimeName, Association::WholeDataSet));
  }
  return result;
}

} // namespace vtkmlike::filter::density_estimate
