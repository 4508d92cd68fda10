#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// Thrown when an array or cell set is not of the type that was asked for.
class VTKMLIKE_EXPORT ErrorBadType : public Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::cont
