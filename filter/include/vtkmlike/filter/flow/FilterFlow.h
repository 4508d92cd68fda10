#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::flow
{

/// The base of the filters that follow a point or cell field of two or three components. Their particles pass
/// between partitions and ranks, so they work on all partitions at once.
class VTKMLIKE_EXPORT FilterFlow : public Filter
{
public:
  bool CanThread() const override { return false; }

protected:
  /// Returns the active field. Throws ErrorFilterExecution unless it is a point or cell field of two or three
  /// components.
  const cont::Field& RequireVelocity(const cont::DataSet& input) const;

  /// Passes the selected global fields, and those of the partitions unless any has been left out.
  void PassFieldsOfAll(const cont::PartitionedDataSet& input, cont::PartitionedDataSet& result) const;

  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    return DoExecutePartitions(input).GetPartition(0);
  }
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override = 0;
};

} // namespace vtkmlike::filter::flow
