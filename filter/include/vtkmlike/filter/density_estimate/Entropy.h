#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::density_estimate
{

/// The Shannon entropy, in bits, of a scalar field's Histogram over all partitions. It is 0 if there are no
/// values.
class VTKMLIKE_EXPORT Entropy : public Reduction
{
public:
  /// The result's field is named "entropy". It is one double, and belongs to the whole data set.
  Entropy() { SetDefaultOutputFieldName("entropy"); }

  /// By default, 10. Execute throws ErrorFilterExecution unless it is from 1 to 2^30.
  void SetNumberOfBins(Id value) { NumberOfBins = value; }
  Id GetNumberOfBins() const { return NumberOfBins; }

private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  Id NumberOfBins = 10;
};

} // namespace vtkmlike::filter::density_estimate
