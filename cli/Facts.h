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
/// The same, with the classes that the data's ghost marks give. If the run has several threads, the work
/// starts at once in the background, since writing the result keeps at most one core busy.
std::future<MeshFacts> DescribeAside(const cont::DataSet& data);

} // namespace vtkmlike::cli
