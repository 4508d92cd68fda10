#include "Ranks.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/ErrorBadType.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/ErrorExecution.h>
#include <vtkmlike/cont/ErrorFilterExecution.h>
#include <vtkmlike/cont/ErrorInternal.h>
#include <vtkmlike/cont/ErrorUserAbort.h>
#include <vtkmlike/cont/internal/Devices.h>
#include <vtkmlike/io/ErrorIO.h>
#include <vtkmlike/mpi/internal/Gather.h>

#include <algorithm>

namespace vtkmlike::mpi
{

namespace internal
{

namespace
{

bool IsRunning()
{
  int hasStarted = 0;
  int hasEnded = 0;
  MPI_Initialized(&hasStarted);
  MPI_Finalized(&hasEnded);
  return hasStarted != 0 && hasEnded == 0;
}

void RequireUsable(MPI_Comm communicator)
{
  if (!IsRunning())
  {
    throw cont::ErrorBadValue("MPI is not running. Call MPI_Init first, or make an mpi::Environment.");
  }
  int joinsGroups = 0;
  if (communicator == MPI_COMM_NULL || MPI_Comm_test_inter(communicator, &joinsGroups) != MPI_SUCCESS ||
      joinsGroups != 0)
  {
    throw cont::ErrorBadValue("The communicator is MPI_COMM_NULL or an intercommunicator.");
  }
}

/// An error as it is sent: the number of its class in one character, and then its message. The first class
/// stands for all that are not listed.
template <typename... Classes>
struct ErrorCodec
{
  static std::string Encode(const std::exception& error)
  {
    const bool isOf[] = { dynamic_cast<const Classes*>(&error) != nullptr... };
    return static_cast<char>(ToSize(std::find(isOf, std::end(isOf), true) - isOf) % sizeof...(Classes)) +
      std::string(error.what());
  }

  static std::exception_ptr Decode(const std::string& text)
  {
    const std::exception_ptr errors[] = { std::make_exception_ptr(Classes(text.substr(1)))... };
    return errors[static_cast<unsigned char>(text[0])];
  }
};

using Codec = ErrorCodec<cont::ErrorExecution,
                         cont::ErrorBadAllocation,
                         cont::ErrorBadDevice,
                         cont::ErrorBadType,
                         cont::ErrorBadValue,
                         cont::ErrorFilterExecution,
                         cont::ErrorInternal,
                         cont::ErrorUserAbort,
                         io::ErrorIO>;

std::string Encode(const std::exception_ptr& thrown)
try
{
  std::rethrow_exception(thrown);
}
catch (const std::bad_alloc&)
{
  return Codec::Encode(cont::ErrorBadAllocation("The system refused a request for memory."));
}
catch (const std::exception& error)
{
  return Codec::Encode(error);
}
catch (...)
{
  return Codec::Encode(cont::ErrorExecution("Something was thrown that is not a std::exception."));
}

} // namespace

void Check(int status)
{
  if (status != MPI_SUCCESS)
  {
    char text[MPI_MAX_ERROR_STRING] = {};
    int length = 0;
    MPI_Error_string(status, text, &length);
    throw cont::ErrorExecution("MPI reports \"" + std::string(text) + "\".");
  }
}

int RankIn(MPI_Comm communicator)
{
  RequireUsable(communicator);
  int rank = 0;
  Check(MPI_Comm_rank(communicator, &rank));
  return rank;
}

int SizeOf(MPI_Comm communicator)
{
  RequireUsable(communicator);
  int size = 0;
  Check(MPI_Comm_size(communicator, &size));
  return size;
}

SharedCommunicator Own(MPI_Comm created)
{
  Check(MPI_Comm_set_errhandler(created, MPI_ERRORS_ARE_FATAL));
  const auto release = [](MPI_Comm* communicator)
  {
    if (IsRunning())
    {
      MPI_Comm_free(communicator);
    }
    delete communicator;
  };
  return { new MPI_Comm(created), release };
}

SharedCommunicator Duplicate(MPI_Comm communicator)
{
  RequireUsable(communicator);
  MPI_Comm copy = MPI_COMM_NULL;
  Check(MPI_Comm_dup(communicator, &copy));
  return Own(copy);
}

void Failure::Share(MPI_Comm communicator)
{
  // Also after a failure, or an error that a kernel raised would be thrown later by this rank alone.
  Failure wait;
  wait.Attempt([] { cont::internal::Synchronize(cont::DeviceAdapterTagAny{}); });
  Error = Error ? Error : wait.Error;

  const int first = FindFirst(communicator, Error != nullptr);
  if (first >= 0)
  {
    std::string text = Error ? Encode(Error) : "";
    Broadcast(communicator, first, text);
    std::rethrow_exception(Codec::Decode(text));
  }
}

void RunOnRank(MPI_Comm communicator, int rank, const std::function<void()>& work)
{
  Failure failure;
  if (RankIn(communicator) == rank)
  {
    failure.Attempt(work);
  }
  failure.Share(communicator);
}

void RequireSame(MPI_Comm communicator, const std::string& what, const std::vector<Id>& numbers)
{
  RequireUsable(communicator);
  // The greatest complement is the complement of the least.
  std::vector<Id> limits = numbers;
  for (const Id number : numbers)
  {
    limits.push_back(~number);
  }
  Check(MPI_Allreduce(MPI_IN_PLACE, limits.data(), static_cast<int>(limits.size()), MPI_INT64_T, MPI_MAX,
                      communicator));
  for (std::size_t index = 0; index < numbers.size(); ++index)
  {
    if (limits[index] != ~limits[numbers.size() + index])
    {
      throw cont::ErrorBadValue("The ranks differ in " + what + ", which must be the same on all.");
    }
  }
}

int FindFirst(MPI_Comm communicator, bool isCandidate)
{
  const int size = SizeOf(communicator);
  int first = isCandidate ? RankIn(communicator) : size;
  Check(MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, communicator));
  return first < size ? first : -1;
}

void Broadcast(MPI_Comm communicator, int root, void* data, Id bytes)
{
  for (Id done = 0; done < bytes; done += MessageBytes)
  {
    Check(MPI_Bcast(static_cast<char*>(data) + done, static_cast<int>(std::min(bytes - done, MessageBytes)),
                    MPI_BYTE, root, communicator));
  }
}

std::vector<std::byte> GatherBytes(MPI_Comm communicator, std::span<const std::byte> own)
{
  std::vector<int> sizes;
  std::vector<int> starts;
  Id total = 0;
  for (const Id size : GatherAll(communicator, Id{ std::ssize(own) }))
  {
    sizes.push_back(static_cast<int>(size));
    starts.push_back(static_cast<int>(std::exchange(total, total + size)));
  }
  if (total > Id{ 0x7FFFFFFF })
  {
    throw cont::ErrorBadValue("The ranks gather " + std::to_string(total) +
                              " bytes, but the limit is 2^31 - 1.");
  }
  std::vector<std::byte> all(ToSize(total));
  Check(MPI_Allgatherv(own.data(), static_cast<int>(own.size()), MPI_BYTE, all.data(), sizes.data(),
                       starts.data(), MPI_BYTE, communicator));
  return all;
}

} // namespace internal

void RunTogether(MPI_Comm communicator, const std::function<void()>& work)
{
  internal::RequireUsable(communicator);
  internal::Failure failure;
  failure.Attempt(work);
  failure.Share(communicator);
}

} // namespace vtkmlike::mpi
