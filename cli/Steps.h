// The steps of a run, in their order. Each adds its time and its warnings to the report.
#pragma once

#include "Report.h"

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cli
{

/// Then settles which device does the rest.
cont::DataSet Read(const Options& options, Report& report);

/// The work of a subcommand that filters its input. For the others, it returns the input.
cont::DataSet Transform(const cont::DataSet& data, const Options& options, Report& report);

void Write(const cont::DataSet& data, const Options& options, Report& report);

} // namespace vtkmlike::cli
