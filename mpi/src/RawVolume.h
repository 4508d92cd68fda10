#pragma once

#include "Boxes.h"

#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/internal/VolumeLayout.h>

namespace vtkmlike::mpi::internal
{

/// Reads the samples of one block of a raw volume, and no others. It is not collective: MPI's collective
/// reads do not report a file that is too short, and need every rank to open every file. Throws ErrorIO.
cont::UnknownArrayHandle ReadRawBlock(const io::internal::VolumeLayout& layout,
                                      const Block& block,
                                      const io::ReadOptions& options);

} // namespace vtkmlike::mpi::internal
