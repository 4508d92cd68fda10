// Measures data for the report.
#pragma once

#include "Report.h"

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cli
{

/// Leaves out the points and cells whose class is not Normal. Coordinates are not listed among the fields.
MeshFacts Describe(const cont::DataSet& data,
                   const cont::ArrayHandle<UInt8>& pointClasses,
                   const cont::ArrayHandle<UInt8>& cellClasses);
/// The same, by its ghost marks.
MeshFacts Describe(const cont::DataSet& data);

} // namespace vtkmlike::cli
