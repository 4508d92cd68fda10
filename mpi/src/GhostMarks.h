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

/// Clears the marks in place. They mean nothing once the pieces have been joined, and would hide cells.
void ClearGhostMarks(const cont::DataSet& data);

} // namespace vtkmlike::mpi::internal
