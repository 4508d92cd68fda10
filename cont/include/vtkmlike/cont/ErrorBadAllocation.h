#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// Thrown when memory is refused. The array that asked for it is as it was.
class VTKMLIKE_EXPORT ErrorBadAllocation : public Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::cont
