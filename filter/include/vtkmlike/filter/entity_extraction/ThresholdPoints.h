#pragma once

#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// A vertex for each point whose value of a scalar field is in a closed range, which NaN never is. Hidden
/// points get none, and cell fields are dropped. It does not run on several ranks.
class VTKMLIKE_EXPORT ThresholdPoints : public Filter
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

  /// Whether the points that get no vertex are dropped. Off by default.
  void SetCompactPoints(bool value) { CompactPoints = value; }
  bool GetCompactPoints() const { return CompactPoints; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  ExactNumber LowerThreshold = 0;
  ExactNumber UpperThreshold = 0;
  bool CompactPoints = false;
};

} // namespace vtkmlike::filter::entity_extraction
