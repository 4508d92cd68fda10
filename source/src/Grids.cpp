// The sources of uniform grids.
#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/ArrayHandleRandomUniformBits.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/source/Oscillator.h>
#include <vtkmlike/source/PerlinNoise.h>
#include <vtkmlike/source/Tangle.h>
#include <vtkmlike/source/Wavelet.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::source
{

namespace
{

/// A sum of terms, each of which is a product of one factor for each axis. The table has, for each term, the
/// factors along x, then y, then z.
struct SumProducts : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, WholeArrayIn table, FieldOut);
  using ExecutionSignature = _3(Boundary, _2);

  VTKMLIKE_EXEC Float32 operator()(const exec::BoundaryState& point, const auto& table) const
  {
    const Id3& size = point.PointDimensions;
    const Id3 at = point.IJK + Id3(0, size[0], size[0] + size[1]);
    Float64 sum = 0;
    for (Id start = 0; start < table.GetNumberOfValues(); start += ReduceSum(size))
    {
      sum += table.Get(start + at[0]) * table.Get(start + at[1]) * table.Get(start + at[2]);
    }
    return static_cast<Float32>(sum);
  }
};

/// The noise repeats after this many units, which is a power of two.
constexpr Id NoisePeriod = 1024;

/// Blends the ramps of the eight nearest points with integer coordinates. Each rises towards the middle of
/// one of a cube's twelve edges.
struct BlendRamps : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, WholeArrayIn random, FieldOut);
  using ExecutionSignature = _3(Boundary, _2);
  static constexpr bool IsLarge = true;
  Vec3f_64 Origin;
  Vec3f_64 Cells;

  VTKMLIKE_EXEC Float32 operator()(const exec::BoundaryState& point, const auto& random) const
  {
    const Vec3f_64 place = Origin + Vec3f_64(point.IJK) / Cells;
    Float64 sum = 0;
    for (IdComponent corner = 0; corner < 8; ++corner)
    {
      const Vec3f_64 node = Floor(place) + Vec3f_64(Id3(corner & 1, corner >> 1 & 1, corner >> 2));
      const Vec3f_64 away = place - node;
      const Vec3f_64 t = 1.0 - Abs(away);
      const Id3 index(node);
      constexpr Id mask = NoisePeriod - 1;
      const UInt64 edge =
        random.Get((index[0] & mask) + NoisePeriod * ((index[1] & mask) + NoisePeriod * (index[2] & mask))) %
        12;
      const Float64 first = edge < 8 ? away[0] : away[1];
      const Float64 second = edge < 4 ? away[1] : away[2];
      const Float64 ramp = ((edge & 1) != 0 ? first : -first) + ((edge & 2) != 0 ? second : -second);
      sum += ramp * ReduceProduct(t * t * t * (10.0 + t * (6.0 * t - 15.0)));
    }
    return static_cast<Float32>(Clamp((1 + sum) / 2, 0.0, 1.0));
  }
};

/// The divisions of each axis, of which one with a single point has 1.
Vec3f_64 CountDivisions(const Id3& points)
{
  return Vec3f_64(Max(points, Id3(2)) - 1);
}

/// A grid that is waiting for its field.
class Lattice
{
public:
  Lattice(const Id3& points, const Vec3f_64& origin, const Vec3f_64& spacing)
  {
    if (Clamp(points, Id3(1), Id3(1 << 28)) != points)
    {
      cont::internal::ThrowBadValue("A source needs from 1 to 2^28 points along each axis, not {} x {} x {}.",
                                    { points[0], points[1], points[2] });
    }
    Data = cont::DataSetBuilderUniform::Create(points, Vec3f(origin), Vec3f(spacing), "coordinates");
    Points.SetPointDimensions(points);
  }

  /// A cube of side 1.
  explicit Lattice(const Id3& points, const Vec3f_64& origin = Vec3f_64(0))
    : Lattice(points, origin, 1.0 / CountDivisions(points))
  {
  }

  cont::DataSet With(const char* name, const auto& worklet, const auto& argument)
  {
    cont::ArrayHandle<Float32> values;
    cont::Invoker{}(worklet, Points, argument, values);
    Data.AddPointField(name, values);
    return Data;
  }

  /// The field of SumProducts. The host computes each `factor(term, axis, index)` once, so a point needs no
  /// sine or exponential, and all devices give the same bits.
  cont::DataSet WithProducts(const char* name, Id terms, const auto& factor)
  {
    const Id3 size = Points.GetPointDimensions();
    const cont::ArrayHandle<Float64> table;
    table.Allocate(terms * ReduceSum(size));
    const auto portal = table.WritePortal();
    for (Id term = 0, next = 0; term < terms; ++term)
    {
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        for (Id index = 0; index < size[axis]; ++index)
        {
          portal.Set(next++, factor(term, axis, static_cast<Float64>(index)));
        }
      }
    }
    return With(name, SumProducts{}, table);
  }

