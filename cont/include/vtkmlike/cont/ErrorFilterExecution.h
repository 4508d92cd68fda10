#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// Thrown when a filter's input or settings do not suit it.
class VTKMLIKE_EXPORT ErrorFilterExecution : public Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::cont
