// How the errors and small results of kernels reach the thread that launched them.
#include "../Lifetime.h"
#include "Streams.h"

#include <vtkmlike/cont/internal/Launch.h>

#include <mutex>
#include <vector>

namespace vtkmlike::cont::internal::cuda
{
namespace
{

using exec::internal::ErrorReport;

struct Reply : ErrorReport
{
  alignas(64) std::byte Result[Launch::ResultBytes];
};

struct Mailbox
{
  /// In device memory.
  int* Claim = nullptr;
  /// In mapped host memory.
  Reply* Report = nullptr;
};

/// The lock also guards each epoch's Report, and the failing of the epoch.
struct PostOffice
{
  std::mutex Mutex;
  /// Those of threads that have ended. Pinned memory is slow to allocate, and freeing it waits for the whole
  /// GPU.
  std::vector<Mailbox> Unused;
};

/// It waits, because the next kernel may be on any stream.
void ClearClaim(const Mailbox& mailbox)
{
  cudaStream_t stream = GetCurrentStream();
  Check(cudaMemsetAsync(mailbox.Claim, 0, sizeof(int), stream), "Clearing an error buffer");
  Check(cudaStreamSynchronize(stream), "Clearing an error buffer");
}

Mailbox OpenMailbox()
{
  const char* const what = "Making an error buffer";
  Runtime::Get();
  auto& office = Immortal<PostOffice>();
  const std::lock_guard lock(office.Mutex);
  if (office.Unused.empty())
  {
    office.Unused.emplace_back();
  }
  Mailbox& mailbox = office.Unused.back();
  if (mailbox.Claim == nullptr)
  {
    Check(cudaMalloc(reinterpret_cast<void**>(&mailbox.Claim), sizeof(int)), what);
  }
  if (mailbox.Report == nullptr)
  {
    Check(cudaHostAlloc(reinterpret_cast<void**>(&mailbox.Report), sizeof(Reply), cudaHostAllocMapped), what);
  }
  ClearClaim(mailbox);
  mailbox.Report->Launch = 0;
  const Mailbox opened = mailbox;
  office.Unused.pop_back();
  return opened;
}

UInt64 FailedLaunch(const ErrorReport& report)
{
  return __atomic_load_n(&report.Launch, __ATOMIC_ACQUIRE);
}

/// Needs the post office's lock.
void Collect(Epoch& epoch)
{
  if (epoch.Report != nullptr && !epoch.HasFailed() && FailedLaunch(*epoch.Report) != 0)
  {
    epoch.Fail(epoch.Report->Launch, Describe(*epoch.Report));
  }
}

struct ErrorChannel
{
  Mailbox Box = OpenMailbox();
  std::shared_ptr<Epoch> Current = NewEpoch();
  bool HasWork = false;

  ErrorChannel() = default;
  ErrorChannel(const ErrorChannel&) = delete;
  ErrorChannel& operator=(const ErrorChannel&) = delete;

  /// A thread that ends without waiting leaves its error with the arrays that it wrote.
  ~ErrorChannel()
  {
    // The record of this thread's streams may be gone already.
    const bool isIdle = !HasWork || cudaDeviceSynchronize() == cudaSuccess;
    auto& office = Immortal<PostOffice>();
    const std::lock_guard lock(office.Mutex);
    Collect(*Current);
    Current->Report = nullptr;
    if (isIdle)
    {
      office.Unused.push_back(Box);
    }
  }

  std::shared_ptr<Epoch> NewEpoch() const
  {
    auto epoch = std::make_shared<Epoch>();
    epoch->Report = Box.Report;
    return epoch;
  }

  [[noreturn]] void EndEpoch()
  {
    const std::lock_guard lock(Immortal<PostOffice>().Mutex);
    Collect(*Current);
    const std::shared_ptr<Epoch> failed = std::exchange(Current, NewEpoch());
    failed->Report = nullptr;
    Box.Report->Launch = 0;
    ClearClaim(Box);
    throw ErrorExecution(failed->GetMessage());
  }
};

} // namespace

void* GetStream()
{
  PerThread<ErrorChannel>::Get().HasWork = true;
  return GetCurrentStream();
}

exec::internal::ErrorMessageBuffer GetErrorBuffer(const char* taskName)
{
  const Mailbox& mailbox = PerThread<ErrorChannel>::Get().Box;
  return { mailbox.Claim, mailbox.Report, LaunchClock::Tick(), taskName };
}

void* GetResultMemory()
{
  return PerThread<ErrorChannel>::Get().Box.Report->Result;
}

void Wait()
{
  ErrorChannel* const channel = PerThread<ErrorChannel>::Find();
  if (channel == nullptr || !channel->HasWork)
  {
    return;
  }
  const cudaError_t status = SynchronizeLanes();
  // Once the process is exiting there is nothing to wait for, and arrays on the host must stay readable.
  Check(status == cudaErrorCudartUnloading ? cudaSuccess : status, "Waiting for the GPU");
  channel->HasWork = false;
  if (status == cudaSuccess && FailedLaunch(*channel->Box.Report) != 0)
  {
    channel->EndEpoch();
  }
}

const std::shared_ptr<Epoch>& GetEpoch()
{
  return PerThread<ErrorChannel>::Get().Current;
}

void Settle(Epoch& epoch)
{
  if (!epoch.HasFailed())
  {
    // The current stream has been ordered after the launches in question.
    Check(cudaStreamSynchronize(GetCurrentStream()), "Waiting for the GPU");
    const std::lock_guard lock(Immortal<PostOffice>().Mutex);
    Collect(epoch);
  }
}

} // namespace vtkmlike::cont::internal::cuda
