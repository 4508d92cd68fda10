// Reading and writing with all ranks, which must see the same files under the same paths. All are
// collective, and throw io::ErrorIO, or ErrorBadValue if the ranks give different paths.
#pragma once

#include <vtkmlike/io/BlockReader.h>
#include <vtkmlike/io/WriteDataSet.h>
#include <vtkmlike/mpi/DistributedDataSet.h>

namespace vtkmlike::mpi
{

/// Each rank reads its own block of a raw NRRD, MetaImage or NIfTI volume, or its share of the pieces of a
/// .pvt* index. Rank 0 reads any other file whole, with a warning, and shares it out if it is a grid. The
/// layers of duplicate cells between an index's pieces are left out, and other ghost marks stay. OnProgress
/// is told of this rank's reading, and rank 0's OnCut of all ranks' cells.
VTKMLIKE_EXPORT DistributedDataSet ReadDataSet(MPI_Comm communicator,
                                               const std::string& path,
                                               const io::ReadOptions& options = {});

/// Reads blocks, such as those of a step from io::SeriesReader::OpenStep. One block is read as above. Rank 0
/// joins several, with a warning.
VTKMLIKE_EXPORT DistributedDataSet ReadDataSet(MPI_Comm communicator,
                                               const io::BlockReader& blocks,
                                               const io::ReadOptions& options = {});

/// Writes an index, whose extension chooses the format: .pvti, .pvtr, .pvts, .pvtu or .pvtp. Each rank that
/// has points writes its piece beside it. It replaces no other file than the index, and removes only
/// pieces that the old index lists. A failure leaves any old index and its pieces as they were.
VTKMLIKE_EXPORT void WriteDataSet(const DistributedDataSet& data,
                                  const std::string& path,
                                  const io::WriteOptions& options = {});

} // namespace vtkmlike::mpi
