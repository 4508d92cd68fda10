#pragma once

#include <vtkmlike/exec/internal/Connectivity.h>

namespace vtkmlike::cont::internal
{

struct CountPoints
{
  exec::internal::AnyCells Cells;

  VTKMLIKE_EXEC Id operator()(Id cell) const { return Cells.GetNumberOfIndices(cell); }
};

} // namespace vtkmlike::cont::internal
