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

  /// Both give the text that it was made with.
  const std::string& GetMessage() const { return Message; }
  const char* what() const noexcept override { return Message.c_str(); }

private:
  std::string Message;
};

} // namespace vtkmlike::cont
