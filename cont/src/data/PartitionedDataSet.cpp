#include <vtkmlike/cont/PartitionedDataSet.h>

namespace vtkmlike::cont
{

PartitionedDataSet::PartitionedDataSet(Id count)
{
  Partitions.reserve(static_cast<std::size_t>(internal::CountBytes(count, 1)));
}

std::size_t PartitionedDataSet::Require(Id index, std::size_t limit) const
{
  if (index < 0 || index >= static_cast<Id>(limit))
  {
    internal::ThrowBadValue("There is no partition {} among {}.", { index, GetNumberOfPartitions() });
  }
  return static_cast<std::size_t>(index);
}

void PartitionedDataSet::InsertPartition(Id index, const DataSet& partition)
{
  Require(index, Partitions.size() + 1);
  Partitions.insert(begin() + index, partition);
}

void PartitionedDataSet::AddField(const Field& field)
{
  const bool fits = field.GetAssociation() == Field::Association::Partitions &&
    field.GetNumberOfValues() == GetNumberOfPartitions();
  if (!fits && field.GetAssociation() != Field::Association::Global)
  {
    throw ErrorBadValue("The field \"" + field.GetName() +
                        "\" must be Global, or have one value for each of the " +
                        std::to_string(GetNumberOfPartitions()) + " partitions.");
  }
  Put(field);
}

} // namespace vtkmlike::cont
