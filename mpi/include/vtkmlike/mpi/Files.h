// Reading and writing with all ranks.
#pragma once

#include <vtkmlike/io/BlockReader.h>
#include <vtkmlike/io/WriteDataSet.h>
#include <vtkmlike/mpi/DistributedDataSet.h>

namespace vtkmlike::mpi
{

/// Reads a file into a data set that is spread over the ranks.
///
/// Each rank reads its own block of a raw NRRD, MetaImage or NIfTI volume, or its share of the pieces of an
/// index such as a .pvtu file. Rank 0 reads any other file whole, with a warning, and shares it out if it is
/// a grid. The layers of duplicate cells between an index's pieces are left out, and other ghost marks stay.
/// OnProgress follows this rank's reading, and rank 0's OnCut counts the cells of all ranks.
///
/// Collective. All ranks must see the same files under the same paths. Throws io::ErrorIO, or ErrorBadValue
/// if the ranks give different paths.
VTKMLIKE_EXPORT DistributedDataSet ReadDataSet(MPI_Comm communicator,
                                               const std::string& path,
                                               const io::ReadOptions& options = {});

/// Reads blocks, such as those of a step from io::SeriesReader::OpenStep. One block is read as above. Rank 0
/// joins several, with a warning.
VTKMLIKE_EXPORT DistributedDataSet ReadDataSet(MPI_Comm communicator,
                                               const io::BlockReader& blocks,
                                               const io::ReadOptions& options = {});

/// Writes each rank's piece, and an index whose extension chooses the format: .pvti, .pvtr, .pvts, .pvtu or
/// .pvtp.
///
/// The pieces go beside the index, one for each rank that has points. It replaces no other file than the
/// index, and removes only pieces that the old index lists. A failure leaves any old index and its pieces as
/// they were.
///
/// Collective. All ranks must see the same files under the same paths. Throws io::ErrorIO, or ErrorBadValue
/// if the ranks give different paths.
VTKMLIKE_EXPORT void WriteDataSet(const DistributedDataSet& data,
                                  const std::string& path,
                                  const io::WriteOptions& options = {});

} // namespace vtkmlike::mpi
