#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// Thrown when a device is asked for that this build, this machine or this source file cannot use.
class VTKMLIKE_EXPORT ErrorBadDevice : public Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::cont
