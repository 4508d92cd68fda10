// Reads and checks the numbers of options.
#pragma once

#include <vtkmlike/operations/Arguments.h>

namespace vtkmlike::operations
{

/// Numbers with commas between them. There are none unless all are finite.
Numbers ReadNumbers(const std::string& text);
/// The numbers with commas between them, each with the digits that its nearest double needs.
std::string WriteNumbers(const Numbers& numbers);

/// The numbers that the text stands for in an option of that kind, or none if it is not valid.
Numbers ReadValue(Kind kind, const std::string& text);

/// How many numbers make one value of a kind, or 0 if that is not fixed.
std::size_t CountNumbers(Kind kind);

/// Empty if the numbers are one value of the option. Otherwise what it needs, such as "a finite number".
std::string FindLack(const Option& option, const Numbers& numbers);

/// Throws ErrorUsage with the message `OPTION needs NEEDED, but got "TEXT".`
[[noreturn]] void Refuse(const std::string& option, const std::string& needed, const std::string& text);

} // namespace vtkmlike::operations
