// The ranks of a communicator: what they send all at once, and how they fail as one.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/mpi/RunTogether.h>

#include <exception>
#include <memory>
#include <vector>

namespace vtkmlike::mpi::internal
{

/// The most that one call of MPI is given, since its counts are ints.
inline constexpr Id MessageBytes = Id{ 1 } << 30;

inline std::size_t ToSize(Id count)
{
  return static_cast<std::size_t>(count);
}

/// Throws ErrorExecution unless `status` is MPI_SUCCESS.
void Check(int status);

/// RankIn and SizeOf throw ErrorBadValue if MPI is not running, or the communicator is null or joins two
/// groups.
int RankIn(MPI_Comm communicator);
int SizeOf(MPI_Comm communicator);

using SharedCommunicator = std::shared_ptr<const MPI_Comm>;

/// Frees `created` after its last use. An error of MPI's own on it ends the job, since ranks that cannot
/// communicate could not be told of it.
SharedCommunicator Own(MPI_Comm created);
SharedCommunicator Duplicate(MPI_Comm communicator);

/// One rank's first error, kept while it goes on with the messages that the others wait for.
class Failure
{
public:
  /// Runs `work`, and keeps what it throws. Does nothing once something has failed.
  template <typename Work>
  void Attempt(const Work& work) noexcept
  {
    try
    {
      if (!Error)
      {
        work();
      }
    }
    catch (...)
    {
      Error = std::current_exception();
    }
  }

  /// Waits for this thread's launches, and throws on all ranks if any has failed. Collective.
  void Share(MPI_Comm communicator);

private:
  std::exception_ptr Error;
};

// The rest are collective.

/// As RunTogether, but only one rank does the work.
void RunOnRank(MPI_Comm communicator, int rank, const std::function<void()>& work);

/// Throws ErrorBadValue on all ranks, naming `what`, unless they give the same numbers.
void RequireSame(MPI_Comm communicator, const std::string& what, const std::vector<Id>& numbers);

/// The lowest rank that gives true, or -1.
int FindFirst(MPI_Comm communicator, bool isCandidate);

void Broadcast(MPI_Comm communicator, int root, void* data, Id bytes);

/// For a string or a vector, which takes the root's size.
template <typename List>
void Broadcast(MPI_Comm communicator, int root, List& list)
{
  Id size = std::ssize(list);
  Broadcast(communicator, root, &size, sizeof(size));
  list.resize(ToSize(size));
  Broadcast(communicator, root, list.data(), size * Id{ sizeof(list[0]) });
}

/// Each rank's value.
template <typename T>
std::vector<T> GatherAll(MPI_Comm communicator, const T& own)
{
  static_assert(std::is_trivially_copyable_v<T>);
  std::vector<T> all(ToSize(SizeOf(communicator)));
  Check(MPI_Allgather(&own, sizeof(T), MPI_BYTE, all.data(), sizeof(T), MPI_BYTE, communicator));
  return all;
}

} // namespace vtkmlike::mpi::internal
