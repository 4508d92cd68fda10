#pragma once

#include <vtkmlike/filter/density_estimate/Histogram.h>

namespace vtkmlike::filter::density_estimate
{

/// Chooses an iso value or a threshold: the border between bins that parts a scalar field's values into the
/// two classes with the greatest variance between them (Otsu's method). The result is the histogram. Execute
/// throws ErrorFilterExecution unless there are two different finite values.
class VTKMLIKE_EXPORT OtsuValue : public Histogram
{
public:
  /// Starts with 256 bins.
  OtsuValue() { SetNumberOfBins(256); }

  /// The value that the last run chose, or NaN before the first run.
  Float64 GetValue() const { return Value; }

private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  Float64 Value = Nan64();
};

} // namespace vtkmlike::filter::density_estimate
