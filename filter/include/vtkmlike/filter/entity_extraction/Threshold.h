#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// The cells whose values of a point or cell field are in a closed range, which NaN never is. All points are
/// kept; CleanGrid drops the unused ones.
class VTKMLIKE_EXPORT Threshold : public Filter
{
public:
  void SetThresholdBetween(Float64 lower, Float64 upper)
  {
    LowerThreshold = lower;
    UpperThreshold = upper;
  }
  void SetThresholdBelow(Float64 upper) { SetThresholdBetween(NegativeInfinity64(), upper); }
  void SetThresholdAbove(Float64 lower) { SetThresholdBetween(lower, Infinity64()); }

  /// Which component of a value must be in the range. By default, the first.
  void SetComponentToTest(IdComponent component)
  {
    Component = component;
    Tested = Test::One;
  }
  void SetComponentToTestToAny() { Tested = Test::Any; }
  void SetComponentToTestToAll() { Tested = Test::All; }

  void SetLowerThreshold(Float64 value) { LowerThreshold = value; }
  Float64 GetLowerThreshold() const { return LowerThreshold; }

  void SetUpperThreshold(Float64 value) { UpperThreshold = value; }
  Float64 GetUpperThreshold() const { return UpperThreshold; }

  /// Whether all of a cell's points must be in the range, and not just any.
  void SetAllInRange(bool value) { AllInRange = value; }
  bool GetAllInRange() const { return AllInRange; }

  /// Keeps the other cells.
  void SetInvert(bool value) { Invert = value; }
  bool GetInvert() const { return Invert; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  enum class Test
  {
    One,
    Any,
    All
  };

  Test Tested = Test::One;
  IdComponent Component = 0;
  Float64 LowerThreshold = 0;
  Float64 UpperThreshold = 0;
  bool AllInRange = false;
  bool Invert = false;
};

} // namespace vtkmlike::filter::entity_extraction
