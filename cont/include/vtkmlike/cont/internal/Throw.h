// Errors that templates throw. Their text is put together in the library, to keep the templates small.
#pragma once

#include <vtkmlike/cont/Error.h>
#include <vtkmlike/internal/Scalars.h>

#include <initializer_list>

namespace vtkmlike::cont::internal
{

/// Throws ErrorBadValue. Each "{}" in `text` stands for the next of `numbers`.
[[noreturn]] VTKMLIKE_EXPORT void ThrowBadValue(const char* text, std::initializer_list<Id> numbers = {});

} // namespace vtkmlike::cont::internal
