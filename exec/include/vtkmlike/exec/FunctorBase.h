#pragma once

#include <vtkmlike/exec/internal/ErrorMessageBuffer.h>

namespace vtkmlike::exec
{

/// The base of everything that a device runs: worklets, and the functors given to Algorithm::Schedule.
class FunctorBase
{
public:
  /// Makes the launch fail with cont::ErrorExecution, which on CUDA is thrown at the next wait. The call
  /// returns, and other items may still run. Of several messages the first is kept, up to 1,023 bytes.
  /// Outside a launch it does nothing.
  VTKMLIKE_EXEC void RaiseError(const char* message) const
  {
    if (Errors.IsSet())
    {
      Errors.RaiseError(message);
    }
  }

  /// Called by the device before a launch. A functor that holds another can pass the buffer on to it.
  void SetErrorMessageBuffer(const internal::ErrorMessageBuffer& buffer) { Errors = buffer; }

  /// For the library's use.
  VTKMLIKE_EXEC void DropErrorsUnless(bool isWanted) { Errors.Claim = isWanted ? Errors.Claim : nullptr; }

private:
  internal::ErrorMessageBuffer Errors;
};

} // namespace vtkmlike::exec
