#pragma once

#include <cstdlib>
#include <memory>
#include <string>

#include <cxxabi.h>

namespace vtkmlike::cont::internal
{

/// The C++ spelling of a name that typeid gave, or `name` itself if it cannot be demangled.
inline std::string Demangle(const char* name)
{
  const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(name, nullptr, nullptr, nullptr),
                                                         &std::free);
  return text != nullptr ? text.get() : name;
}

/// A launch's name for messages. A filter's launch is named by typeid, so its name is mangled; such a name
/// has a digit at its start or after a leading N. Other names are readable already.
inline std::string ToReadable(const std::string& name)
{
  const bool isMangled = name.find_first_of("123456789") == (name.starts_with('N') ? 1 : 0);
  return isMangled ? Demangle(name.c_str()) : name;
}

} // namespace vtkmlike::cont::internal
