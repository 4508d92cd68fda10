#pragma once

#include <cstdlib>
#include <memory>
#include <string>

#include <cxxabi.h>

namespace vtkmlike::cont::internal
{

/// A filter's launch has the name that typeid gives its class, which has a digit at its start or after an N.
inline std::string ToReadable(const std::string& name)
{
  const std::unique_ptr<char, decltype(&std::free)> text(
    name.find_first_of("123456789") == (name.starts_with('N') ? 1 : 0)
      ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
      : nullptr,
    &std::free);
  return text != nullptr ? text.get() : name;
}

} // namespace vtkmlike::cont::internal
