#pragma once

#include "Boxes.h"

#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/internal/VolumeLayout.h>

namespace vtkmlike::mpi::internal
{

/// Reads the samples of one block of a raw volume, and no others. It is not collective, and so needs no
/// MPI-IO, which would take what precedes a colon in a path for a kind of file system. Throws ErrorIO.
cont::UnknownArrayHandle ReadRawBlock(const io::internal::VolumeLayout& layout,
                                      const Block& block,
                                      const io::ReadOptions& options);

} // namespace vtkmlike::mpi::internal
