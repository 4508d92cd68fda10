#pragma once

#include <vtkmlike/source/Source.h>

namespace vtkmlike::source
{

/// Generates the point field "oscillating" on the unit cube, by default of 3 points a side. The field is a
/// sum of Gaussian bells. Each has a centre, a radius as its standard deviation, and a height that depends on
/// t, which is 2 pi times the time.
class VTKMLIKE_EXPORT Oscillator final : public CubeSource
{
public:
  Oscillator() { SetPointDimensions(Id3(3)); }
  explicit Oscillator(const Id3& cells) { SetCellDimensions(cells); }

  /// The time at which the bells' heights are taken. By default, 0.
  void SetTime(Float64 time) { Time = time; }

  /// Adds a bell whose height is sin(s / omega), where s = t + 1 / omega. It does not use `zeta`. Throws
  /// ErrorBadValue if the radius or omega is 0.
  void AddPeriodic(Float64 x, Float64 y, Float64 z, Float64 radius, Float64 omega, Float64 zeta)
  {
    Add({ Motion::Periodic, { x, y, z }, radius, omega, zeta });
  }
  /// Adds a bell whose height is sin(s / omega) / (omega s), where s = t + 1 / omega. It does not use `zeta`.
  /// Throws ErrorBadValue if the radius or omega is 0.
  void AddDecaying(Float64 x, Float64 y, Float64 z, Float64 radius, Float64 omega, Float64 zeta)
  {
    Add({ Motion::Decaying, { x, y, z }, radius, omega, zeta });
  }

  /// Adds a bell whose height goes from 0 to 1 as a spring of frequency omega and damping ratio zeta does.
  /// Throws ErrorBadValue if the radius is 0, or zeta is not between -1 and 1.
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
