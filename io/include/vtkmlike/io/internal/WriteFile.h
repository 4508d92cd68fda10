#pragma once

#include <vtkmlike/io/ErrorIO.h>

#include <string>
#include <string_view>

namespace vtkmlike::io::internal
{

/// Replaces a file as the writers do. If that fails it throws ErrorIO, and the old file is whole.
VTKMLIKE_EXPORT void WriteFile(const std::string& path, std::string_view bytes);

} // namespace vtkmlike::io::internal
