#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::density_estimate
{

/// The Shannon entropy, in bits, of a scalar field's Histogram. It is 0 if there are no values. Each
/// partition has its own, so it does not run on several ranks.
class VTKMLIKE_EXPORT Entropy : public Filter
{
public:
  /// The result's field is named "entropy". It is one double, and belongs to the whole data set.
  Entropy() { SetDefaultOutputFieldName("entropy"); }

  /// How many bins the histogram has. By default, 10. Execute throws ErrorFilterExecution unless it is from 1
  /// to 2^30.
  void SetNumberOfBins(Id value) { NumberOfBins = value; }
  Id GetNumberOfBins() const { return NumberOfBins; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Id NumberOfBins = 10;
};

} // namespace vtkmlike::filter::density_estimate
