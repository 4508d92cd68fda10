#pragma once

#include <vtkmlike/source/Source.h>

namespace vtkmlike::source
{

/// The point field "perlinnoise" on a cube of side 1, by default of 16 points a side. It is smooth gradient
/// noise from 0 to 1, which is 0.5 where all coordinates are integers. Cubes with one seed continue each
/// other.
class VTKMLIKE_EXPORT PerlinNoise final : public CubeSource
{
public:
  /// The cube's lowest corner: by default, 0. Execute throws ErrorBadValue unless it is within 2^30 of that.
  void SetOrigin(const Vec3f_64& value) { Origin = value; }
  const Vec3f_64& GetOrigin() const { return Origin; }

  /// The seed of the random numbers. By default, 0.
  void SetSeed(IdComponent value) { Seed = value; }
  IdComponent GetSeed() const { return Seed; }

private:
  cont::DataSet DoExecute() const override;

  Vec3f_64 Origin{ 0, 0, 0 };
  IdComponent Seed = 0;
};

} // namespace vtkmlike::source
