#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

/// Refuses a surface in which two neighbouring cells are wound against each other. The winding gives each
/// cell's flux its sign, so the sum means nothing unless neighbours agree on it.
class WindingCheck
{
public:
  /// This rank has that many partitions.
  WindingCheck(Peers& peers, Id partitions);

  /// Checks one partition, and notes its boundary if it may have neighbours.
  void Add(const DataSet& partition, const UnknownArrayHandle& coordinates);

  /// Checks the edges at which just two partitions end, on any ranks. Collective.
  void CompareSeams() const;

private:
  Peers& Others;
  bool HasSeams;
  /// For each rank, those hashes from HashBoundary that it is to compare.
  std::vector<std::vector<UInt64>> Hashes;
};

} // namespace vtkmlike::filter::internal
