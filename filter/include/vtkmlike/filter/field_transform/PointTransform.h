#pragma once

#include <vtkmlike/Matrix.h>
#include <vtkmlike/filter/field_transform/AbstractTransform.h>

namespace vtkmlike::filter::field_transform
{

/// Applies an affine map to the points. Each setter replaces the whole map, which starts as the identity.
class VTKMLIKE_EXPORT PointTransform : public AbstractTransform
{
public:
  /// The new field is named "transform".
  PointTransform() { SetDefaultOutputFieldName("transform"); }

  /// Makes the map a translation.
  void SetTranslation(const Vec3f_64& shift)
  {
    SetScale(1.0);
    Shift = shift;
  }
  void SetTranslation(Float64 x, Float64 y, Float64 z) { SetTranslation(Vec3f_64(x, y, z)); }

  /// Makes the map a rotation about an axis through the origin, anticlockwise as seen from the axis's tip.
  /// Quarter turns about x, y or z are exact. Throws ErrorBadValue if the axis is zero, or a number is not
  /// finite.
  void SetRotation(Float64 degrees, const Vec3f_64& axis);
  void SetRotation(Float64 degrees, Float64 x, Float64 y, Float64 z)
  {
    SetRotation(degrees, Vec3f_64(x, y, z));
  }
  void SetRotationX(Float64 degrees) { SetRotation(degrees, 1, 0, 0); }
  void SetRotationY(Float64 degrees) { SetRotation(degrees, 0, 1, 0); }
  void SetRotationZ(Float64 degrees) { SetRotation(degrees, 0, 0, 1); }

  /// Makes the map a scaling about the origin. A mirror turns solid cells inside out.
  void SetScale(Float64 x, Float64 y, Float64 z)
  {
    Rows = { Vec3f_64(x, 0, 0), Vec3f_64(0, y, 0), Vec3f_64(0, 0, z) };
    Shift = Vec3f_64(0);
  }
  void SetScale(const Vec3f_64& factors) { SetScale(factors[0], factors[1], factors[2]); }
  void SetScale(Float64 factor) { SetScale(factor, factor, factor); }

  /// Makes the map that of a matrix, which acts on (x, y, z, 1). Its last row is not used.
  template <typename T>
  void SetTransform(const Matrix<T, 4, 4>& matrix)
  {
    for (IdComponent row = 0; row < 3; ++row)
    {
      Rows[row] = Vec3f_64(matrix[row][0], matrix[row][1], matrix[row][2]);
      Shift[row] = matrix[row][3];
    }
  }

  /// Whether the new field becomes the first coordinates, as it does by default. The old ones stay as the
  /// next.
  void SetChangeCoordinateSystem(bool value) { ChangeCoordinateSystem = value; }
  bool GetChangeCoordinateSystem() const { return ChangeCoordinateSystem; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Vec<Vec3f_64, 3> Rows{ Vec3f_64(1, 0, 0), Vec3f_64(0, 1, 0), Vec3f_64(0, 0, 1) };
  Vec3f_64 Shift{ 0, 0, 0 };
  bool ChangeCoordinateSystem = true;
};

} // namespace vtkmlike::filter::field_transform
