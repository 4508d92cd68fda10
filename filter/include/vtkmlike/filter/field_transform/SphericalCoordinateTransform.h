#pragma once

#include <vtkmlike/filter/field_transform/AbstractTransform.h>

namespace vtkmlike::filter::field_transform
{

/// Replaces the coordinates by the distance from the origin, the angle from the z axis, and the azimuth from
/// 0 up to 2 pi; or the reverse. With an output name or an active field, the old coordinates stay behind the
/// new.
class VTKMLIKE_EXPORT SphericalCoordinateTransform : public AbstractTransform
{
public:
  /// Converts from x, y and z to spherical coordinates. This is the default.
  void SetCartesianToSpherical() { IsFromCartesian = true; }
  /// Converts from spherical coordinates to x, y and z.
  void SetSphericalToCartesian() { IsFromCartesian = false; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  bool IsFromCartesian = true;
};

} // namespace vtkmlike::filter::field_transform
