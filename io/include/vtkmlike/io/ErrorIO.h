#pragma once

#include <vtkmlike/cont/Error.h>

namespace vtkmlike::io
{

/// Thrown when a file cannot be read or written. The message names the file, the place in it and the cause.
class VTKMLIKE_EXPORT ErrorIO : public cont::Error
{
public:
  /// Control characters, bidirectional overrides and bytes that are not UTF-8 become %1B and the like, so
  /// that names from a file cannot steer a terminal.
  explicit ErrorIO(const std::string& message);
};

} // namespace vtkmlike::io
