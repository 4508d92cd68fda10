// The work of a cont::Graph, and the arrays that it uses. Arrays are prepared as the work is recorded, so
// each step holds plain addresses, and is the same on the host and in a CUDA graph.
#pragma once

#include "MemorySpace.h"

#include <vtkmlike/cont/internal/Buffer.h>

#include <functional>
#include <vector>

namespace vtkmlike::cont::internal
{

class Launch;

/// The steps of one Graph, and the buffers that they use.
class Recording
{
public:
  struct Step
  {
    DeviceAdapterId Device;
    const char* Name;
    std::function<void(Launch&)> Run;
  };

  /// Makes a recording the calling thread's for a scope. With none, the thread's work runs at once.
  class Scope
  {
  public:
    explicit Scope(Recording* recording = nullptr)
      : Outer(std::exchange(Current, recording))
    {
      ++Scopes;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope()
    {
      Current = Outer;
      --Scopes;
    }

  private:
    Recording* Outer;
  };

  /// Suspends the thread's recording while a cell set computes something that it will keep, such as each
  /// point's cells. That work must run at once, since launches outside the graph will use the result too.
  class Caching
  {
  public:
    Caching() = default;
    Caching(const Caching&) = delete;
    Caching& operator=(const Caching&) = delete;
    ~Caching() { Paused = Outer; }

  private:
    const Recording* Outer = std::exchange(Paused, Current != nullptr ? Current : Paused);
    Scope Immediately;
  };

  explicit Recording(DeviceAdapterId device)
    : Device(device)
  {
  }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording();

  /// The calling thread's, or null.
  static Recording* Find() { return Scopes.load(std::memory_order_relaxed) > 0 ? Current : nullptr; }

  /// Within a Caching scope, refuses a buffer that the suspended recording writes: those steps have not run,
  /// so the kept result would be wrong.
  static void RequireCacheable(const Buffer& buffer)
  {
    if (Scopes.load(std::memory_order_relaxed) > 0 && Paused != nullptr) [[unlikely]]
    {
      Paused->RequireUnwritten(buffer);
    }
  }

  /// Throws ErrorBadValue, starting with `what`.
  [[noreturn]] static void Refuse(const std::string& what);

  /// Refuses `who` unless `device` works in the same memory as the recording's.
  void RequireDevice(DeviceAdapterId device, const char* who) const;

  /// While a graph is recorded, Buffer's members call these four instead of doing the work.
  Lease Prepare(const Buffer& buffer, Access access, const Destination& destination, Id bytes);
  void Fill(const Buffer& buffer, std::span<const std::byte> pattern, Id begin, Id end);
  void Copy(const Buffer& source, const Buffer& target);
  void Copy(
    const Buffer& source, PitchedRange from, const Buffer& target, PitchedRange to, Id width, Id rows);

  /// Refuses `what` if the recording uses the buffer.
  void RequireUnused(const Buffer& buffer, const char* what) const;

  /// Ends the recording. It notes the extents of the grids only now, since an output's are set after it has
  /// been prepared.
  void Close();

  /// Prepares all the arrays for a run. Throws ErrorBadValue if one is no longer where it was recorded.
  void Open(Token& token) const;

  const DeviceAdapterId Device;
  std::vector<Step> Steps;

private:
  struct Use
  {
    Buffer Array;
    BlockPointer Memory;
    void* Address;
    Id Bytes;
    /// Whether the first step to use it writes all of it.
    bool IsReplaced;
    bool IsWritten = false;
    Id3 Extents{};
  };

  void RequireUnwritten(const Buffer& buffer) const;
  void AddCopy(const RowCopy& copy);
  MemorySpace& GetSpace() const;

  /// How many Scopes exist on all threads. While there is none, a launch need not read the thread-local
  /// variables.
  static inline std::atomic<int> Scopes{ 0 };
  static inline constinit thread_local Recording* Current = nullptr;
  static inline constinit thread_local const Recording* Paused = nullptr;

  std::vector<Use> Uses;
};

} // namespace vtkmlike::cont::internal
