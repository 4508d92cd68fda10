#pragma once

#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::density_estimate
{

/// Counts a scalar field's values in equal bins, over all partitions. The result has that field, of Ids,
/// and then the field "outside": how many values are outside the range, and so in no bin. NaN and the values
/// of duplicate and hidden points or cells count nowhere. A value on a border between bins is in the upper
/// one.
class VTKMLIKE_EXPORT Histogram : public Reduction
{
public:
  /// The result's field is named "histogram", and belongs to the whole data set.
  Histogram() { SetDefaultOutputFieldName("histogram"); }

  /// What the bins span, with both ends. If it is empty, as at first, the range of the finite values is used.
  /// Execute throws ErrorFilterExecution if an end is not finite.
  void SetRange(const Range& range) { SetRange(range.Min, range.Max); }
  void SetRange(const ExactNumber& low, const ExactNumber& high)
  {
    Given = { low.GetNearest(), high.GetNearest() };
    Low = low;
    High = high;
  }
  const Range& GetRange() const { return Given; }

  /// The range that the bins spanned in the last run.
  const Range& GetComputedRange() const { return Used; }
  /// The width of a bin in the last run.
  Float64 GetBinDelta() const;
  /// The borders of the last run's bins, of which there is one more than there are bins. Throws
  /// ErrorFilterExecution if that run had neither a range nor a finite value.
  std::vector<Float64> GetBinEdges() const;

  /// How many bins there are. By default, 10. Execute throws ErrorFilterExecution unless it is from 1 to
  /// 2^30.
  void SetNumberOfBins(Id value) { NumberOfBins = value; }
  Id GetNumberOfBins() const { return NumberOfBins; }

protected:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

private:
  Range Given;
  ExactNumber Low = Given.Min;
  ExactNumber High = Given.Max;
  Range Used;
  Id NumberOfBins = 10;
};

} // namespace vtkmlike::filter::density_estimate
