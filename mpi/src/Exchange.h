#pragma once

#include "Boxes.h"
#include "Patch.h"
#include "Ranks.h"

#include <span>

namespace vtkmlike::mpi::internal
{

/// A box of the whole grid that a rank wants, and where it goes among that rank's patches.
struct Wish
{
  int Rank;
  Block Box;
  std::size_t Target;
  Id3 Start;
};

/// Moves boxes of a grid from the ranks that have them to those that want them, with one message for each
/// pair. Every rank knows all boxes, so planning it takes no communication.
class Exchange
{
public:
  /// `sources` has the box of each rank. On CUDA, messages are staged in host memory of the kind `staging`.
  Exchange(MPI_Comm communicator,
           const std::vector<Block>& sources,
           const std::vector<Wish>& wishes,
           Id valueBytes,
           cont::DeviceAdapterId device,
           cont::HostMemory staging = cont::HostMemory::Ordinary);

  cont::DeviceAdapterId GetDevice() const { return Device; }
  /// Whether this rank sends or receives anything.
  bool HasMessages() const { return !Requests.empty(); }

  /// Whether it was used since the last Confirm, by work that may have failed and left its buffers spoiled.
  bool IsSpoiled() const { return IsUnconfirmed; }
  void Confirm() { IsUnconfirmed = false; }

  /// Starts the messages, and grants this rank's wishes of itself. `source` holds this rank's box. All ranks
  /// call Begin and then End, which send and receive even after a failure, so that none waits in vain.
  void Begin(Failure& failure, const Patch& source, std::span<const Patch> targets) noexcept;

  /// Lets the messages advance. Most MPIs move them only within a call.
  void Poll() noexcept;

  void End(Failure& failure, std::span<const Patch> targets) noexcept;

  /// Begin and End, and then shares any failure.
  void Run(const Patch& source, std::span<const Patch> targets);

private:
  /// The part of a wish that one rank grants.
  struct Parcel
  {
    int Peer;
    Id3 Extents;
    Id3 From;
    std::size_t Target;
    Id3 To;
  };

  struct Message
  {
    int Peer;
    char* Data;
    int Bytes;
  };

  /// All that is sent, or all that is received, side by side in the order of the peers.
  struct Traffic
  {
    std::vector<Parcel> Parcels;
    std::vector<Message> Messages;
    Id Bytes = 0;
    Buffer OnHost;
    /// For a host device, the same.
    Buffer OnDevice = OnHost;
  };

  void Prepare(Traffic& traffic, cont::HostMemory staging) const;

  MPI_Comm Communicator;
  Id ValueBytes;
  cont::DeviceAdapterId Device;
  std::vector<Parcel> Kept;
  Traffic Sent;
  Traffic Received;
  std::vector<MPI_Request> Requests;
  bool IsUnconfirmed = false;
};

} // namespace vtkmlike::mpi::internal
