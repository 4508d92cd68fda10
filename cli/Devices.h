// Which device does the work.
#pragma once

#include "Report.h"

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cli
{

/// Sends this thread's later work to the device that the request names, or else to the fastest of the host's.
/// Throws if the named one is missing.
void SelectDevice(const Request& request, Report& report);

/// Unless the request names a device, moves on to the GPU if there is one and it would finish the job first.
/// Otherwise it is not started. The job is done for each of `steps` inputs like this one.
void ReconsiderDevice(
  const cont::DataSet& input, const Job& job, Id steps, const Request& request, Report& report);

void ListDevices(Report& report);

} // namespace vtkmlike::cli