private:
  cont::DataSet Data;
  cont::CellSetStructured<3> Points;
};

Float64 Gaussian(Float64 distance, Float64 deviation)
{
  return Exp(-0.5 * (distance / deviation) * (distance / deviation));
}

} // namespace

cont::DataSet Tangle::DoExecute() const
{
  const Vec3f_64 cells = CountDivisions(GetPointDimensions());
  return Lattice(GetPointDimensions())
    .WithProducts("tangle", 3,
                  [&](Id term, IdComponent axis, Float64 index)
                  {
                    const Float64 t = 6 * index / cells[axis] - 3;
                    return term == axis ? t * t * (t * t - 5) / 5 + (axis == 0 ? 2.86 : 0) : 1;
                  });
}

cont::DataSet Wavelet::DoExecute() const
{
  if (StandardDeviation == 0)
  {
    throw cont::ErrorBadValue("A wavelet needs a standard deviation that is not 0.");
  }
  // Doubles cannot overflow here, and the lattice refuses what is clamped.
  const Id3 points(
    Clamp(Vec3f_64(MaximumExtent) - Vec3f_64(MinimumExtent) + 1.0, Vec3f_64(-0x1p62), Vec3f_64(0x1p62)));
  const Vec3f_64 widths = CountDivisions(points);
  return Lattice(points, GetOrigin(), Spacing)
    .WithProducts("RTData", 4,
                  [&](Id term, IdComponent axis, Float64 index)
                  {
                    const Float64 t =
                      (Center[axis] - (static_cast<Float64>(MinimumExtent[axis]) + index) * Spacing[axis]) /
                      widths[axis];
                    if (term == 3)
                    {
                      return (axis == 0 ? MaximumValue : 1) * Gaussian(t, StandardDeviation);
                    }
                    return term == axis
                      ? Magnitude[axis] * (axis < 2 ? Sin(Frequency[axis] * t) : Cos(Frequency[axis] * t))
                      : 1;
                  });
}

void Oscillator::Add(const Bell& bell)
{
  if (!(Abs(bell.Radius) > 0) || !(bell.Kind == Motion::Damped ? Abs(bell.Zeta) < 1 : Abs(bell.Omega) > 0))
  {
    throw cont::ErrorBadValue(
      std::string("This oscillator needs a radius that is not 0, and ") +
      (bell.Kind == Motion::Damped ? "a zeta between -1 and 1." : "an omega that is not 0."));
  }
  Bells.push_back(bell);
}

Float64 Oscillator::Bell::GetHeight(Float64 t) const
{
  if (Kind == Motion::Damped)
  {
    const Float64 phase = ACos(Zeta);
    return 1 - Exp(-Zeta * Omega * t) * Sin(Sin(phase) * Omega * t + phase) / Sin(phase);
  }
  const Float64 s = t + 1 / Omega;
  if (Kind == Motion::Periodic)
  {
    return Sin(s / Omega);
  }
  return s != 0 ? Sin(s / Omega) / (Omega * s) : 1 / (Omega * Omega);
}

cont::DataSet Oscillator::DoExecute() const
{
  const Vec3f_64 cells = CountDivisions(GetPointDimensions());
  return Lattice(GetPointDimensions())
    .WithProducts("oscillating", std::ssize(Bells),
                  [&](Id term, IdComponent axis, Float64 index)
                  {
                    const Bell& bell = Bells[static_cast<std::size_t>(term)];
                    return (axis == 0 ? bell.GetHeight(2 * Pi<Float64>() * Time) : 1) *
                      Gaussian(index / cells[axis] - bell.Center[axis], bell.Radius);
                  });
}

cont::DataSet PerlinNoise::DoExecute() const
{
  if (!(Magnitude(Origin) <= 0x1p30))
  {
    throw cont::ErrorBadValue("Perlin noise needs an origin within 2^30 of 0.");
  }
  const cont::ArrayHandleRandomUniformBits random(NoisePeriod * NoisePeriod * NoisePeriod,
                                                  { static_cast<UInt32>(Seed) });
  return Lattice(GetPointDimensions(), Origin)
    .With("perlinnoise", BlendRamps{ {}, Origin, CountDivisions(GetPointDimensions()) }, random);
}

} // namespace vtkmlike::source
