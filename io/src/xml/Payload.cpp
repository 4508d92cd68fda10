#include "xml/Payload.h"

#include <algorithm>
#include <array>

namespace vtkmlike::io::internal
{

namespace
{

constexpr std::string_view Base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Each character's six bits, or -1.
constexpr std::array<Int32, 256> Sextets = []
{
  std::array<Int32, 256> sextets{};
  sextets.fill(-1);
  Int32 value = 0;
  for (const char letter : Base64Digits)
  {
    sextets[static_cast<UInt8>(letter)] = value++;
  }
  return sextets;
}();

/// Writes three bytes, unless a character is not a digit of base64.
bool DecodeFour(const char* from, char* to)
{
  const auto at = [from](int index) { return Sextets[static_cast<UInt8>(from[index])]; };
  const Int32 bits = at(0) << 18 | at(1) << 12 | at(2) << 6 | at(3);
  if (bits >= 0)
  {
    to[0] = static_cast<char>(bits >> 16);
    to[1] = static_cast<char>(bits >> 8);
    to[2] = static_cast<char>(bits);
  }
  return bits >= 0;
}

} // namespace

std::string EncodeBase64(std::string_view bytes)
{
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3)
  {
    UInt8 group[3] = {};
    const std::size_t size = bytes.copy(reinterpret_cast<char*>(group), 3, at);
    const auto bits = static_cast<std::size_t>(group[0] << 16 | group[1] << 8 | group[2]);
    for (std::size_t digit = 0; digit < 4; ++digit)
    {
      text += digit <= size ? Base64Digits[bits >> (18 - 6 * digit) & 63] : '=';
    }
  }
  return text;
}

Payload::Payload(InputFile& file, const std::vector<Span>& spans, bool isBase64, const std::string& label)
  : Spans(spans)
  , In(file, spans[0])
  , IsBase64(isBase64)
  , Label(label)
{
}

void Payload::Fail(Phrases cause) const
{
  InputFile& file = In.GetFile();
  internal::Fail(IsBase64 ? file.NameLine(In.Tell()) : file.NameByte(In.Tell()), { Label, " ", Join(cause) });
}

Id Payload::GetRoom() const
{
  const Id left = Spans.back().End - In.Tell();
  return IsBase64 ? (left + 3) / 4 * 3 + std::ssize(Held) : left;
}

Id Payload::Read(ScalarType type, Id count, bool isBigEndian, char* to)
{
  const Id size = SizeOf(type);
  if (!IsBase64)
  {
    count = std::min(count, GetRoom() / size);
    In.ReadBinary({ Label, type, 1, count }, count, isBigEndian, to);
    return count;
  }
  count = Decode(count * size, to) / size;
  SwapIf(isBigEndian, size, to, count * size);
  return count;
}

Id Payload::Decode(Id bytes, char* to)
{
  for (Id done = 0;;)
  {
    const std::size_t taken = Held.copy(to + done, ToSize(bytes - done));
    Held.erase(0, taken);
    done += static_cast<Id>(taken);

    const std::string_view text = In.Peek();
    const Id groups = std::min(static_cast<Id>(text.size()) / 4, (bytes - done) / 3);
    Id group = 0;
    while (group < groups && DecodeFour(text.data() + 4 * group, to + done + 3 * group))
    {
      ++group;
    }
    In.Skip(4 * group);
    done += 3 * group;
    if (done == bytes || !DecodeGroup())
    {
      return done;
    }
  }
}

bool Payload::DecodeGroup()
{
  // Padding may come anywhere, since writers encode a length apart from its data or together with them.
  char group[] = "AAAA";
  int digits = 0;
  for (int taken = 0; taken < 4; ++taken, In.Skip(1))
  {
    while (!In.SkipSpace() && Current + 1 < Spans.size())
    {
      In = Cursor(In.GetFile(), Spans[++Current]);
    }
    const char letter = In.Peek().empty() ? '<' : In.Peek()[0];
    if (letter == '<')
    {
      break;
    }
    if (letter == '=' ? digits < 2 : Sextets[static_cast<UInt8>(letter)] < 0 || digits < taken)
    {
      Fail({ "has ", Quote({ &letter, 1 }), " where base64 cannot." });
    }
    if (letter != '=')
    {
      group[digits++] = letter;
    }
  }
  char decoded[3] = {};
  DecodeFour(group, decoded);
  Held.assign(decoded, ToSize(std::max(digits - 1, 0)));
  return !Held.empty();
}

} // namespace vtkmlike::io::internal
