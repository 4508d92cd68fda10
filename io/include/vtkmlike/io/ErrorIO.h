#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::io
{

/// A file cannot be read or written. The message names the file, the place in it and the cause.
class VTKMLIKE_EXPORT ErrorIO : public cont::Error
{
public:
  using Error::Error;
};

} // namespace vtkmlike::io
