// The one function in which the host devices differ.
#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/internal/FunctionRef.h>
#include <vtkmlike/internal/DivideUp.h>

namespace vtkmlike::cont::internal
{

using vtkmlike::internal::DivideUp;

enum class TileOrder
{
  /// They start in order.
  Ascending,
  /// Each thread starts with the same part of them as last time, whose memory its cache may still hold.
  ByThread
};

/// Calls `body(tile)` for each tile. If one throws, those that have not started are skipped, and the first
/// exception reaches the caller. A single tile runs on the calling thread.
void RunTiles(DeviceAdapterId device, Id tiles, TileOrder order, FunctionRef<Id> body);

// Each RunWorkers calls `worker()` on several threads at once, the caller's among them, or on fewer if the
// system has no more. `worker` does not throw. `threads` is how many the device has, and `workers` how many
// of them there is work for.
namespace tbb
{
/// Whether TBB can use so many threads without a change to the application's own settings.
bool CanRun(int threads);
void RunWorkers(int threads, int workers, FunctionRef<> worker);
int GetDefaultThreads();
} // namespace tbb

namespace openmp
{
void RunWorkers(int threads, FunctionRef<> worker);
int GetDefaultThreads();
} // namespace openmp

namespace threads
{
void RunWorkers(int workers, FunctionRef<> worker);
} // namespace threads

} // namespace vtkmlike::cont::internal
