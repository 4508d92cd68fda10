#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike::internal
{

/// How many pieces of `size` it takes to cover `count`.
VTKMLIKE_EXEC_CONT constexpr Id DivideUp(Id count, Id size)
{
  return count / size + (count % size != 0 ? 1 : 0);
}

} // namespace vtkmlike::internal
