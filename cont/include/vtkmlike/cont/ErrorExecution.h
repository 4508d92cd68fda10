#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// A worklet or functor raised an error, or a device failed while running or copying.
class VTKMLIKE_EXPORT ErrorExecution : public Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::cont
