#pragma once

#include <vtkmlike/filter/field_transform/AbstractTransform.h>

namespace vtkmlike::filter::field_transform
{

/// Moves each point by a direction, times a factor, and perhaps times a scalar field. The new coordinates are
/// doubles if the old ones are, or if a field that moves them is.
class VTKMLIKE_EXPORT Warp : public AbstractTransform
{
public:
  /// The new field is named "Warp".
  Warp()
  {
    SetDefaultOutputFieldName("Warp");
    SetActiveField(2, "");
  }

  /// Takes each point's direction from a point field of two or three components, in place of the constant
  /// direction.
  void SetDirectionField(const std::string& name)
  {
    SetActiveField(1, name, Association::Points);
    UseConstantDirection = false;
  }
  const std::string& GetDirectionFieldName() const { return GetActiveFieldName(1); }

  /// One direction for all points. By default it is (0, 0, 1), and is used.
  void SetConstantDirection(const Vec3f_64& direction)
  {
    ConstantDirection = direction;
    UseConstantDirection = true;
  }
  const Vec3f_64& GetConstantDirection() const { return ConstantDirection; }
  /// Whether the constant direction is used, and not the direction field. By default it is.
  void SetUseConstantDirection(bool value) { UseConstantDirection = value; }
  bool GetUseConstantDirection() const { return UseConstantDirection; }

  /// Multiplies each point's move by its value of a scalar point field. By default none is used.
  void SetScaleField(const std::string& name)
  {
    SetActiveField(2, name, Association::Points);
    UseScaleField = true;
  }
  const std::string& GetScaleFieldName() const { return GetActiveFieldName(2); }
  /// Whether the scale field is used. SetScaleField turns this on.
  void SetUseScaleField(bool value) { UseScaleField = value; }
  bool GetUseScaleField() const { return UseScaleField; }

  /// The factor for all points' moves. By default, 1.
  void SetScaleFactor(Float64 value) { ScaleFactor = value; }
  Float64 GetScaleFactor() const { return ScaleFactor; }

  /// Whether the new field becomes the first coordinates, as it does by default. The old ones stay as the
  /// next.
  void SetChangeCoordinateSystem(bool value) { ChangeCoordinateSystem = value; }
  bool GetChangeCoordinateSystem() const { return ChangeCoordinateSystem; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Vec3f_64 ConstantDirection{ 0, 0, 1 };
  Float64 ScaleFactor = 1;
  bool UseConstantDirection = true;
  bool UseScaleField = false;
  bool ChangeCoordinateSystem = true;
};

} // namespace vtkmlike::filter::field_transform
