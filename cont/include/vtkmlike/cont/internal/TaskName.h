#pragma once

#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::cont::internal
{

/// A type's name for errors and profilers, cut out of a function signature. It needs no RTTI and no heap.
struct VTKMLIKE_EXPORT TypeName
{
  explicit TypeName(const char* signature);

  char Text[160] = {};
};

/// A wrapper can go by the name of what it wraps, its member type NamedAs.
template <typename Named>
const char* NameOf()
{
  if constexpr (requires { typename Named::NamedAs; })
  {
    return NameOf<typename Named::NamedAs>();
  }
  else
  {
    static const TypeName name(__PRETTY_FUNCTION__);
    return name.Text;
  }
}

} // namespace vtkmlike::cont::internal
