#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// Thrown when the abort checker of the thread's RuntimeDeviceTracker asks to stop.
class VTKMLIKE_EXPORT ErrorUserAbort : public Error
{
public:
  using Error::Error;
  ErrorUserAbort()
    : Error("The abort checker asked to stop.")
  {
  }
};

} // namespace vtkmlike::cont
