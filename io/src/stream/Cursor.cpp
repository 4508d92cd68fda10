#include "stream/Cursor.h"

#include "Limits.h"

#include <algorithm>
#include <charconv>

namespace vtkmlike::io::internal
{

void Cursor::Fail(Phrases cause) const
{
  internal::Fail(IsBinary ? File->NameByte(Mark) : File->NameLine(Mark), cause);
}

std::string_view Cursor::Refill()
{
  if (Fetched < End)
  {
    if (Buffer.empty())
    {
      Buffer.resize(ToSize(std::min(End - Fetched, 2 * limits::Line)));
    }
    const Id kept = std::ssize(Window);
    const Id more = std::min(End - Fetched, std::ssize(Buffer) - Id{ kept });
    std::char_traits<char>::move(Buffer.data(), Window.data(), Window.size());
    File->Read(Fetched, more, Buffer.data() + kept);
    Fetched += more;
    Window = { Buffer.data(), ToSize(kept + more) };
  }
  return Window;
}

void Cursor::Skip(Id bytes)
{
  const Id buffered = std::min<Id>(bytes, std::ssize(Window));
  Window.remove_prefix(ToSize(buffered));
  Fetched += bytes - buffered;
}

void Cursor::Read(Id bytes, char* to)
{
  const auto buffered = static_cast<Id>(Window.copy(to, ToSize(bytes)));
  File->Read(Fetched, bytes - buffered, to + buffered);
  Skip(bytes);
}

bool Cursor::SkipSpace()
{
  while (!Peek().empty() && IsSpace(Window.front()))
  {
    Window.remove_prefix(1);
  }
  return !Window.empty();
}

std::string_view Cursor::PeekPart(std::string_view (*first)(std::string_view))
{
  Mark = Tell();
  const std::string_view found = first(Peek(limits::Line + 2).substr(0, limits::Line + 1));
  if (std::ssize(found) > limits::Line)
  {
    Fail({ "a word or line is longer than the limit of ", limits::Line, " bytes." });
  }
  return found;
}

std::string_view Cursor::PeekWord()
{
  SkipSpace();
  return PeekPart(
    [](std::string_view text)
    { return std::string_view(text.begin(), std::find_if(text.begin(), text.end(), IsSpace)); });
}

std::string_view Cursor::Number()
{
  SkipSpace();
  const std::string_view number = PeekPart(FirstNumber);
  Window.remove_prefix(number.size());
  return number;
}

std::string_view Cursor::Word()
{
  const std::string_view word = PeekWord();
  Window.remove_prefix(word.size());
  return word;
}

std::string_view Cursor::PeekLine()
{
  return PeekPart([](std::string_view text) { return text.substr(0, text.find_first_of("\r\n")); });
}

std::string_view Cursor::Line()
{
  const std::string_view line = PeekLine();
  Window.remove_prefix(line.size());
  Window.remove_prefix(Window.starts_with("\r\n") ? 2 : std::min<std::size_t>(Window.size(), 1));
  return line;
}

bool Cursor::Accept(std::string_view keyword)
{
  const std::string_view text = Peek(limits::Line).substr(0, limits::Line);
  const std::string_view rest(std::find_if_not(text.begin(), text.end(), IsSpace), text.end());
  const bool isThere =
    MatchesStart(rest, keyword) && (rest.size() == keyword.size() || IsSpace(rest[keyword.size()]));
  if (isThere)
  {
    Word();
  }
  return isThere;
}

template <typename T>
Id Cursor::ParseNumbers(const ArrayShape& shape, Id count, T* to)
{
  for (Id done = 0;; ++done)
  {
    // This loop takes plain numbers that end within the window; any other word is handled after it.
    const char* at = Window.data();
    const char* const end = at + Window.size();
    for (; done < count; ++done)
    {
      while (at != end && IsSpace(*at))
      {
        ++at;
      }
      const auto [stop, error] = std::from_chars(at, end, to[done]);
      if (error != std::errc() || stop == end || !IsSpace(*stop))
      {
        break;
      }
      at = stop;
    }
    Window = { at, end };

    const std::string_view word = done < count ? Number() : "";
    if (word.empty())
    {
      return done;
    }
    const std::optional<T> value = Parse<T>(word);
    if (!value)
    {
      const bool hasComma = word.find(',') != std::string_view::npos;
      Fail({ shape.Label, " needs ", shape.GetNumbers(), " numbers of type ", NameOf(shape.Type),
             ", but has ", Quote(word), " after ", done, " of them.",
             hasComma ? " Numbers take a decimal point, and white space between them." : "" });
    }
    to[done] = *value;
  }
}

Id Cursor::ReadNumbers(const ArrayShape& shape, Id count, char* to)
{
  return exec::internal::WithScalar(
    shape.Type, [&](auto zero) { return ParseNumbers(shape, count, reinterpret_cast<decltype(zero)*>(to)); });
}

void Cursor::ReadText(const ArrayShape& shape, Id count, char* to)
{
  RequireAll(shape, count, ReadNumbers(shape, count, to));
}

void Cursor::ReadBinary(const ArrayShape& shape, Id count, bool isBigEndian, char* to)
{
  const Id size = SizeOf(shape.Type);
  Mark = Tell();
  RequireAll(shape, count, GetBytesLeft() / size);
  // Each chunk is swapped while it is in the cache.
  constexpr Id chunk = Id{ 1 } << 20;
  for (Id done = 0; done < count * size; done += chunk)
  {
    const Id bytes = std::min(chunk, count * size - done);
    Read(bytes, to + done);
    SwapIf(isBigEndian, size, to + done, bytes);
  }
}

void Cursor::RequireRoom(const ArrayShape& shape, Id count, Id room) const
{
  if (count > room)
  {
    Fail({ shape.Label, " needs ", count, " values, but the file has room for at most ", room,
           "; it is cut short, or the count is wrong." });
  }
}

void Cursor::RequireAll(const ArrayShape& shape, Id count, Id found) const
{
  if (found < count)
  {
    Fail({ shape.Label, " ends after ", found, " of ", count, " values." });
  }
}

} // namespace vtkmlike::io::internal
