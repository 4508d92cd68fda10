#pragma once

#include <vtkmlike/cont/internal/GridStorage.h>
#include <vtkmlike/mpi/Decomposition.h>
#include <vtkmlike/mpi/internal/Devices.h>

namespace vtkmlike::mpi::internal
{

using cont::internal::GridStorage;

class Exchange;

/// A DistributedGrid without its type.
class VTKMLIKE_EXPORT GhostedGrid
{
public:
  Decomposition Blocks;
  Id Ghosts;
  Id ValueBytes;
  Block Held;
  /// The values of `Held`.
  GridStorage Values;

  /// Collective. If `adopted` is not null, it holds the block and its ghosts on all sides, without padding.
  GhostedGrid(const Decomposition& blocks,
              Id ghosts,
              Id valueBytes,
              IdComponent rank,
              const cont::internal::Buffer* adopted);

  /// A view of all of `Values`, or of their owned part. They throw ErrorBadValue if adopted memory has been
  /// resized.
  GridStorage GetHeld() const;
  GridStorage GetOwned() const;

  void ExchangeGhosts(const DeviceChoice& device) const;

  /// The exchange of its ghosts, which is planned once for each device.
  Exchange& GetExchange(cont::DeviceAdapterId device) const;

private:
  Block FindHeld(int rank) const;

  Id Bytes = 0;
  std::shared_ptr<std::shared_ptr<Exchange>> Plan;
};

} // namespace vtkmlike::mpi::internal
