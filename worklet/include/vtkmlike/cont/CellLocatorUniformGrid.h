#pragma once

#include <vtkmlike/cont/CellLocatorGeneral.h>

namespace vtkmlike::cont
{

/// VTK-m's name for a CellLocatorGeneral of a uniform grid.
class CellLocatorUniformGrid : public CellLocatorGeneral
{
};

} // namespace vtkmlike::cont
