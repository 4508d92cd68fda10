// The generated data sets.
#include "Filters.h"

#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/source/Oscillator.h>
#include <vtkmlike/source/PerlinNoise.h>
#include <vtkmlike/source/Tangle.h>
#include <vtkmlike/source/Wavelet.h>

namespace testing
{

namespace
{

/// Runs the source, checks that Serial gives the same bits, and returns its field's values.
List<double> Generate(const source::Source& source, const char* name)
{
  const List<double> values = NumbersOf(source.Execute().GetPointField(name));
  const cont::ScopedRuntimeDeviceTracker scope(cont::DeviceAdapterTagSerial{});
  CHECK(values == NumbersOf(source.Execute().GetPointField(name)));
  return values;
}

/// How far the source's field is from a function of its points.
double MissOfSource(const source::Source& source,
                    const char* name,
                    const std::function<double(const Vec3f_64&)>& function)
{
  return Distance(Generate(source, name), NumbersOf(WithField(source.Execute(), function).GetField("f")));
}

} // namespace

TEST_CASE("The tangle and the wavelet follow their formulas, also on flat grids")
{
  for (const Id3& size : { Id3(5, 9, 3), Id3(5, 1, 3), Id3(1) })
  {
    source::Tangle tangle;
    tangle.SetPointDimensions(size);
    CHECK(tangle.Execute().GetNumberOfPoints() == ReduceProduct(size));
    CHECK(MissOfSource(tangle, "tangle",
                       [](const Vec3f_64& p)
                       {
                         const Vec3f_64 t = 6.0 * p - 3.0;
                         return (Dot(t * t, t * t) - 5 * Dot(t, t) + 11.8) * 0.2 + 0.5;
                       }) < 1e-5);

    source::Wavelet wavelet;
    wavelet.SetExtent({ 1, -4, 0 }, Id3(0, -5, -1) + size);
    wavelet.SetSpacing({ 0.5, 2, 1 });
    wavelet.SetCenter({ 1, 0.5, 0.25 });
    CHECK(PointsOf(wavelet.Execute())[0] == Vec3f_64(0.5, -8, 0));
    CHECK(MissOfSource(wavelet, "RTData",
                       [&](const Vec3f_64& p)
                       {
                         const Vec3f_64 t = (Vec3f_64(1, 0.5, 0.25) - p) / Vec3f_64(Max(size - 1, Id3(1)));
                         return 255 * std::exp(-2 * Dot(t, t)) + 10 * std::sin(60 * t[0]) +
                           18 * std::sin(30 * t[1]) + 5 * std::cos(40 * t[2]);
                       }) < 1e-4);
    wavelet.SetMaximumExtent({ 0, 0, 0 });
    CHECK_ERROR(ErrorBadValue, "along each axis, not 0 x 5 x 1", wavelet.Execute());
  }
}

TEST_CASE("Each kind of oscillator moves with the time")
{
  source::Oscillator oscillator;
  CHECK(Generate(oscillator, "oscillating") == List<double>(27, 0));
  oscillator.SetCellDimensions({ 4, 2, 8 });
  CHECK(source::Oscillator(Id3(4, 2, 8)).GetPointDimensions() == Id3(5, 3, 9));
  oscillator.AddPeriodic(0, 0, 0, 0.5, 2, 0);
  oscillator.AddDecaying(1, 0, 0, 0.25, 4, 0);
  oscillator.AddDamped(0, 1, 0.5, 1, 3, 0.6);
  for (const double time : { 0.0, 0.125, 0.7 })
  {
    oscillator.SetTime(time);
    const double t = 2 * Pi<double>() * time;
    const double spring = 1 - std::exp(-1.8 * t) * (std::cos(2.4 * t) + 0.75 * std::sin(2.4 * t));
    CHECK(MissOfSource(oscillator, "oscillating",
                       [&](const Vec3f_64& p)
                       {
                         return std::sin(t / 2 + 0.25) * std::exp(-2 * MagnitudeSquared(p)) +
                           std::sin(t / 4 + 0.0625) / (4 * t + 1) *
                           std::exp(-8 * MagnitudeSquared(p - Vec3f_64(1, 0, 0))) +
                           spring * std::exp(-0.5 * MagnitudeSquared(p - Vec3f_64(0, 1, 0.5)));
                       }) < 1e-6);
  }
  CHECK_ERROR(ErrorBadValue, "zeta between -1 and 1", oscillator.AddDamped(0, 0, 0, 1, 1, 1));
  CHECK_ERROR(ErrorBadValue, "omega that is not 0", oscillator.AddPeriodic(0, 0, 0, 1, 0, 0));
}

TEST_CASE("Noise is a blend of unit ramps along an edge, goes on in the next cube, and depends on its seed")
{
  source::PerlinNoise perlin;
  perlin.SetCellDimensions({ 8, 4, 4 });
  List<double> previous;
  for (IdComponent seed = 0; seed < 8; ++seed)
  {
    perlin.SetSeed(seed);
    perlin.SetOrigin({ -1, 2, 0 });
    const auto noise = Generate(perlin, "perlinnoise");
    CHECK(noise != previous);
    previous = noise;
    int fits = 0;
    for (const double start : { -1, 0, 1 })
    {
      for (const double end : { -1, 0, 1 })
      {
        const auto blend = [&](Id i)
        {
          const double x = static_cast<double>(i) / 8;
          const double share = 6 * std::pow(x, 5) - 15 * std::pow(x, 4) + 10 * std::pow(x, 3);
          return 0.5 + 0.5 * Lerp(start * x, end * (x - 1), share);
        };
        fits += Distance({ noise.begin(), noise.begin() + 9 }, Tabulate(9, blend)) < 1e-6 ? 1 : 0;
      }
    }
    CHECK(fits == 1);
    perlin.SetOrigin({ 0, 2, 0 });
    const auto next = Generate(perlin, "perlinnoise");
    CHECK(Tabulate(25, [&](Id row) { return next[9 * row]; }) ==
          Tabulate(25, [&](Id row) { return noise[9 * row + 8]; }));
  }
  perlin.SetOrigin(Vec3f_64(Nan64()));
  CHECK_ERROR(ErrorBadValue, "origin within 2^30", perlin.Execute());
}

} // namespace testing
