// VTK's array "vtkGhostType", whose lowest bit marks a point or cell as a copy of another piece's.
#pragma once

#include "Boxes.h"

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::mpi::internal
{

/// A mesh without the cells that are marked.
cont::DataSet DropGhostCells(const cont::DataSet& mesh);

/// The points of the smallest box around the unmarked cells of a grid's piece, whose points are `box`.
Block FindUnmarked(const cont::DataSet& piece, const Block& box, const Id3& whole);

} // namespace vtkmlike::mpi::internal
