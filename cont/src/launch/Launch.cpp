#include <vtkmlike/cont/internal/Launch.h>

#include "../memory/HostErrors.h"
#include "../memory/TokenAccess.h"
#include "FloatMode.h"
#include "Profile.h"
#include "Tiles.h"
#include "cuda/Cuda.h"

#include <vtkmlike/cont/RuntimeDeviceInformation.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace vtkmlike::cont::internal
{
namespace
{

/// With this many items, even the cheapest worklet repays waking other threads.
constexpr Id ParallelItems = Id{ 1 } << 16;

/// With fewer, the calling thread works alone until it has spent this long.
constexpr std::chrono::microseconds InlineTime{ 50 };

constexpr Id MaxTileItems = Id{ 1 } << 19;
constexpr Id TilesPerThread = 8;

/// A box has about this many points, so that the planes which a stencil reads again are still in the level 2
/// cache.
constexpr Id BoxItems = Id{ 1 } << 14;

/// While a launch keeps its thread out of the caller's own floating-point mode: that mode, and the launch.
struct DisplacedFloatMode
{
  FloatMode Mode;
  const Launch* By = nullptr;
};
constinit thread_local DisplacedFloatMode Displaced;

/// Runs `body` over [0, count) in pieces. Each unit is `weight` items.
void RunUnits(DeviceAdapterId device,
              const exec::internal::ErrorMessageBuffer& errors,
              Id count,
              Id weight,
              FunctionRef<Id, Id> body)
{
  const Id threads = count > 1 ? GetNumberOfThreads(device) : 1;
  Id done = 0;
  if (threads > 1 && count * weight < ParallelItems)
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
  Id tile = threads > 1 ? std::clamp((count - done) / (threads * TilesPerThread), Id{ 1 }, maxTile) : maxTile;
  // Whole cache lines and vectors, where that does not unbalance the work.
  tile -= tile >= 256 ? tile % 64 : 0;
  internal::RunTiles(device, DivideUp(count - done, tile),
                     [&](Id index)
                     {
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
{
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

void Launch::RunOnHost(FunctionRef<const exec::internal::ErrorMessageBuffer&> work)
{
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

void Launch::RunRanges(Id count, FunctionRef<Id, Id> body)
{
  RunOnHost([&](const auto& errors) { count == 1 ? body(0, 1) : RunUnits(Device, errors, count, 1, body); });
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
  RunOnHost([&](const auto& errors) { RunUnits(Device, errors, boxes, width * height, runBoxes); });
}

void Launch::RunTiles(Id tiles, FunctionRef<Id> body)
{
  RunOnHost([&](const auto&) { internal::RunTiles(Device, tiles, body); });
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
  return cuda::GetResultMemory();
}

void Launch::Wait() const
{
  if (IsOnCuda())
  {
    cuda::Synchronize(Name);
  }
}

void* Launch::GetCudaStream() const
{
  return cuda::GetStream();
}

void Launch::CheckCuda(int status)
{
  cuda::Check(status, Name);
}

} // namespace vtkmlike::cont::internal
