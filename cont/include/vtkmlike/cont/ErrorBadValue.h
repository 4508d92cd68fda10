#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// Thrown when an argument's value, size or overlap with another is wrong. Nothing was changed.
class VTKMLIKE_EXPORT ErrorBadValue : public Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::cont
