// What the filters that reshape a surface share.
#pragma once

#include "../Cells.h"

namespace vtkmlike::filter::internal
{

/// The cells, listed and not as a selection. Throws ErrorFilterExecution, starting with `filter`, if there
/// are too many for ids of 32 bits.
cont::CellSet ListToReshape(const cont::CellSet& cells, const std::string& filter);

/// The power of two that brings the largest extent of the finite coordinates near to 1.
Float64 FindUnitScale(const UnknownArrayHandle& coordinates);

/// Gives the fields with the role Normals the normals of the cells at these coordinates. Without flat cells
/// they are removed.
void RenewNormals(DataSet& surface, const UnknownArrayHandle& coordinates);

} // namespace vtkmlike::filter::internal
