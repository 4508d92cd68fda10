#pragma once

#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::cont::internal
{

/// Makes GPU `turn`, modulo their number, the one that this process uses unless another is named. It starts
/// nothing, and has no effect once a GPU is in use.
VTKMLIKE_EXPORT void SetGpuTurn(int turn);

} // namespace vtkmlike::cont::internal
