#pragma once

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cont
{

/// A list of data sets, called partitions, that are parts of one whole. It can also have fields of its own,
/// about each partition or all of them. A DataSet converts to a list of one.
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

  /// How many partitions there are.
  Id GetNumberOfPartitions() const { return static_cast<Id>(Partitions.size()); }
  const std::vector<DataSet>& GetPartitions() const { return Partitions; }

  /// The same as GetNumberOfPartitions. Pieces on other MPI ranks belong in an mpi::DistributedDataSet.
  Id GetGlobalNumberOfPartitions() const { return GetNumberOfPartitions(); }
  iterator begin() { return Partitions.begin(); }
  iterator end() { return Partitions.end(); }
  const_iterator begin() const { return Partitions.begin(); }
  const_iterator end() const { return Partitions.end(); }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }

  /// Replaces the partitions with those of `source`. The fields of the list stay.
  void CopyPartitions(const PartitionedDataSet& source) { Partitions = source.Partitions; }

  /// Adds a partition after the last, sharing its arrays. A field with the association Partitions does not
  /// grow, so add that again.
  void AppendPartition(const DataSet& partition) { Partitions.push_back(partition); }

  /// Adds several partitions, as AppendPartition does.
  void AppendPartitions(std::vector<DataSet> partitions)
  {
    Partitions.insert(end(), std::move_iterator(partitions.begin()), std::move_iterator(partitions.end()));
  }

  /// The partition at `index`. Like the other members that take an index, it throws ErrorBadValue if that is
  /// out of range.
  const DataSet& GetPartition(Id index) const { return Partitions[Require(index, Partitions.size())]; }
  void ReplacePartition(Id index, const DataSet& partition)
  {
    Partitions[Require(index, Partitions.size())] = partition;
  }

  /// Inserts a partition before `index`, which may be the number of partitions.
  void InsertPartition(Id index, const DataSet& partition);

  /// The field of this name in the partition at `index`.
  Field GetFieldFromPartition(const std::string& name, Id index) const
  {
    return GetPartition(index).GetField(name);
  }

  /// Adds a field whose association is Global, or is Partitions with one value for each partition. Throws
  /// ErrorBadValue for any other.
  void AddField(const Field& field);
  void AddField(const std::string& name, Field::Association association, const UnknownArrayHandle& data)
  {
    AddField({ name, association, data });
  }

  /// Adds a field about all partitions together, which shares `data`.
  void AddGlobalField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField({ name, Field::Association::Global, data });
  }

  /// Adds a field with one value for each partition, which shares `data`.
  void AddPartitionsField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField({ name, Field::Association::Partitions, data });
  }

  /// Adds a Global field with a copy of a vector's values.
  template <typename T>
  void AddGlobalField(const std::string& name, const std::vector<T>& values)
  {
    AddGlobalField(name, make_ArrayHandle(values, CopyFlag::On));
  }

  /// Adds a Global field with a copy of the `count` values at an address.
  template <typename T>
  void AddGlobalField(const std::string& name, const T* values, Id count)
  {
    AddGlobalField(name, make_ArrayHandle(values, count, CopyFlag::On));
  }

  /// Adds a Partitions field with a copy of a vector's values.
  template <typename T>
  void AddPartitionsField(const std::string& name, const std::vector<T>& values)
  {
    AddPartitionsField(name, make_ArrayHandle(values, CopyFlag::On));
  }

  /// Adds a Partitions field with a copy of the `count` values at an address.
  template <typename T>
  void AddPartitionsField(const std::string& name, const T* values, Id count)
  {
    AddPartitionsField(name, make_ArrayHandle(values, count, CopyFlag::On));
  }

  bool HasGlobalField(const std::string& name) const { return HasField(name, Field::Association::Global); }

  /// The Global field of this name. If there is none, it throws ErrorBadValue, listing the fields that there
  /// are.
  const Field& GetGlobalField(const std::string& name) const
  {
    return GetField(name, Field::Association::Global);
  }
  bool HasPartitionsField(const std::string& name) const
  {
    return HasField(name, Field::Association::Partitions);
  }

  /// The Partitions field of this name. If there is none, it throws ErrorBadValue, listing the fields that
  /// there are.
  const Field& GetPartitionsField(const std::string& name) const
  {
    return GetField(name, Field::Association::Partitions);
  }

  /// Prints each partition's summary, and then the list's own fields.
  void PrintSummary(std::ostream& out) const;

private:
  std::size_t Require(Id index, std::size_t limit) const;

  std::vector<DataSet> Partitions;
};

} // namespace vtkmlike::cont
