#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike::internal
{

/// The first index below `count` at which `holds(index)`, or `count`. It must hold at all later ones too.
VTKMLIKE_EXEC_CONT constexpr Id FirstWhere(Id count, const auto& holds)
{
  Id first = 0;
  for (; count > 0; count /= 2)
  {
    first += holds(first + count / 2) ? 0 : count - count / 2;
  }
  return first;
}

} // namespace vtkmlike::internal
