#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// Thrown when a worklet or functor has raised an error, or a device has failed while running or copying.
class VTKMLIKE_EXPORT ErrorExecution : public Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::cont
