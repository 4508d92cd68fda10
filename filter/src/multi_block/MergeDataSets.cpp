#include "../Join.h"
#include <vtkmlike/cont/MergePartitionedDataSet.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/multi_block/MergeDataSets.h>

namespace vtkmlike
{

cont::DataSet cont::internal::MergePartitions(DeviceAdapterId device,
                                              const PartitionedDataSet& partitions,
                                              Float64 invalid)
{
  const ScopedRuntimeDeviceTracker scope(device);
  return filter::internal::JoinDataSets(partitions.GetPartitions(), invalid);
}

cont::DataSet filter::multi_block::MergeDataSets::DoExecute(const cont::DataSet& input)
{
  return DoExecutePartitions(input).GetPartition(0);
}

cont::PartitionedDataSet filter::multi_block::MergeDataSets::DoExecutePartitions(
  const cont::PartitionedDataSet& input)
{
  std::vector<cont::DataSet> parts;
  parts.reserve(input.GetPartitions().size());
  for (const cont::DataSet& partition : input)
  {
    parts.push_back(CreateResult(partition));
  }
  cont::PartitionedDataSet result(filter::internal::JoinDataSets(std::move(parts), InvalidValue));
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = input.GetField(index);
    if (field.GetAssociation() == Association::Global && GetFieldsToPass().IsFieldSelected(field))
    {
      result.AddField(field);
    }
  }
  return result;
}

} // namespace vtkmlike
