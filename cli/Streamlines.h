#pragma once

#include "Report.h"

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cli
{

/// One polyline, running downstream, for each seed that moves. It has the input's fields at its points, and
/// the seed's number as the cell field "seed".
cont::DataSet TraceStreamlines(const cont::DataSet& data, const Options& options, Report& report);

} // namespace vtkmlike::cli
