#include "Printable.h"

#include <vtkmlike/Math.h>

#include <bit>
#include <cstdio>

namespace vtkmlike::cli
{
namespace
{

/// Controls, line breaks, and the marks that change the direction of what follows.
bool Steers(UInt32 code)
{
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x61C || code == 0x200E || code == 0x200F ||
    (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/// The length and the code of the UTF-8 character at the start of the text. The length is 0 if there is none.
std::pair<std::size_t, UInt32> Decode(std::string_view text)
{
  const auto lead = static_cast<UInt8>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0)
  {
    return { 1, lead };
  }
  if (length == 1 || length > 4 || length > text.size())
  {
    return {};
  }
  UInt32 code = lead & 0x7FU >> length;
  for (const char byte : text.substr(1, length - 1))
  {
    if ((byte & 0xC0) != 0x80)
    {
      return {};
    }
    code = code << 6 | (byte & 0x3F);
  }
  // A longer form than the code needs could smuggle a control past this check.
  const UInt32 least = length == 2 ? 0x80 : (length == 3 ? 0x800 : 0x10000);
  return { code >= least && code <= 0x10FFFF ? length : 0, code };
}

} // namespace

std::string Printable(std::string_view text)
{
  std::string shown;
  while (!text.empty())
  {
    const auto [length, code] = Decode(text);
    shown += length == 0 || Steers(code) ? "?" : text.substr(0, length);
    text.remove_prefix(Max(length, std::size_t{ 1 }));
  }
  return shown;
}

void PrintError(std::string_view message)
{
  std::string shown = "vtkmlike: ";
  for (std::size_t end = 0; (end = message.find('\n')) != std::string_view::npos;
       message.remove_prefix(end + 1))
  {
    shown += Printable(message.substr(0, end)) + "\n  ";
  }
  std::fprintf(stderr, "%s%s\n", shown.c_str(), Printable(message).c_str());
}

} // namespace vtkmlike::cli
