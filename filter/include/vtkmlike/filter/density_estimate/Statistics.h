#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::density_estimate
{

/// Describes a scalar field's values, without NaN and those of duplicate and hidden points or cells. The
/// result has one-value fields of doubles: N, Min, Max, Sum, Mean, M2, M3 and M4 (sums of powers of the
/// distance from the mean), SampleVariance, PopulationVariance, SampleStddev, PopulationStddev, Skewness and
/// Kurtosis. Those that are not defined are NaN. Partitions each get their own result, and global fields of
/// the same names describe them all.
class VTKMLIKE_EXPORT Statistics : public Reduction
{
private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;
};

} // namespace vtkmlike::filter::density_estimate
