// Measures data for the report.
#pragma once

#include "Report.h"

#include <vtkmlike/cont/DataSet.h>

#include <future>

namespace vtkmlike::cli
{

/// Leaves out the points and cells whose class is not Normal. Coordinates are not listed among the fields.
MeshFacts Describe(const cont::DataSet& data,
                   const cont::ArrayHandle<UInt8>& pointClasses,
                   const cont::ArrayHandle<UInt8>& cellClasses);
/// The same, by its ghost marks. Writing a file keeps one core busy at most, so unless the run has only one
/// thread this starts at once on the others.
std::future<MeshFacts> DescribeAside(const cont::DataSet& data);

} // namespace vtkmlike::cli
