#pragma once

#include <vtkmlike/cont/CellLocatorGeneral.h>

namespace vtkmlike::cont
{

/// VTK-m's name for a CellLocatorGeneral of a rectilinear grid.
class CellLocatorRectilinearGrid : public CellLocatorGeneral
{
};

} // namespace vtkmlike::cont
