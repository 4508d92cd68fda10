#pragma once

#include <vtkmlike/internal/Attributes.h>

#include <exception>
#include <string>
#include <utility>

namespace vtkmlike::cont
{

/// The base of every exception that vtkmlike throws.
class VTKMLIKE_EXPORT Error : public std::exception
{
public:
  explicit Error(std::string message)
    : Message(std::move(message))
  {
  }

  /// The text that says what went wrong.
  const std::string& GetMessage() const { return Message; }

  /// The same text as GetMessage.
  const char* what() const noexcept override { return Message.c_str(); }

private:
  std::string Message;
};

} // namespace vtkmlike::cont
