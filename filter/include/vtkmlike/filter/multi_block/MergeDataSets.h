#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::multi_block
{

/// Joins all partitions into one, as cont::MergePartitionedDataSet does. Global fields are passed on.
class VTKMLIKE_EXPORT MergeDataSets : public Filter
{
public:
  /// What the points or cells of a partition get for a field that it lacks. By default, NaN.
  void SetInvalidValue(Float64 value) { InvalidValue = value; }
  Float64 GetInvalidValue() const { return InvalidValue; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  Float64 InvalidValue = Nan64();
};

} // namespace vtkmlike::filter::multi_block
