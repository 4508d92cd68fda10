#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::density_estimate
{

/// Counts a scalar field's values in equal bins, over all partitions. The result has just that field, of Ids.
/// Values outside the range go to the nearest bin, and NaN to none.
class VTKMLIKE_EXPORT Histogram : public Filter
{
public:
  /// The result's field is named "histogram", and belongs to the whole data set.
  Histogram() { SetDefaultOutputFieldName("histogram"); }

  /// What the bins span. If it is empty, as at first, the range of the finite values is used. Execute throws
  /// ErrorFilterExecution if its length is not finite.
  void SetRange(const Range& range) { Given = range; }
  const Range& GetRange() const { return Given; }

  /// The range of the last run, and its length divided by the number of bins.
  const Range& GetComputedRange() const { return Used; }
  Float64 GetBinDelta() const { return Used.Length() / static_cast<Float64>(NumberOfBins); }

  /// By default, 10. Execute throws ErrorFilterExecution unless it is from 1 to 2^30.
  void SetNumberOfBins(Id value) { NumberOfBins = value; }
  Id GetNumberOfBins() const { return NumberOfBins; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  Range Given;
  Range Used;
  Id NumberOfBins = 10;
};

} // namespace vtkmlike::filter::density_estimate
