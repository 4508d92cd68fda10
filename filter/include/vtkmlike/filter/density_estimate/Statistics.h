#pragma once

#include <vtkmlike/filter/Filter.h>
#include <vtkmlike/filter/internal/Counted.h>

namespace vtkmlike::filter::density_estimate
{

/// Describes a scalar field's values, over all partitions, without NaN and those of duplicate and hidden
/// points or cells. The result has one-value fields of doubles: N, Min, Max, Sum, Mean, M2, M3 and M4 (sums
/// of powers of the distance from the mean), SampleVariance, PopulationVariance, SampleStddev,
/// PopulationStddev, Skewness and Kurtosis. Those that are not defined are NaN.
class VTKMLIKE_EXPORT Statistics : public Filter
{
public:
  /// For the library's use.
  filter::internal::Moments FindMoments(const cont::DataSet& input) const;

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;
};

} // namespace vtkmlike::filter::density_estimate
