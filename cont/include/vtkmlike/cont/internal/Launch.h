#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/ErrorExecution.h>
#include <vtkmlike/cont/Token.h>
#include <vtkmlike/cont/internal/FunctionRef.h>
#include <vtkmlike/exec/internal/ErrorMessageBuffer.h>

#include <new>

namespace vtkmlike::cont::internal
{

struct HostErrorChannel;

class Launch;
class Recording;

/// A callable that takes a Launch, with its type erased so that a graph can store it. `Copy` and `Destroy`
/// are null if it is trivially copyable.
struct Work
{
  const void* Object;
  std::size_t Bytes;
  void (*Run)(const void* object, Launch& launch);
  void (*Copy)(void* to, const void* from) = nullptr;
  void (*Destroy)(void* object) = nullptr;
};

/// What a tile of Launch::RunTilesInOrder calls with the step that must run in order.
using InTurn = const FunctionRef<const FunctionRef<>&>&;

/// One named piece of work on one device, from preparing its arguments to starting it. It spans an NVTX
/// range. If it ends by an exception, the outputs that were prepared and not computed throw when read.
class VTKMLIKE_EXPORT Launch
{
public:
  /// `device` has been resolved, and `name` lasts as long as the process.
  Launch(DeviceAdapterId device, const char* name);
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch();

  DeviceAdapterId GetDevice() const { return Device; }
  bool IsOnCuda() const { return Device == DeviceAdapterTagCuda{}; }
  const char* GetName() const { return Name; }
  Token& GetToken() { return Holder; }

  /// Where the kernels that start next report errors.
  exec::internal::ErrorMessageBuffer GetErrorBuffer() const;

  /// Calls `work(launch)`: now, or if a cont::Graph is being recorded, each time that runs. So `work` holds
  /// by value all that it uses. During a recording, whatever runs or waits outside such work is refused.
  template <typename Function>
  void Perform(const Function& work)
  {
    if (Recorder == nullptr) [[likely]]
    {
      return work(*this);
    }
    Work erased{ &work, sizeof(Function), [](const void* object, Launch& launch) {
                  (*static_cast<const Function*>(object))(launch);
                } };
    if constexpr (!std::is_trivially_copyable_v<Function>)
    {
      erased.Copy = [](void* to, const void* from)
      { new (to) Function(*static_cast<const Function*>(from)); };
      erased.Destroy = [](void* object) { static_cast<Function*>(object)->~Function(); };
    }
    Record(erased);
  }

  /// Throws ErrorBadValue if a cont::Graph is being recorded, naming the launch and then `what` it does.
  void RequireImmediate(const char* what) const;

  /// Marks this launch as a step of a graph. Those follow each other closely, so the host's threads are still
  /// awake and smaller work is worth sharing.
  void MarkReplayed() { IsReplayed = true; }

  /// Uninitialised memory on the device, for as long as the launch lasts.
  void* Allocate(Id bytes);

  /// Calls `body(begin, end)` on the host device for pieces that cover [0, count) once. It then throws what
  /// the body threw or raised. Short work stays on the calling thread.
  void RunRanges(Id count, FunctionRef<Id, Id> body) { RunRanges(count, 1, body); }

  /// The same, where each index stands for `weight` items.
  void RunRanges(Id count, Id weight, FunctionRef<Id, Id> body);

  /// The same for boxes that cover a grid, shaped and ordered so that neighbouring planes stay in the cache.
  void RunBoxes(const Id3& dimensions, FunctionRef<const Id3&, const Id3&> body);

  /// Calls `body(tile)` on the host device once for each tile, which should be enough work to repay waking a
  /// thread. Tiles may run in any order, so one must never wait for another.
  void RunTiles(Id tiles, FunctionRef<Id> body);

  /// As RunTiles, for tiles that pass a result on, as in a scan. Each must call `inTurn(step)` once, which
  /// runs `step` after the step of the tile before it. A tile can thus make both its passes while its data
  /// are in the cache.
  void RunTilesInOrder(Id tiles, FunctionRef<Id, InTurn> body);

  /// ResultBytes bytes that CUDA kernels can write and the host can read after Wait. All of a thread's
  /// launches share the same bytes.
  void* GetCudaResult() const;
  static constexpr std::size_t ResultBytes = 4096;

  /// Waits for what has started, and throws its first error.
  void Wait() const;

  /// The stream, as a cudaStream_t, that CUDA work goes on.
  void* GetCudaStream() const;

  /// Queues the zeroing of GPU memory. This happens at once, even while a cont::Graph is recorded.
  static void ZeroOnCuda(void* memory, Id bytes);

  /// Throws ErrorExecution unless `status`, the cudaError_t of starting a kernel, is success.
  void CheckCuda(int status);

  /// Says that the outputs are computed, or will be by work that has started.
  void Finish() { IsFinished = true; }

private:
  void Record(const Work& work);
  void RunOnHost(FunctionRef<const exec::internal::ErrorMessageBuffer&> work);

  DeviceAdapterId Device;
  const char* Name;
  /// Null on CUDA.
  HostErrorChannel* Channel;
  Recording* Recorder;
  Token Holder;
  bool IsFinished = false;
  bool IsReplayed = false;
};

} // namespace vtkmlike::cont::internal
