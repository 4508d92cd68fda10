// Cutting a mesh's flat cells into triangles.
#pragma once

#include "Cells.h"

namespace vtkmlike::filter::internal
{

/// Whether a look at the mesh's kind leaves open that it has a concave polygon or quadrilateral.
bool MayBeConcave(const cont::CellSet& cells, const UnknownArrayHandle& coordinates);

/// The triangles of each flat cell in turn, with its winding. Other cells are left out.
MadeCells CutFlatCells(const cont::CellSet& cells, const UnknownArrayHandle& coordinates);

/// The same cells in order, but with each concave polygon or quadrilateral replaced by its triangles. Nothing
/// if there is none.
std::optional<MadeCells> SplitConcave(const cont::CellSet& cells, const UnknownArrayHandle& coordinates);

} // namespace vtkmlike::filter::internal
