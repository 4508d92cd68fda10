// The one function in which the host devices differ.
#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/internal/FunctionRef.h>
#include <vtkmlike/internal/DivideUp.h>

namespace vtkmlike::cont::internal
{

using vtkmlike::internal::DivideUp;

/// Calls `body(tile)` for each tile, starting them in order. If one throws, those that have not started are
/// skipped, and the first exception reaches the caller. A single tile runs on the calling thread.
void RunTiles(DeviceAdapterId device, Id tiles, FunctionRef<Id> body);

// Each device runs `worker()` on up to `workers` threads at once, the caller's among them. `worker` does not
// throw. `limit` is what SetNumberOfThreads was given.
namespace tbb
{
void RunWorkers(int limit, int workers, FunctionRef<> worker);
int GetDefaultThreads();
} // namespace tbb

namespace openmp
{
void RunWorkers(int workers, FunctionRef<> worker);
int GetDefaultThreads();
} // namespace openmp

} // namespace vtkmlike::cont::internal
