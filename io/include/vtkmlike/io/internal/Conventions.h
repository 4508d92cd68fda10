// What the readers and writers of one process and of several ranks must do alike.
#pragma once

#include <vtkmlike/io/ErrorIO.h>

#include <functional>
#include <string>

namespace vtkmlike::io::internal
{

/// The end of a path from its last dot, in lower case.
VTKMLIKE_EXPORT std::string ExtensionOf(const std::string& path);

/// Makes the message printable, and gives it to `onWarning`, or else to the standard error stream.
VTKMLIKE_EXPORT void Warn(const std::function<void(const std::string&)>& onWarning,
                          const std::string& message);

} // namespace vtkmlike::io::internal
