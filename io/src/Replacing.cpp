// Which files a write replaces.
#include "stream/Text.h"

#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/internal/Conventions.h>
#include <vtkmlike/io/internal/PieceNames.h>
#include <vtkmlike/io/internal/Pieces.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include <sys/stat.h>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

using FileIdentity = std::pair<dev_t, ino_t>;

/// Nothing if there is no such file.
std::optional<FileIdentity> IdentityOf(const std::string& path)
{
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 ? std::optional(FileIdentity(status.st_dev, status.st_ino))
                                          : std::nullopt;
}

} // namespace

bool IsIndex(const std::string& path)
{
  return FindFileFormat(path, FileFormat::Index) != nullptr;
}

PieceNames::PieceNames(const std::string& index)
  : Index(index)
  , Folder(index.substr(0, index.rfind('/') + 1))
  , Prefix(std::filesystem::path(index).stem().string() + "_")
  , Extension(ExtensionOf(index).erase(1, 1))
{
}

std::string PieceNames::Get(Id piece, Id series) const
{
  std::string letters;
  for (; series > 0; series /= 26)
  {
    letters.insert(letters.begin(), static_cast<char>('a' + series % 26));
  }
  return Join({ Prefix, piece, letters, Extension });
}

std::vector<std::string> PieceNames::ListOld() const
try
{
  std::vector<std::string> names;
  for (const IndexEntry& entry : ReadIndex(Index))
  {
    const std::string name = std::filesystem::path(entry.Source).lexically_normal().string();
    const std::size_t digitsEnd = name.find_first_not_of("0123456789", Prefix.size());
    const std::size_t lettersEnd = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz", digitsEnd);
    if (name.starts_with(Prefix) && digitsEnd > Prefix.size() && lettersEnd != std::string::npos &&
        name.substr(lettersEnd) == Extension)
    {
      names.push_back(name);
    }
  }
  return names;
}
catch (const ErrorIO&)
{
  // There is no index, or none that could be used.
  return {};
}

Id PieceNames::FindFreeSeries(Id pieces) const
{
  const std::vector<std::string> list = ListOld();
  const std::set<std::string> old(list.begin(), list.end());
  Id series = 0;
  for (Id piece = 0; piece < pieces;)
  {
    // A link that leads nowhere is taken too.
    const std::string name = Get(piece, series);
    struct stat status = {};
    const bool isTaken = old.contains(name) || lstat(Locate(name).c_str(), &status) == 0;
    series += isTaken ? 1 : 0;
    piece = isTaken ? 0 : piece + 1;
  }
  return series;
}

} // namespace internal

void RequireInputSpared(const std::string& input, const std::string& output)
{
  using namespace internal;
  const std::optional<FileIdentity> target = IdentityOf(output);
  if (!target)
  {
    return;
  }
  std::map<FileIdentity, std::string> replaced{ { *target, "this is" } };
  if (IsIndex(output))
  {
    const PieceNames names(output);
    for (const std::string& name : names.ListOld())
    {
      if (const std::optional<FileIdentity> piece = IdentityOf(names.Locate(name)))
      {
        replaced.emplace(*piece,
                         Join({ "replacing this index would remove its piece ", name, ", which is" }));
      }
    }
  }
  for (const std::string& path : ListFiles(input))
  {
    if (const std::optional<FileIdentity> file = IdentityOf(path); file && replaced.contains(*file))
    {
      Fail(output,
           { replaced.at(*file), path == input ? "" : " a part of", " the input, ", input,
             ". Give the output another name." });
    }
  }
}

} // namespace vtkmlike::io
