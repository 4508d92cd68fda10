#include <vtkmlike/cont/internal/Throw.h>

#include <vtkmlike/cont/ErrorBadValue.h>

namespace vtkmlike::cont::internal
{

void ThrowBadValue(const char* text, std::initializer_list<Id> numbers)
{
  std::string message = text;
  for (const Id number : numbers)
  {
    message.replace(message.find("{}"), 2, std::to_string(number));
  }
  throw ErrorBadValue(message);
}

} // namespace vtkmlike::cont::internal
