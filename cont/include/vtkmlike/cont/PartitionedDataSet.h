#pragma once

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cont
{

/// Several data sets that are parts of one whole, and fields about them.
class VTKMLIKE_EXPORT PartitionedDataSet : public internal::FieldList
{
public:
  PartitionedDataSet() = default;
  PartitionedDataSet(const DataSet& partition)
    : Partitions{ partition }
  {
  }
  explicit PartitionedDataSet(std::vector<DataSet> partitions)
    : Partitions(std::move(partitions))
  {
  }

  /// The partitions, in order.
  Id GetNumberOfPartitions() const { return static_cast<Id>(Partitions.size()); }
  const std::vector<DataSet>& GetPartitions() const { return Partitions; }
  auto begin() const { return Partitions.begin(); }
  auto end() const { return Partitions.end(); }

  /// They add after the last, and share the arrays. A Partitions field does not grow: add it again.
  void AppendPartition(const DataSet& partition) { Partitions.push_back(partition); }
  void AppendPartitions(std::vector<DataSet> partitions)
  {
    Partitions.insert(end(), std::move_iterator(partitions.begin()), std::move_iterator(partitions.end()));
  }

  /// They throw ErrorBadValue for an index that is out of range.
  const DataSet& GetPartition(Id index) const { return Partitions[Require(index, Partitions.size())]; }
  void ReplacePartition(Id index, const DataSet& partition)
  {
    Partitions[Require(index, Partitions.size())] = partition;
  }
  void InsertPartition(Id index, const DataSet& partition);

  /// A Global field, or a Partitions field with one value for each. Throws ErrorBadValue for any other.
  void AddField(const Field& field);
  void AddGlobalField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField({ name, Field::Association::Global, data });
  }
  void AddPartitionsField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField({ name, Field::Association::Partitions, data });
  }

private:
  std::size_t Require(Id index, std::size_t limit) const;

  std::vector<DataSet> Partitions;
};

} // namespace vtkmlike::cont
