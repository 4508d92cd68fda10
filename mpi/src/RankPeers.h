#pragma once

#include "Pieces.h"

#include <vtkmlike/filter/Splitting.h>

namespace vtkmlike::mpi::internal
{

/// What a filter sees of the other ranks.
class RankPeers : public filter::Peers
{
public:
  explicit RankPeers(const Pieces& input)
    : Input(input)
  {
    Ranks = SizeOf(*input.Communicator);
    Rank = RankIn(*input.Communicator);
  }

  /// As RunTogether, but `work` may call this object's collectives, and may throw between them.
  void Run(const std::function<void()>& work);

  /// Comes before each collective. A rank that has failed meets it at the end of Run instead, and all throw.
  void Meet();

  void AddUp(const cont::ArrayHandle<Id>& counts) override;
  void VisitCounted(const cont::DataSet& partition,
                    const cont::Field& field,
                    cont::internal::FunctionRef<const cont::UnknownArrayHandle&> use) override;

private:
  std::vector<std::byte> GatherBytes(std::span<const std::byte> own) override;
  std::vector<std::byte> ExchangeBytes(const std::vector<std::span<const std::byte>>& lists) override;

  const Pieces& Input;
  std::exception_ptr SharedError;
};

} // namespace vtkmlike::mpi::internal
