#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_conversion
{

/// Turns a cell field into a point field of the same type: the mean over each point's cells that are not
/// hidden, or 0 if it has none. Of ids it takes the lowest, and ghost marks throw ErrorFilterExecution. By
/// default the new field has the name of the old.
class VTKMLIKE_EXPORT PointAverage : public Filter
{
public:
  /// Whether integers give doubles, so that no mean is rounded. Off by default.
  void SetIntegersAsDoubles(bool value) { IntegersAsDoubles = value; }
  bool GetIntegersAsDoubles() const { return IntegersAsDoubles; }

  Splitting GetSplitting() const override { return { Splitting::Fields, 1 }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  bool IntegersAsDoubles = false;
};

} // namespace vtkmlike::filter::field_conversion
