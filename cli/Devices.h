// Which device does the work.
#pragma once

#include "Report.h"

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cli
{

/// Sends this thread's later work to the device that the options name, or else to the fastest of the host's.
/// Throws if the named one is missing.
void SelectDevice(const Options& options, Report& report);

/// Unless the options name a device, moves on to the GPU if there is one and it would finish the job first.
/// Otherwise it is not started. The job has `steps` inputs like this one.
void ReconsiderDevice(const cont::DataSet& input, Id steps, const Options& options, Report& report);

void ListDevices(Report& report);

} // namespace vtkmlike::cli
