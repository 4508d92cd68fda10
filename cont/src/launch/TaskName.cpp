#include <vtkmlike/cont/internal/TaskName.h>

#include <string_view>

namespace vtkmlike::cont::internal
{

TypeName::TypeName(const char* signature)

{
  // GCC and Clang both end the signature with "Named = TYPE]".
  constexpr std::string_view marker = "Named = ";
  std::string_view name = signature;
  name.remove_prefix(name.find(marker) + marker.size());
  name.remove_suffix(1);
  for (const std::string_view unnamed : { "{anonymous}::", "(anonymous namespace)::", "<unnamed>::" })
  {
    name.remove_prefix(name.starts_with(unnamed) ? unnamed.size() : 0);
  }
  // nvcc gives an unnamed namespace a generated name.
  name.remove_prefix(name.starts_with("_GLOBAL__N_") ? name.find("::") + 2 : 0);
  name.copy(Text, sizeof(Text) - 1);
}

} // namespace vtkmlike::cont::internal
