// What the headers of NRRD and MetaImage have in common.
#pragma once

#include "stream/Cursor.h"

#include <vtkmlike/io/internal/VolumeLayout.h>

namespace vtkmlike::io::internal
{

/// A list of keys and values. Keys are looked up in any case, and by several names that | separates.
class Header
{
public:
  Header(InputFile& file, Id start)
    : In(file, { start, file.GetSize() })
  {
  }

  InputFile& GetFile() const { return In.GetFile(); }

  /// Where the next line begins.
  Id Tell() const { return In.Tell(); }

  /// Without the space around it. Nothing at the end of the file.
  std::optional<std::string> NextLine();

  /// Adds the latest line as an entry. Its key ends at the first of the separators, and spaces in it do not
  /// count. A line of numbers alone continues the entry before it. Returns the key.
  std::string Add(const std::string& line, std::string_view separators);

  /// The value of the entry, or nothing. Throws ErrorIO if several entries of these names disagree.
  std::optional<std::string> Find(std::string_view names) const;

  /// The Get functions and Choose throw ErrorIO if the value is malformed, or is missing and has no fallback.
  std::string Get(std::string_view names) const;
  Id GetInteger(std::string_view names, std::optional<Id> fallback, Id least, Id most) const;
  std::vector<Id> GetSizes(std::string_view names, Id count) const;
  /// The position of the value among the choices.
  int Choose(std::string_view names,
             std::optional<int> fallback,
             std::initializer_list<std::string_view> choices) const;
  /// `count` numbers, or up to `spare` more. Empty if the entry is missing.
  std::vector<Float64> GetReals(std::string_view names, Id count, Id spare = 0) const;

  /// Throws ErrorIO at the line of that entry: `cause` follows its key and value.
  [[noreturn]] void Fail(std::string_view names, Phrases cause) const;

  /// The paths that the entry names: one file, those on the lines after LIST, or a numbered series.
  std::vector<std::string> ListFiles(std::string_view names);

private:
  struct Entry
  {
    std::string Key;
    std::string Value;
    Id Offset;
  };

  const Entry* FindEntry(std::string_view names) const;

  Cursor In;
  std::vector<Entry> Entries;
  Id Lines = 0;
  Id LineStart = 0;
};

/// Whether the entry for the data files says that they follow, one a line.
bool IsList(std::string_view value);

/// What comes before the samples in each file.
struct Skips
{
  /// Where the header ends, if it is in the same file.
  Id Start = 0;
  Id Lines = 0;
  /// With -1, the samples are the end of the file.
  Id Bytes = 0;
};

/// Finds the samples in each file, and checks that they can be there. The rest of the layout is filled in.
void LocateParts(VolumeLayout& layout,
                 const std::vector<std::string>& paths,
                 const Skips& skips,
                 const InputFile& header);

/// The samples in one part.
ArrayShape ShapeOfPart(const VolumeLayout& layout, std::size_t parts);

} // namespace vtkmlike::io::internal
