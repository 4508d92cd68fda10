#include "legacy/Input.h"

#include <algorithm>

namespace vtkmlike::io::internal
{

namespace
{

/// A ScalarType's number, or -1.
int FindLegacyType(std::string_view name)
{
  return Find(name,
              { "char|signed_char|vtktypeint8", "unsigned_char|vtktypeuint8|bit", "short|vtktypeint16",
                "unsigned_short|vtktypeuint16", "int|vtktypeint32", "unsigned_int|vtktypeuint32",
                "long|long_long|vtktypeint64|vtkidtype", "unsigned_long|unsigned_long_long|vtktypeuint64",
                "float|vtktypefloat32", "double|vtktypefloat64" });
}

constexpr std::string_view StringTypes = "string|utf8_string|variant";
constexpr std::string_view Digits = "0123456789";

/// The name of the type that a word is, alone or before a comma or a count, as in "double," and "int1". Empty
/// if there is none. A count has one digit, so that "float64" is not taken for 64 floats.
std::string_view TypeInWord(std::string_view word)
{
  word = word.substr(0, word.find(','));
  const auto isType = [](std::string_view name)
  { return FindLegacyType(name) >= 0 || IsAmong(name, StringTypes); };
  if (isType(word) || word.empty())
  {
    return word;
  }
  const std::string_view start = word.substr(0, word.size() - 1);
  return std::string_view("123469").find(word.back()) != std::string_view::npos && isType(start) ? start : "";
}

/// The digits of a word that is a count, alone or before a type or a comma, as in "8float". Else the word.
std::string_view CountInWord(std::string_view word)
{
  const std::size_t end = std::min(word.find_first_not_of(Digits), word.size());
  const std::string_view rest = word.substr(end);
  return end > 0 && (rest == "," || !TypeInWord(rest.substr(rest.starts_with(',') ? 1 : 0)).empty())
    ? word.substr(0, end)
    : word;
}

} // namespace

LegacyInput::LegacyInput(InputFile& file, Id start)
  : Cursor(file, { start, file.GetSize() })
{
  const std::string firstLine(Line());
  const std::vector<std::string_view> heading = SplitWords(firstLine);
  Version = heading.empty() ? "" : heading.back();
  // The title is free text, so only what follows tells it from the format; it may be missing or spaced out.
  const char* const formats = "ASCII|BINARY";
  Title = Trim(Line());
  std::string format = Title;
  if (format.empty() && !IsAmong(PeekWord(), formats))
  {
    Line();
  }
  if (!IsAmong(format, formats) || !Matches(PeekWord(), "DATASET"))
  {
    // A long title may have been wrapped.
    const std::vector<std::string_view> words = PeekWords();
    const auto found = std::adjacent_find(words.begin(), words.end(),
                                          [&](auto first, auto second)
                                          { return IsAmong(first, formats) && Matches(second, "DATASET"); });
    Skip(found != words.end() ? found->data() - Peek().data() : 0);
    format = RequireWord("ASCII or BINARY");
  }
  if (!IsAmong(format, formats))
  {
    Fail({ "expected ASCII or BINARY after the title, but found ", Quote(format), "." });
  }
  HasBinaryArrays = Matches(format, "BINARY");
  if (HasBinaryArrays)
  {
    SetBinary();
  }
}

std::vector<std::string_view> LegacyInput::PeekWords(bool isOneLine)
{
  constexpr Id bytes = 1024;
  const std::string_view text = Peek(bytes).substr(0, bytes);
  return SplitWords(isOneLine ? text.substr(0, text.find_first_of("\r\n")) : text);
}

std::string LegacyInput::ReadName(const std::string& what, std::size_t counts, bool hasType)
{
  std::string name = RequireWord(what);
  const std::vector<std::string_view> words = PeekWords(true);
  const auto isLast = [&](std::string_view word)
  {
    return hasType
      ? !TypeInWord(word.substr(std::min(word.find_first_not_of(",0123456789"), word.size()))).empty()
      : Parse<Id>(word).has_value();
  };
  const auto last = ToSize(std::find_if(words.begin(), words.end(), isLast) - words.begin());
  if (const std::size_t expected = hasType ? counts : 0; last < words.size() && last > expected)
  {
    const std::string_view more = words[last - expected - 1];
    name.append(Peek().data(), more.data() + more.size());
    Fail({ "the name ", Quote(name), " has a space, which a legacy file must spell as %20." });
  }
  return PercentDecode(name);
}

std::string LegacyInput::ReadType(const std::string& what)
{
  const std::string type(TypeInWord(PeekWord()));
  if (type.empty())
  {
    return RequireWord(what);
  }
  Skip(std::ssize(type));
  const std::string_view rest = Peek();
  const std::size_t comma = rest.find_first_not_of(" \t");
  Skip(comma != rest.npos && rest[comma] == ',' ? static_cast<Id>(comma) + 1 : 0);
  return type;
}

bool LegacyInput::HasCountOfScalars()
{
  const std::vector<std::string_view> line = PeekWords(true);
  if (!line.empty())
  {
    return !Matches(line[0], "LOOKUP_TABLE");
  }
  // On the next line, only what follows tells it from the first value.
  const std::vector<std::string_view> words = PeekWords();
  return words.size() > 1 && Parse<Id>(words[0]) && Matches(words[1], "LOOKUP_TABLE");
}

std::string LegacyInput::RequireWord(const std::string& what)
{
  std::string word(Word());
  if (word.empty())
  {
    Fail({ "the file ends before ", what, "." });
  }
  return word;
}

Id LegacyInput::ReadInteger(const std::string& what, Id least, Id most)
{
  const std::string_view count = CountInWord(FirstNumber(PeekWord()));
  const std::string word = count.empty() ? RequireWord(what) : std::string(count);
  Skip(std::ssize(word));
  Skip(Peek().starts_with(',') ? 1 : 0);
  const std::optional<Id> value = Parse<Id>(word);
  if (!value || *value < least || *value > most)
  {
    Fail({ what, " must be a whole number from ", least, " to ", most, ", not ", Quote(word), "." });
  }
  return *value;
}

bool LegacyInput::IsAtKeyword()
{
  const std::string_view word = PeekWord();
  return word.empty() || (word.find_first_of(Digits) == std::string_view::npos && !Parse<Float64>(word));
}

Vec3f_64 LegacyInput::ReadVector(const std::string& what, std::optional<Float64> third)
{
  Vec3f_64 numbers(third.value_or(0));
  const ArrayShape shape{ what, ScalarType::Float64, 3, 1 };
  ReadText(shape, 2, reinterpret_cast<char*>(&numbers[0]));
  if (!third || !IsAtKeyword())
  {
    RequireAll(shape, 3, 2 + ReadNumbers(shape, 1, reinterpret_cast<char*>(&numbers[2])));
  }
  return numbers;
}

Array LegacyInput::ReadValues(const ArrayShape& shape)
{
  const Id count = shape.GetNumbers();
  if (IsText())
  {
    RequireRoom(shape, count, RoomInText(GetBytesLeft()));
  }
  else
  {
    RequireAll(shape, count, GetBytesLeft() / SizeOf(shape.Type));
  }
  const Array array = NewArray(shape);
  if (IsText())
  {
    ReadText(shape, count, WritableBytesOf(array));
  }
  else
  {
    ReadBinary(shape, count, true, WritableBytesOf(array));
  }
  return array;
}

std::optional<Array> LegacyInput::ReadArray(const std::string& label,
                                            const std::string& type,
                                            Id components,
                                            Id count)
{
  const bool hasStrings = IsAmong(type, StringTypes);
  const int scalar = hasStrings ? 0 : FindLegacyType(type);
  if (scalar < 0)
  {
    Fail({ label, " is of the unknown type ", Quote(type), "." });
  }
  if (HasBinaryArrays || hasStrings)
  {
    Line();
  }

  const ArrayShape shape{ label, static_cast<ScalarType>(scalar), components, count };
  std::optional<Array> array;
  if (hasStrings)
  {
    SkipStrings(shape, IsText() || Matches(type, "variant"));
    GetFile().GetReporter().Warn(GetFile().GetPath(), { label, " is skipped, since it holds strings." });
  }
  else if (HasBinaryArrays && Matches(type, "bit"))
  {
    array = UnpackBits(ReadValues({ label, shape.Type, 1, (shape.GetNumbers() + 7) / 8 }), shape);
  }
  else if (HasBinaryArrays && Matches(type, "vtkIdType"))
  {
    // Ids have 64 bits in memory, but 32 in a binary file.
    array = Store(ReadValues({ label, ScalarType::Int32, components, count }), shape.Type);
  }
  else
  {
    array = ReadValues(shape);
  }
  ReadMetadata(components);
  return array;
}

Array LegacyInput::ReadTypedNumbers(const std::string& label, Id components, Id count)
{
  const std::string type = ReadType("the type of " + label);
  if (FindLegacyType(type) < 0)
  {
    Fail({ label, " needs a type of numbers, not ", Quote(type), "." });
  }
  return *ReadArray(label, type, components, count);
}

void LegacyInput::SkipStrings(const ArrayShape& shape, bool areLines)
{
  for (Id done = 0; done < shape.GetNumbers(); ++done)
  {
    std::string_view next = Peek(8);
    RequireAll(shape, shape.GetNumbers(), next.empty() ? done : shape.GetNumbers());
    if (areLines)
    {
      // A string may be longer than the limit on lines.
      for (; !next.empty() && next.find_first_of("\r\n") == std::string_view::npos; next = Peek())
      {
        Skip(std::ssize(next));
      }
      Skip(next.empty() ? 0 : static_cast<Id>(next.find_first_of("\r\n")));
      Line();
      continue;
    }
    // The first two bits say how many bytes the length has.
    const Id width = 8 >> (static_cast<UInt8>(next[0]) >> 6);
    Id length = next[0] & 0x3F;
    for (const char byte : next.substr(1, ToSize(width - 1)))
    {
      length = length << 8 | static_cast<UInt8>(byte);
    }
    RequireAll(shape, shape.GetNumbers(), width + length > GetBytesLeft() ? done : shape.GetNumbers());
    Skip(width + length);
  }
}

void LegacyInput::ReadComponentNames(Id components)
{
  // An unnamed component has a blank line. But where all are named, blank lines are only spacing.
  std::vector<std::string> lines;
  std::vector<std::string> names;
  while (std::ssize(names) < components && !Peek().empty() && SplitWords(PeekLine()).size() < 2 &&
         Trim(PeekLine()) != "NULL_ARRAY")
  {
    const std::string name = PercentDecode(Trim(Line()));
    if (std::ssize(lines) < components)
    {
      lines.push_back(name);
    }
    if (!name.empty())
    {
      names.push_back(name);
    }
  }
  ComponentNames = std::ssize(names) == components ? names : lines;
  while (!ComponentNames.empty() && ComponentNames.back().empty())
  {
    ComponentNames.pop_back();
  }
}

void LegacyInput::ReadMetadata(Id components)
{
  ComponentNames.clear();
  // With more on its line, the word is the name of an array.
  if (!Matches(PeekWord(), "METADATA") || !Matches(Trim(PeekLine()), "METADATA"))
  {
    return;
  }
  // A blank line should end the block, but an unnamed component is one too, and editors drop them. So it
  // ends at the first line that cannot be part of it: names are single words, and what follows never is.
  for (Id linesOfKeys = 0; SkipSpace();)
  {
    const std::vector<std::string_view> words = SplitWords(PeekLine());
    const bool areNamesNext = Matches(words[0], "COMPONENT_NAMES");
    if (words.size() == 2 && Matches(words[0], "INFORMATION"))
    {
      linesOfKeys = 2 * std::clamp(Parse<Id>(words[1]).value_or(0), Id{ 0 }, limits::Count);
    }
    else if (linesOfKeys > 0 && IsAmong(words[0], "NAME|DATA"))
    {
      --linesOfKeys;
    }
    else if (words.size() > 1 || words[0] == "NULL_ARRAY")
    {
      return;
    }
    Line();
    if (areNamesNext)
    {
      ReadComponentNames(components);
    }
  }
}

CellList LegacyInput::ReadCells(const std::string& keyword)
{
  const std::string place = Join({ GetFile().GetPath(), ", ", keyword });
  const Id count = ReadInteger("the count after " + keyword);
  const Id size = ReadInteger("the size after " + keyword);
  if (Accept("OFFSETS"))
  {
    const Ids offsets = ToIds(ReadTypedNumbers("OFFSETS", 1, count));
    if (!Accept("CONNECTIVITY"))
    {
      Fail({ "expected CONNECTIVITY after the offsets, but found ", Quote(PeekWord()), "." });
    }
    return MakeCells(offsets, ToIds(ReadTypedNumbers("CONNECTIVITY", 1, size)), place);
  }

  // Each cell is its size and then its ids, which are moved up over the sizes.
  if (count > size)
  {
    Fail({ keyword, " cannot have ", count, " cells in ", size, " numbers." });
  }
  const Ids ids = ToIds(*ReadArray(keyword, HasBinaryArrays ? "int" : "vtkIdType", 1, size));
  Ids offsets;
  const MutableIdPointer numbers = ids.WritePortal().GetPointer();
  const MutableIdPointer starts = Allocate(offsets, count + 1, size);
  starts.Set(0, 0);
  for (Id cell = 0; cell < count; ++cell)
  {
    const IdPointer from = numbers + starts[cell] + cell;
    const Id points = from[0];
    const Id room = size - count - starts[cell];
    if (points < 0 || points > room)
    {
      internal::Fail(place,
                     { "cell ", cell, " has ", points, " points, but the list's size of ", size,
                       " leaves room for ", room, "." });
    }
    starts.Set(cell + 1, starts[cell] + points);
    CopyIds(from + 1, points, numbers + starts[cell]);
  }
  if (starts[count] + count != size)
  {
    internal::Fail(place,
                   { "the ", count, " cells take ", starts[count] + count, " numbers, not ", size, "." });
  }
  ids.Allocate(size - count, CopyFlag::On);
  return MakeCells(offsets, ids, place);
}

} // namespace vtkmlike::io::internal
