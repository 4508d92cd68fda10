#pragma once

#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// The cells whose values of a point or cell field are in a closed range, which NaN never is. All points are
/// kept; CleanGrid drops the unused ones.
class VTKMLIKE_EXPORT Threshold : public Filter
{
public:
  /// Sets both ends of the range. They are compared in the field's type.
  void SetThresholdBetween(const ExactNumber& lower, const ExactNumber& upper)
  {
    LowerThreshold = lower;
    UpperThreshold = upper;
  }
  /// Sets the range to all values up to and including this one.
  void SetThresholdBelow(const ExactNumber& upper) { SetThresholdBetween(NegativeInfinity64(), upper); }
  /// Sets the range to this value and all above it.
  void SetThresholdAbove(const ExactNumber& lower) { SetThresholdBetween(lower, Infinity64()); }

  /// Sets the range's lower end alone. By default, 0.
  void SetLowerThreshold(const ExactNumber& value) { LowerThreshold = value; }
  Float64 GetLowerThreshold() const { return LowerThreshold.GetNearest(); }
  /// Sets the range's upper end alone. By default, 0.
  void SetUpperThreshold(const ExactNumber& value) { UpperThreshold = value; }
  Float64 GetUpperThreshold() const { return UpperThreshold.GetNearest(); }

  /// Which component of a value must be in the range. By default, the first. Execute throws
  /// ErrorFilterExecution if the field lacks it.
  void SetComponentToTest(IdComponent component)
  {
    Component = component;
    Tested = Test::One;
  }
  /// Makes one component in the range enough, whichever it is.
  void SetComponentToTestToAny() { Tested = Test::Any; }
  /// Requires all components to be in the range.
  void SetComponentToTestToAll() { Tested = Test::All; }

  /// Whether all of a cell's points must be in the range. By default one is enough.
  void SetAllInRange(bool value) { AllInRange = value; }
  bool GetAllInRange() const { return AllInRange; }

  /// Whether the filter keeps the cells that it would otherwise drop, and no others. Off by default.
  void SetInvert(bool value) { Invert = value; }
  bool GetInvert() const { return Invert; }

  Splitting GetSplitting() const override { return { Splitting::Cells }; }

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
  ExactNumber LowerThreshold = 0;
  ExactNumber UpperThreshold = 0;
  bool AllInRange = false;
  bool Invert = false;
};

} // namespace vtkmlike::filter::entity_extraction
