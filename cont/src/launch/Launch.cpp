#include <vtkmlike/cont/internal/Launch.h>

#include "../memory/HostErrors.h"
#include "../memory/Recording.h"
#include "../memory/TokenAccess.h"
#include "Devices.h"
#include "FloatMode.h"
#include "Profile.h"
#include "ReadableName.h"
#include "Tiles.h"
#include "cuda/Cuda.h"

#include <vtkmlike/cont/RuntimeDeviceInformation.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <thread>

namespace vtkmlike::cont::internal
{
namespace
{

/// With this many items, even the cheapest worklet repays waking other threads.
constexpr Id ParallelItems = Id{ 1 } << 16;

/// With fewer, the calling thread works alone until it has spent this long.
constexpr std::chrono::microseconds InlineTime{ 50 };

/// ParallelItems for a graph, whose launches follow each other too closely for the threads to fall asleep.
constexpr Id ParallelItemsInGraph = Id{ 1 } << 12;

constexpr Id MaxTileItems = Id{ 1 } << 19;
constexpr Id TilesPerThread = 8;

/// A box has about this many points, so that the planes which a stencil reads again are still in the level 2
/// cache.
constexpr Id BoxItems = Id{ 1 } << 14;

constexpr const char* NeedsHost = "needs a result on the host";

/// The caller's own floating-point mode, and the launch that replaced it with the standard one and must
/// restore it.
struct DisplacedFloatMode
{
  FloatMode Mode;
  const Launch* By = nullptr;
};
constinit thread_local DisplacedFloatMode Displaced;

/// While there is an abort checker, a launch has at least this many tiles, between which it is called.
constexpr Id WatchedTiles = 1024;

/// ThrowIfAborted, at most once a millisecond. Threads that only help have no checker.
void PollAbortChecker()
{
  thread_local std::chrono::steady_clock::time_point due;
  if (const auto now = std::chrono::steady_clock::now(); now >= due)
  {
    due = now + std::chrono::milliseconds(1);
    ThrowIfAborted();
  }
}

/// Runs `body` over [0, count) in pieces, on one thread or several. Each index stands for `weight` items.
void RunUnits(DeviceAdapterId device,
              const exec::internal::ErrorMessageBuffer& errors,
              Id count,
              Id weight,
              bool isReplayed,
              FunctionRef<Id, Id> body)
{
  const Id threads = count > 1 ? GetNumberOfThreads(device) : 1;
  Id done = 0;
  if (threads > 1 && count * weight < (isReplayed ? ParallelItemsInGraph : ParallelItems))
  {
    // A few items may be a microsecond's work or a minute's, and only trying them tells which.
    const auto deadline = std::chrono::steady_clock::now() + InlineTime;
    do
    {
      const Id end = std::min(done > 0 ? 4 * done : 1, count);
      body(std::exchange(done, end), end);
    } while (done < count && std::chrono::steady_clock::now() < deadline);
  }

  const Id maxTile = DivideUp(MaxTileItems, weight);
  const Id parts =
    threads * (isReplayed && count * weight < threads * ParallelItems ? TilesPerThread / 2 : TilesPerThread);
  Id tile = threads > 1 ? std::clamp((count - done) / parts, Id{ 1 }, maxTile) : maxTile;
  const bool isWatched = HasAbortChecker();
  tile = isWatched ? std::min(tile, count / WatchedTiles + 1) : tile;
  // Round the tile down to whole cache lines and vectors, unless it is so small that this would unbalance the
  // work.
  tile -= tile >= 256 ? tile % 64 : 0;
  internal::RunTiles(device, DivideUp(count - done, tile), TileOrder::ByThread,
                     [&](Id index)
                     {
                       if (isWatched)
                       {
                         PollAbortChecker();
                       }
                       const Id begin = done + index * tile;
                       if (!errors.IsErrorRaised())
                       {
                         body(begin, begin + std::min(tile, count - begin));
                       }
                     });
}

} // namespace

Launch::Launch(DeviceAdapterId device, const char* name)
  : Device(device)
  , Name(name)
  , Channel(IsOnCuda() ? nullptr : &HostErrorChannel::Get())
  , Recorder(Recording::Find())
{
  ThrowIfAborted();
  if (profile::IsOn.load(std::memory_order_relaxed)) [[unlikely]]
  {
    profile::Begin(*this);
  }
  if (IsOnCuda())
  {
    cuda::BeginLaunch();
  }
  // For the whole launch, since algorithms and filters also compute between their loops.
  if (const FloatMode mode = FloatMode::GetCurrent(); !mode.IsStandard() && Displaced.By == nullptr)
  {
    Displaced = { mode, this };
    FloatMode{}.MakeCurrent();
  }
  TokenAccess::TaskName(Holder) = name;
  cuda::PushRange(name);
}

Launch::~Launch()
{
  if (!IsFinished)
  {
    TokenAccess::Abandon(Holder);
  }
  cuda::PopRange();
  if (profile::IsOn.load(std::memory_order_relaxed)) [[unlikely]]
  {
    profile::End(*this);
  }
  if (Displaced.By == this)
  {
    std::exchange(Displaced, {}).Mode.MakeCurrent();
  }
  if (IsOnCuda())
  {
    cuda::EndLaunch();
  }
}

exec::internal::ErrorMessageBuffer Launch::GetErrorBuffer() const
{
  if (IsOnCuda())
  {
    return cuda::GetErrorBuffer(Name);
  }
  return { &Channel->Claim, &Channel->Report, 0, Name };
}

void Launch::RequireImmediate(const char* what) const
{
  if (Recorder != nullptr) [[unlikely]]
  {
    Recording::Refuse(ToReadable(Name) + " " + what);
  }
}

void* Launch::Allocate(Id bytes)
{
  return Buffer().Prepare(Access::Overwrite, { Device, &Holder }, bytes).Data;
}

void Launch::Record(const Work& work)
{
  Recorder->RequireDevice(Device, Name);
  const auto free = [](void* memory) { ::operator delete(memory, std::align_val_t{ 64 }); };
  std::unique_ptr<void, decltype(free)> memory(::operator new(work.Bytes, std::align_val_t{ 64 }));
  if (work.Copy != nullptr)
  {
    work.Copy(memory.get(), work.Object);
  }
  else
  {
    std::memcpy(memory.get(), work.Object, work.Bytes);
  }
  const std::shared_ptr<void> object(memory.release(),
                                     [free, destroy = work.Destroy](void* copy)
                                     {
                                       if (destroy != nullptr)
                                       {
                                         destroy(copy);
                                       }
                                       free(copy);
                                     });
  Recording::Step step{ Device, Name,
                        [object, run = work.Run](Launch& launch) { run(object.get(), launch); } };
  Recorder->Steps.push_back(std::move(step));
}

void Launch::RunOnHost(FunctionRef<const exec::internal::ErrorMessageBuffer&> work)
{
  RequireImmediate(NeedsHost);
  HostErrorChannel& channel = *Channel;
  const exec::internal::ErrorMessageBuffer errors = GetErrorBuffer();
  const auto fail = [&](const std::string& message)
  {
    channel.IsBusy = false;
    channel.Fail(message);
    // The failed epoch now spoils the outputs, and gives the reason.
    Finish();
  };

  try
  {
    channel.IsBusy = true;
    work(errors);
    channel.IsBusy = false;
  }
  catch (const PortalError& error)
  {
    errors.RaiseError(error.what());
  }
  catch (...)
  {
    fail(Name + std::string(": it threw an exception."));
    throw;
  }
  if (errors.IsErrorRaised())
  {
    const std::string message = Describe(channel.Report);
    fail(message);
    throw ErrorExecution(message);
  }
}

void Launch::RunRanges(Id count, Id weight, FunctionRef<Id, Id> body)
{
  RunOnHost(
    [&](const auto& errors)
    {
      if (count == 1)
      {
        body(0, 1);
      }
      else
      {
        RunUnits(Device, errors, count, weight, IsReplayed, body);
      }
    });
}

void Launch::RunBoxes(const Id3& dimensions, FunctionRef<const Id3&, const Id3&> body)
{
  // Small grids get small boxes, so that a slow worklet still spreads over the threads.
  const Id items = std::clamp(ReduceProduct(dimensions) / 256, Id{ 1 }, BoxItems);
  const Id width = std::min(dimensions[0], items);
  const Id height = std::min(dimensions[1], items / width);
  const Id across = DivideUp(dimensions[0], width);
  const Id boxes = across * DivideUp(dimensions[1], height) * dimensions[2];

  // Boxes are numbered with k fastest, so that a thread's run of them is a column through the grid.
  const auto runBoxes = [&](Id begin, Id end)
  {
    while (begin < end)
    {
      const Id column = begin / dimensions[2];
      const Id3 first{ column % across * width, column / across * height, begin % dimensions[2] };
      const Id depth = std::min(end - begin, dimensions[2] - first[2]);
      body(first,
           { std::min(first[0] + width, dimensions[0]), std::min(first[1] + height, dimensions[1]),
             first[2] + depth });
      begin += depth;
    }
  };
  RunOnHost([&](const auto& errors)
            { RunUnits(Device, errors, boxes, width * height, IsReplayed, runBoxes); });
}

void Launch::RunTiles(Id tiles, FunctionRef<Id> body)
{
  RunOnHost([&](const auto&) { internal::RunTiles(Device, tiles, TileOrder::Ascending, body); });
}

void Launch::RunTilesInOrder(Id tiles, FunctionRef<Id, InTurn> body)
{
  struct GiveUp
  {
  };
  constexpr Id broken = -1;
  alignas(64) std::atomic<Id> turn{ 0 };

  // Tiles are handed out in order, so the one that is waited for has always started.
  RunTiles(tiles,
           [&](Id tile)
           {
             const auto inTurn = [&](const FunctionRef<>& step)
             {
               Id current = 0;
               for (Id spins = 0; (current = turn.load(std::memory_order_acquire)) != tile; ++spins)
               {
                 if (current == broken)
                 {
                   throw GiveUp{};
                 }
                 if (spins > 20000)
                 {
                   std::this_thread::yield();
                 }
               }
               step();
               turn.compare_exchange_strong(current, tile + 1, std::memory_order_release,
                                            std::memory_order_relaxed);
             };
             try
             {
               body(tile, inTurn);
             }
             catch (const GiveUp&)
             {
               // The tile that threw reports it.
             }
             catch (...)
             {
               turn = broken;
               throw;
             }
           });
}

void* Launch::GetCudaResult() const
{
  RequireImmediate(NeedsHost);
  return cuda::GetResultMemory();
}

void Launch::Wait() const
{
  RequireImmediate(NeedsHost);
  if (IsOnCuda())
  {
    cuda::Synchronize(Name);
  }
}

void* Launch::GetCudaStream() const
{
  RequireImmediate(NeedsHost);
  return cuda::GetStream();
}

void Launch::ZeroOnCuda(void* memory, Id bytes)
{
  const std::byte zero{};
  GetCudaSpace().Fill(static_cast<std::byte*>(memory), bytes, { &zero, 1 });
}

void Launch::CheckCuda(int status)
{
  cuda::Check(status, Name);
}

} // namespace vtkmlike::cont::internal
