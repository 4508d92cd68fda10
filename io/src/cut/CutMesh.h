#pragma once

#include "model/CellDetails.h"
#include "model/Piece.h"

namespace vtkmlike::io::internal
{

/// Checks the cells that a file has given, and makes them all shapes that a cell set has: lists are split,
/// and curved cells, prisms and polyhedra are cut, as are their linear neighbours if need be. Each part gets
/// the values of its cell. Throws ErrorIO.
void SimplifyCells(Piece& piece, const CellDetails& details, const Reporter& reporter);

} // namespace vtkmlike::io::internal
