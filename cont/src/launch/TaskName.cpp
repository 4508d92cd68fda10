#include <vtkmlike/cont/internal/TaskName.h>

#include <string_view>

namespace vtkmlike::cont::internal
{

namespace
{

/// Whether `text` starts with an unnamed namespace, as one of the compilers spells it.
bool StartsUnnamed(std::string_view text)
{
  return text.starts_with("{anonymous}::") || text.starts_with("(anonymous namespace)::") ||
    text.starts_with("<unnamed>::") || text.starts_with("_GLOBAL__N_");
}

} // namespace

TypeName::TypeName(const char* signature)
{
  // GCC and Clang both end the signature with "Named = TYPE]".
  constexpr std::string_view marker = "Named = ";
  std::string_view name = signature;
  name.remove_prefix(name.find(marker) + marker.size());
  name.remove_suffix(1);
  for (std::size_t length = 0; !name.empty() && length + 1 < sizeof(Text);)
  {
    if (const std::size_t colons = StartsUnnamed(name) ? name.find("::") : name.npos; colons != name.npos)
    {
      name.remove_prefix(colons + 2);
    }
    else
    {
      Text[length++] = name.front();
      name.remove_prefix(1);
    }
  }
}

} // namespace vtkmlike::cont::internal
