#pragma once

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cont
{

/// Several data sets that are parts of one whole, and fields about them.
class VTKMLIKE_EXPORT PartitionedDataSet : public FieldList
{
public:
  using value_type = DataSet;
  using reference = DataSet&;
  using const_reference = const DataSet&;
  using iterator = std::vector<DataSet>::iterator;
  using const_iterator = std::vector<DataSet>::const_iterator;

  PartitionedDataSet() = default;
  PartitionedDataSet(const DataSet& partition)
    : Partitions{ partition }
  {
  }
  explicit PartitionedDataSet(std::vector<DataSet> partitions)
    : Partitions(std::move(partitions))
  {
  }

  /// No partitions, but room for `count`.
  explicit PartitionedDataSet(Id count);

  /// The partitions, in order. The global number is the same: other ranks' pieces are in an
  /// mpi::DistributedDataSet.
  Id GetNumberOfPartitions() const { return static_cast<Id>(Partitions.size()); }
  const std::vector<DataSet>& GetPartitions() const { return Partitions; }
  Id GetGlobalNumberOfPartitions() const { return GetNumberOfPartitions(); }
  iterator begin() { return Partitions.begin(); }
  iterator end() { return Partitions.end(); }
  const_iterator begin() const { return Partitions.begin(); }
  const_iterator end() const { return Partitions.end(); }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }

  /// Takes the partitions of `source` in place of its own. Its fields stay.
  void CopyPartitions(const PartitionedDataSet& source) { Partitions = source.Partitions; }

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
  Field GetFieldFromPartition(const std::string& name, Id index) const
  {
    return GetPartition(index).GetField(name);
  }

  /// A Global field, or a Partitions field with one value for each. Throws ErrorBadValue for any other.
  void AddField(const Field& field);
  void AddField(const std::string& name, Field::Association association, const UnknownArrayHandle& data)
  {
    AddField({ name, association, data });
  }
  void AddGlobalField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField({ name, Field::Association::Global, data });
  }
  void AddPartitionsField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField({ name, Field::Association::Partitions, data });
  }

  /// These copy the values.
  template <typename T>
  void AddGlobalField(const std::string& name, const std::vector<T>& values)
  {
    AddGlobalField(name, make_ArrayHandle(values, CopyFlag::On));
  }
  template <typename T>
  void AddGlobalField(const std::string& name, const T* values, Id count)
  {
    AddGlobalField(name, make_ArrayHandle(values, count, CopyFlag::On));
  }
  template <typename T>
  void AddPartitionsField(const std::string& name, const std::vector<T>& values)
  {
    AddPartitionsField(name, make_ArrayHandle(values, CopyFlag::On));
  }
  template <typename T>
  void AddPartitionsField(const std::string& name, const T* values, Id count)
  {
    AddPartitionsField(name, make_ArrayHandle(values, count, CopyFlag::On));
  }

  /// The getters throw ErrorBadValue if there is none, listing the fields that there are.
  bool HasGlobalField(const std::string& name) const { return HasField(name, Field::Association::Global); }
  const Field& GetGlobalField(const std::string& name) const
  {
    return GetField(name, Field::Association::Global);
  }
  bool HasPartitionsField(const std::string& name) const
  {
    return HasField(name, Field::Association::Partitions);
  }
  const Field& GetPartitionsField(const std::string& name) const
  {
    return GetField(name, Field::Association::Partitions);
  }

  /// Each partition's summary, and then its own fields'.
  void PrintSummary(std::ostream& out) const;

private:
  std::size_t Require(Id index, std::size_t limit) const;

  std::vector<DataSet> Partitions;
};

} // namespace vtkmlike::cont
