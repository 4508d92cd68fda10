// Text that is safe to show in a terminal.
#pragma once

#include <string>

namespace vtkmlike::cli
{

/// With '?' for each control character, each mark that turns the direction of writing, and each byte that is
/// not UTF-8, so that names from a file cannot steer the terminal.
std::string Printable(std::string_view text);

/// Writes a message to the standard error stream. Its later lines are indented, so that none can pass for a
/// message of its own.
void PrintError(std::string_view message);

} // namespace vtkmlike::cli
