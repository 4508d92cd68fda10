#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// For code to throw when it reaches a state that should be impossible.
class VTKMLIKE_EXPORT ErrorInternal : public Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::cont
