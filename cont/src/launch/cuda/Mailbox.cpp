#include "Mailbox.h"

#include "../../memory/Lifetime.h"

#include <algorithm>
#include <list>

namespace vtkmlike::cont::internal::cuda
{
namespace
{

/// All mailboxes of the process. Its lock also guards each epoch's Report, and the failing of the epoch.
struct PostOffice
{
  std::mutex Mutex;
  std::list<Mailbox> Boxes;
};

UInt64 FailedLaunch(const exec::internal::ErrorReport& report)
{
  return __atomic_load_n(&report.Launch, __ATOMIC_ACQUIRE);
}

/// Fails the epoch if one of its kernels has reported an error. The caller holds the PostOffice's lock.
void Deliver(Epoch& epoch)
{
  if (epoch.Report != nullptr && !epoch.HasFailed() && FailedLaunch(*epoch.Report) != 0)
  {
    epoch.Fail(epoch.Report->Launch, Describe(*epoch.Report));
  }
}

} // namespace

Mailbox& Mailbox::Open()
{
  const char* const what = "Making an error buffer";
  const RelaxedCaptures relaxed(Runtime::Get().Calls);
  auto& office = Immortal<PostOffice>();
  const std::lock_guard lock(office.Mutex);
  const auto isFree = [](Mailbox& box)
  {
    Lane::DropFinished(box.LastLanes);
    return !box.IsOpen && box.LastLanes.empty();
  };
  const auto found = std::find_if(office.Boxes.begin(), office.Boxes.end(), isFree);
  Mailbox& box = found != office.Boxes.end() ? *found : office.Boxes.emplace_back();
  if (box.Claim == nullptr)
  {
    Check(cudaMalloc(reinterpret_cast<void**>(&box.Claim), sizeof(int)), what);
  }
  if (box.Message == nullptr)
  {
    Check(cudaHostAlloc(reinterpret_cast<void**>(&box.Message), sizeof(Reply), cudaHostAllocMapped), what);
  }
  box.BeginEpoch();
  box.IsOpen = true;
  return box;
}

void Mailbox::Close(std::vector<LanePointer> lanes) noexcept
{
  const std::lock_guard lock(Immortal<PostOffice>().Mutex);
  LastLanes = std::move(lanes);
  IsOpen = false;
}

void Mailbox::BeginEpoch()
{
  auto next = std::make_shared<Epoch>();
  if (Current)
  {
    Deliver(*Current);
  }
  if (!Current || Current->HasFailed())
  {
    // It waits, because the next kernel may be on any stream.
    cudaStream_t stream = Runtime::Get().SideStream;
    Check(cudaMemsetAsync(Claim, 0, sizeof(int), stream), "Clearing an error buffer");
    Check(cudaStreamSynchronize(stream), "Clearing an error buffer");
    Message->Launch = 0;
  }
  if (Current)
  {
    Current->Report = nullptr;
  }
  next->Report = Message;
  Current = std::move(next);
}

void Mailbox::ThrowIfFailed()
{
  if (FailedLaunch(*Message) != 0)
  {
    const std::lock_guard lock(Immortal<PostOffice>().Mutex);
    const std::shared_ptr<Epoch> failed = Current;
    BeginEpoch();
    throw ErrorExecution(failed->GetMessage());
  }
}

void Mailbox::Collect(Epoch& epoch)
{
  const std::lock_guard lock(Immortal<PostOffice>().Mutex);
  Deliver(epoch);
}

} // namespace vtkmlike::cont::internal::cuda
