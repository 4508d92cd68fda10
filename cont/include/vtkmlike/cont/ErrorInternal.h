#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::cont
{

/// Something happened that the code rules out.
class VTKMLIKE_EXPORT ErrorInternal : public Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::cont
