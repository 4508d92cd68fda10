#pragma once

#include <functional>
#include <string>

namespace testing
{

/// Runs `action` in a forked child, and returns the text that it gave or threw, or else how the child died.
/// One that hangs is ended after a minute.
std::string InChild(const std::function<std::string()>& action);

} // namespace testing
