// ParaView's .series files.
#include "Formats.h"
#include "Limits.h"
#include "collection/Indexes.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace vtkmlike::io::internal
{

namespace
{

/// Blanks each comma that ends a list or an object. JSON has none, but scripts write them and ParaView reads
/// them.
void BlankLastCommas(std::string& text)
{
  char* comma = nullptr;
  bool isInString = false;
  for (std::size_t at = 0; at < text.size(); ++at)
  {
    const char letter = text[at];
    if (isInString)
    {
      at += letter == '\\' ? 1 : 0;
      isInString = letter != '"';
    }
    else if (!IsSpace(letter))
    {
      if (comma != nullptr && (letter == ']' || letter == '}'))
      {
        *comma = ' ';
      }
      comma = letter == ',' ? &text[at] : nullptr;
      isInString = letter == '"';
    }
  }
}

/// Takes the entries of { "files": [ { "name": ..., "time": ... }, ... ] } as they are parsed, so that other
/// values take no memory.
class JsonEntries final : public nlohmann::json::json_sax_t
{
public:
  JsonEntries(InputFile& file, Id start)
    : File(file)
    , Start(start)
  {
  }

  std::vector<SeriesEntry> Take()
  {
    if (!HasList)
    {
      Fail(File.GetPath(), { "there is no list \"files\", as a series has." });
    }
    return std::move(Entries);
  }

  bool null() override { return Scalar({}); }
  bool boolean(bool) override { return Scalar({}); }
  bool binary(binary_t&) override { return Scalar({}); }
  bool number_integer(number_integer_t number) override { return Scalar(static_cast<Float64>(number)); }
  bool number_unsigned(number_unsigned_t number) override { return Scalar(static_cast<Float64>(number)); }
  bool number_float(number_float_t number, const string_t&) override { return Scalar(number); }

  bool string(string_t& text) override
  {
    if (IsAt(EntryDepth) && Matches(Key, "name"))
    {
      Name = text;
    }
    return Scalar(Parse<Float64>(Trim(text)));
  }

  bool key(string_t& text) override
  {
    Key = text;
    return true;
  }

  bool start_object(std::size_t) override
  {
    if (IsAt(ListDepth))
    {
      Name.clear();
      Time.reset();
    }
    return Descend();
  }

  bool end_object() override
  {
    --Depth;
    if (!IsAt(ListDepth))
    {
      return true;
    }
    if (Name.empty() || Name.find('\0') != std::string::npos)
    {
      FailInEntry("needs a \"name\", which is that of a file.");
    }
    if (!Time || !std::isfinite(*Time))
    {
      FailInEntry("needs a \"time\", which is a finite number.");
    }
    Entries.push_back({ *Time, Name });
    RequireFewEntries(Entries.size(), File.GetPath());
    return true;
  }

  bool start_array(std::size_t) override
  {
    RefuseAsEntry();
    if (Depth == ListDepth - 1 && Matches(std::exchange(Key, {}), "files"))
    {
      HasList = IsInList = true;
    }
    return Descend();
  }

  bool end_array() override
  {
    IsInList = IsInList && Depth != ListDepth;
    --Depth;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token, const nlohmann::json::exception&) override
  {
    const std::size_t shown = std::min(token.size(), std::size_t{ 20 });
    Fail(File.NameLine(Start + std::max(static_cast<Id>(position) - 1, Id{ 0 })),
         { "this is not valid JSON",
           Start + static_cast<Id>(position) > File.GetSize()
             ? ": it ends too soon."
             : Join({ ", at ", Quote(token.substr(token.size() - shown)), "." }) });
  }

private:
  static constexpr Id ListDepth = 2;
  static constexpr Id EntryDepth = 3;

  bool IsAt(Id depth) const { return IsInList && Depth == depth; }

  [[noreturn]] void FailInEntry(const char* cause) const
  {
    Fail(File.GetPath(), { "entry ", static_cast<Id>(Entries.size()) + 1, " of \"files\" ", cause });
  }

  void RefuseAsEntry() const
  {
    if (IsAt(ListDepth))
    {
      FailInEntry(R"(must be an object with a "name" and a "time".)");
    }
  }

  bool Scalar(const std::optional<Float64>& number)
  {
    RefuseAsEntry();
    if (IsAt(EntryDepth) && Matches(Key, "time"))
    {
      Time = number;
    }
    return true;
  }

  bool Descend()
  {
    if (++Depth > limits::JsonDepth)
    {
      Fail(File.GetPath(), { "the values pass the limit of ", limits::JsonDepth, " deep." });
    }
    return true;
  }

  InputFile& File;
  Id Start;
  /// How many objects and lists are open.
  Id Depth = 0;
  bool HasList = false;
  bool IsInList = false;
  std::string Key;
  std::string Name;
  std::optional<Float64> Time;
  std::vector<SeriesEntry> Entries;
};

std::vector<SeriesEntry> ParseJsonSeries(InputFile& file)
{
  if (file.GetSize() > limits::JsonBytes)
  {
    Fail(file.GetPath(), { "the file is longer than the limit of ", limits::JsonBytes, " bytes." });
  }
  const Id start = FindStart(file);
  std::string text(ToSize(file.GetSize() - start), '\0');
  file.Read(start, std::ssize(text), text.data());
  BlankLastCommas(text);
  JsonEntries entries(file, start);
  nlohmann::json::sax_parse(text, &entries);
  return entries.Take();
}

std::string SpellJsonEntry(const SeriesEntry& entry, const std::string& path)
try
{
  return Join(
    { "    { \"name\": ", nlohmann::json(entry.File).dump(-1, ' ', true), ", \"time\": ", entry.Time, " }" });
}
catch (const nlohmann::json::type_error&)
{
  Fail(path, { "JSON cannot hold the name ", Quote(entry.File), ": it must be UTF-8." });
}

} // namespace

const SeriesSyntax JsonSyntax{ .Parse = ParseJsonSeries,
                               .Spell = SpellJsonEntry,
                               .Head = "{\n  \"file-series-version\": \"1.0\",\n  \"files\": [\n",
                               .Separator = ",\n",
                               .Tail = "\n  ]\n}\n",
                               .HasParts = false };

} // namespace vtkmlike::io::internal
