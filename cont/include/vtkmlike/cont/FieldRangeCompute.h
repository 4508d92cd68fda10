#pragma once

#include <vtkmlike/cont/PartitionedDataSet.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// Computes the range of each component of a field, over a DataSet or over all partitions that have the
/// field. The result is empty if none has it.
inline ArrayHandle<Range> FieldRangeCompute(const PartitionedDataSet& data,
                                            const std::string& name,
                                            Field::Association association = Field::Association::Any)
{
  std::vector<Range> ranges;
  for (const DataSet& partition : data)
  {
    const ArrayHandle<Range> own = partition.HasField(name, association)
      ? partition.GetField(name, association).GetRange()
      : ArrayHandle<Range>();
    const auto portal = own.ReadPortal();
    ranges.resize(Max(ranges.size(), static_cast<std::size_t>(own.GetNumberOfValues())));
    for (Id i = 0; i < own.GetNumberOfValues(); ++i)
    {
      ranges[static_cast<std::size_t>(i)].Include(portal.Get(i));
    }
  }
  return make_ArrayHandleMove(std::move(ranges));
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
