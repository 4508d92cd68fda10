// Lets tests see what happens when the system refuses something.
#pragma once

#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::cont::internal
{

enum class Fault
{
  HostAllocation,
  DeviceAllocation,
  Transfer
};

/// After `skip` more attempts of this kind succeed, the next `count` fail. It replaces the earlier request,
/// and returns how many of that one's failures had yet to happen.
VTKMLIKE_EXPORT int InjectFaults(Fault kind, int skip, int count);

/// Counts one attempt, and says whether it is to fail.
bool ShouldFail(Fault kind);

} // namespace vtkmlike::cont::internal
