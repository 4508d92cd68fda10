#include "volume/Header.h"

#include "Limits.h"

#include <algorithm>

#include <unistd.h>

namespace vtkmlike::io::internal
{

namespace
{

std::string WithoutSpaces(std::string_view text)
{
  std::string compact(text);
  std::erase_if(compact, IsSpace);
  return compact;
}

/// A name such as "slice%03d.raw" with a number in it, or nothing if it has no such field.
std::optional<std::string> FillIn(const std::string& pattern, Id number)
{
  const std::size_t start = pattern.find('%');
  const std::size_t end = pattern.find_first_not_of("0123456789.", start + 1);
  if (start == std::string::npos || end == std::string::npos || !IsAmong(pattern.substr(end, 1), "d|i|u"))
  {
    return std::nullopt;
  }
  const std::string flags = pattern.substr(start + 1, end - start - 1);
  const std::string digits = std::to_string(std::abs(number));
  const std::string sign = number < 0 ? "-" : "";
  const std::size_t width = Parse<UInt8>(flags.substr(flags.find('.') + 1)).value_or(0);
  const std::size_t padding = width - std::min(width, digits.size() + sign.size());
  const bool hasZeros = flags.starts_with('0') || flags.find('.') != std::string::npos;
  return pattern.substr(0, start) +
    (hasZeros ? sign + std::string(padding, '0') : std::string(padding, ' ') + sign) + digits +
    pattern.substr(end + 1);
}

Id RoomIn(const VolumeLayout& layout, Id bytes)
{
  const Id size = SizeOf(layout.Type);
  switch (layout.Form)
  {
    case VolumeLayout::Encoding::Raw:
      return bytes / size;
    case VolumeLayout::Encoding::Text:
      return RoomInText(bytes);
    case VolumeLayout::Encoding::Hexadecimal:
      return bytes / 2 / size;
    default:
      return bytes * limits::Inflation / size;
  }
}

} // namespace

bool IsList(std::string_view value)
{
  const std::vector<std::string_view> words = SplitWords(value);
  return !words.empty() && Matches(words[0], "LIST");
}

std::optional<std::string> Header::NextLine()
{
  LineStart = In.Tell();
  if (In.Peek().empty())
  {
    return std::nullopt;
  }
  std::string line(Trim(In.Line()));
  if (++Lines > limits::HeaderLines)
  {
    In.Fail({ "the header is longer than the limit of ", limits::HeaderLines, " lines." });
  }
  return line;
}

std::string Header::Add(const std::string& line, std::string_view separators)
{
  const std::size_t at = line.find_first_of(separators);
  if (at == std::string::npos && !Entries.empty() && line.find_first_of("0123456789+-.(") == 0)
  {
    Entries.back().Value.append(Entries.back().Value.empty() ? "" : " ").append(line);
    return Entries.back().Key;
  }
  if (at == std::string::npos)
  {
    In.Fail({ "expected a line of the form \"key ", separators.substr(0, 1), " value\", but found ",
              Quote(line), "." });
  }
  Entries.push_back({ WithoutSpaces(line.substr(0, at)), std::string(Trim(line.substr(at + 1))), LineStart });
  return Entries.back().Key;
}

const Header::Entry* Header::FindEntry(std::string_view names) const
{
  const std::string keys = WithoutSpaces(names);
  const Entry* found = nullptr;
  for (const Entry& entry : Entries)
  {
    if (!IsAmong(entry.Key, keys))
    {
      continue;
    }
    if (found != nullptr && !Matches(WithoutSpaces(found->Value), WithoutSpaces(entry.Value)))
    {
      internal::Fail(
        GetFile().NameLine(entry.Offset),
        { entry.Key, " is ", Quote(entry.Value), ", but ", found->Key, " was ", Quote(found->Value), "." });
    }
    found = &entry;
  }
  return found;
}

void Header::Fail(std::string_view names, Phrases cause) const
{
  const Entry* const entry = FindEntry(names);
  const std::string_view name = names.substr(0, names.find('|'));
  if (entry == nullptr)
  {
    internal::Fail(GetFile().NameLine(LineStart), { "the header ends without ", Quote(name), "." });
  }
  internal::Fail(GetFile().NameLine(entry->Offset), { name, " ", Quote(entry->Value), " ", Join(cause) });
}

std::optional<std::string> Header::Find(std::string_view names) const
{
  const Entry* const entry = FindEntry(names);
  return entry != nullptr ? std::optional(entry->Value) : std::nullopt;
}

std::string Header::Get(std::string_view names) const
{
  const std::optional<std::string> value = Find(names);
  if (!value || value->empty())
  {
    Fail(names, { "is empty." });
  }
  return *value;
}

Id Header::GetInteger(std::string_view names, std::optional<Id> fallback, Id least, Id most) const
{
  const std::optional<Id> value = fallback && !Find(names) ? fallback : Parse<Id>(Get(names));
  if (!value || *value < least || *value > most)
  {
    Fail(names, { "must be a whole number from ", least, " to ", most, "." });
  }
  return *value;
}

std::vector<Id> Header::GetSizes(std::string_view names, Id count) const
{
  // Further axes of one sample change nothing.
  const std::string text = Get(names);
  std::vector<Id> sizes(std::max(SplitNumbers(text).size(), ToSize(count)));
  if (!ParseAll(text, sizes.size(), sizes.data()) || *std::min_element(sizes.begin(), sizes.end()) < 1 ||
      std::any_of(sizes.begin() + count, sizes.end(), [](Id size) { return size > 1; }))
  {
    Fail(names, { "must be ", count, " whole numbers above 0." });
  }
  sizes.resize(ToSize(count));
  Id product = 1;
  for (const Id size : sizes)
  {
    if (size > limits::Count / product)
    {
      Fail(names, { "passes the limit of 2^40 samples." });
    }
    product *= size;
  }
  return sizes;
}

int Header::Choose(std::string_view names,
                   std::optional<int> fallback,
                   std::initializer_list<std::string_view> choices) const
{
  const int choice =
    fallback && !Find(names) ? *fallback : internal::Find(WithoutSpaces(Get(names)), choices);
  if (choice < 0)
  {
    Fail(names, { "is not supported." });
  }
  return choice;
}

std::vector<Float64> Header::GetReals(std::string_view names, Id count, Id spare) const
{
  const std::optional<std::string> text = Find(names);
  std::vector<Float64> reals(
    text ? std::clamp(SplitNumbers(*text).size(), ToSize(count), ToSize(count + spare)) : 0);
  if (text && !ParseAll(*text, reals.size(), reals.data()))
  {
    Fail(names, { "must be ", count, " numbers, with decimal points." });
  }
  return reals;
}

std::vector<std::string> Header::ListFiles(std::string_view names)
{
  const std::string value = Get(names);
  const std::vector<std::string_view> words = SplitWords(value);
  std::vector<std::string> paths;
  if (IsList(value))
  {
    while (const std::optional<std::string> line = NextLine())
    {
      if (!line->empty())
      {
        paths.push_back(GetFile().Resolve(*line));
      }
    }
    return paths;
  }

  // After the pattern, which may have spaces, come the first number, the last and the step.
  const auto after =
    std::find_if(words.begin(), words.end(), [](auto word) { return word.find('%') != word.npos; });
  const auto numbers =
    std::find_if(after, words.end(), [](auto word) { return Parse<Int32>(word).has_value(); });
  const std::string pattern(numbers != words.end() ? Trim({ value.data(), numbers->data() }) : "");
  if (!FillIn(pattern, 0))
  {
    return { GetFile().Resolve(value) };
  }
  const auto number = [&](Id at, Int32 fallback) -> Id
  { return at < words.end() - numbers ? Parse<Int32>(numbers[at]).value_or(0) : fallback; };
  const Id first = number(0, 0);
  const Id step = number(2, 1);
  const Id count = step != 0 ? (number(1, -1) - first) / step + 1 : 0;
  if (count < 1 || count > limits::HeaderLines)
  {
    Fail(names,
         { "must give the first number, the last and a step, for at most ", limits::HeaderLines, " files." });
  }
  for (Id index = 0; index < count; ++index)
  {
    paths.push_back(GetFile().Resolve(*FillIn(pattern, first + index * step)));
    // A series that is not there is refused before its names take memory.
    if (access((paths.back() + ".gz").c_str(), F_OK) != 0)
    {
      const InputFile probe(paths.back(), GetFile().GetReporter());
    }
  }
  return paths;
}

ArrayShape ShapeOfPart(const VolumeLayout& layout, std::size_t parts)
{
  return { "the volume", layout.Type, 1,
           ReduceProduct(layout.Points) * layout.Components / static_cast<Id>(parts) };
}

void LocateParts(VolumeLayout& layout,
                 const std::vector<std::string>& paths,
                 const Skips& skips,
                 const InputFile& header)
{
  const Id numbers = ShapeOfPart(layout, 1).Count;
  if (paths.empty() || numbers % std::ssize(paths) != 0)
  {
    Fail(header.GetPath(),
         { numbers, " samples cannot be shared equally by ", static_cast<Id>(paths.size()), " files." });
  }
  const ArrayShape shape = ShapeOfPart(layout, paths.size());
  for (const std::string& path : paths)
  {
    InputFile file(path, header.GetReporter());
    Cursor cursor(file, { std::min(skips.Start, file.GetSize()), file.GetSize() });
    for (Id left = skips.Lines; left > 0 && !cursor.Peek().empty(); cursor.Skip(1))
    {
      left -= cursor.Peek()[0] == '\n' ? 1 : 0;
    }
    const Id skip = skips.Bytes >= 0 ? skips.Bytes : cursor.GetBytesLeft() - shape.GetBytes();
    const Id offset = cursor.Tell() + std::clamp(skip, Id{ 0 }, cursor.GetBytesLeft());
    Cursor samples(file, { offset, file.GetSize() });
    samples.SetBinary();
    const Id room = RoomIn(layout, samples.GetBytesLeft());
    if (layout.Form == VolumeLayout::Encoding::Raw)
    {
      samples.RequireAll(shape, shape.Count, room);
    }
    else
    {
      samples.RequireRoom(shape, shape.Count, room);
    }
    layout.Parts.push_back({ path, offset });
  }
}

} // namespace vtkmlike::io::internal
