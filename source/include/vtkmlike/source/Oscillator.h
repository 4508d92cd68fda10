#pragma once

#include <vtkmlike/source/Source.h>

namespace vtkmlike::source
{

/// The point field "oscillating" on the unit cube, by default of 3 points a side. It is a sum of Gaussian
/// bells, each with a centre, a radius as its deviation, and a height that depends on t, which is 2 pi times
/// the time.
class VTKMLIKE_EXPORT Oscillator final : public CubeSource
{
public:
  Oscillator() { SetPointDimensions(Id3(3)); }
  explicit Oscillator(const Id3& cells) { SetCellDimensions(cells); }

  /// By default, 0.
  void SetTime(Float64 time) { Time = time; }

  /// With s = t + 1 / omega, the heights are sin(s / omega), and that over omega s. They do not use `zeta`,
  /// and throw ErrorBadValue if the radius or omega is 0.
  void AddPeriodic(Float64 x, Float64 y, Float64 z, Float64 radius, Float64 omega, Float64 zeta)
  {
    Add({ Motion::Periodic, { x, y, z }, radius, omega, zeta });
  }
  void AddDecaying(Float64 x, Float64 y, Float64 z, Float64 radius, Float64 omega, Float64 zeta)
  {
    Add({ Motion::Decaying, { x, y, z }, radius, omega, zeta });
  }

  /// The height goes from 0 to 1 as a spring of frequency omega and damping ratio zeta does. Throws
  /// ErrorBadValue if the radius is 0, or zeta is not between -1 and 1.
  void AddDamped(Float64 x, Float64 y, Float64 z, Float64 radius, Float64 omega, Float64 zeta)
  {
    Add({ Motion::Damped, { x, y, z }, radius, omega, zeta });
  }

private:
  enum class Motion
  {
    Periodic,
    Decaying,
    Damped
  };

  struct Bell
  {
    Motion Kind;
    Vec3f_64 Center;
    Float64 Radius;
    Float64 Omega;
    Float64 Zeta;

    Float64 GetHeight(Float64 t) const;
  };

  void Add(const Bell& bell);
  cont::DataSet DoExecute() const override;

  std::vector<Bell> Bells;
  Float64 Time = 0;
};

} // namespace vtkmlike::source
