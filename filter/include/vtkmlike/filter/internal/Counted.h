// Leaving out what another piece counts.
#pragma once

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::filter::internal
{

/// The values of a field of `data`, without those of duplicate and hidden points or cells.
VTKMLIKE_EXPORT cont::UnknownArrayHandle SelectCounted(cont::DeviceAdapterId device,
                                                       const cont::DataSet& data,
                                                       const cont::Field& field);

/// Whether any cell is marked as a duplicate.
VTKMLIKE_EXPORT bool HasDuplicates(const cont::DataSet& data);

/// The data without those cells, and without the duplicate points that no other cell has.
VTKMLIKE_EXPORT cont::DataSet WithoutDuplicates(const cont::DataSet& data);

} // namespace vtkmlike::filter::internal
