// Errors that templates throw. Their text is put together in the library, to keep the templates small.
#pragma once

#include <vtkmlike/cont/Error.h>
#include <vtkmlike/internal/Scalars.h>

#include <initializer_list>

namespace vtkmlike::cont::internal
{

/// Throws ErrorBadValue. Each "{}" in `text` stands for the next of `numbers`.
[[noreturn]] VTKMLIKE_EXPORT void ThrowBadValue(const char* text, std::initializer_list<Id> numbers = {});

/// Throws ErrorBadValue unless values of `count` components have this one.
inline void RequireComponent(IdComponent component, IdComponent count)
{
  if (component < 0 || component >= count)
  {
    ThrowBadValue("There is no component {} in values that have {}.", { component, count });
  }
}

} // namespace vtkmlike::cont::internal
