#pragma once

#include <vtkmlike/filter/field_transform/AbstractTransform.h>

namespace vtkmlike::filter::field_transform
{

/// Replaces the coordinates by the distance from the z axis, the azimuth from -pi/2 up to 3 pi/2, and z; or
/// the reverse. With an output name or an active field, the old coordinates stay behind the new.
class VTKMLIKE_EXPORT CylindricalCoordinateTransform : public AbstractTransform
{
public:
  /// Converts from x, y and z to cylindrical coordinates. This is the default.
  void SetCartesianToCylindrical() { IsFromCartesian = true; }
  /// Converts from cylindrical coordinates to x, y and z.
  void SetCylindricalToCartesian() { IsFromCartesian = false; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  bool IsFromCartesian = true;
};

} // namespace vtkmlike::filter::field_transform
