// Which files a write replaces.
#include "collection/Indexes.h"
#include "collection/StepNames.h"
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

bool IsNameTaken(const std::string& path)
{
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0;
}

std::string SpellVariant(Id variant)
{
  std::string letters;
  for (; variant > 0; variant /= 26)
  {
    letters.insert(letters.begin(), static_cast<char>('a' + variant % 26));
  }
  return letters;
}

bool IsNumbered(const std::string& stem, const std::string& prefix, std::size_t digits)
{
  const std::size_t digitsEnd = std::min(stem.find_first_not_of("0123456789", prefix.size()), stem.size());
  return stem.starts_with(prefix) && digitsEnd >= prefix.size() + digits &&
    stem.find_first_not_of("abcdefghijklmnopqrstuvwxyz", digitsEnd) == std::string::npos;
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
  return Join({ Prefix, piece, SpellVariant(series), Extension });
}

std::vector<std::string> PieceNames::ListOld() const
try
{
  std::vector<std::string> names;
  for (const IndexEntry& entry : ReadIndex(Index))
  {
    const std::string name = std::filesystem::path(entry.Source).lexically_normal().string();
    if (name.ends_with(Extension) && IsNumbered(name.substr(0, name.size() - Extension.size()), Prefix, 1))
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
    const std::string name = Get(piece, series);
    const bool isTaken = old.contains(name) || IsNameTaken(Locate(name));
    series += isTaken ? 1 : 0;
    piece = isTaken ? 0 : piece + 1;
  }
  return series;
}

} // namespace internal

void RequireInputsSpared(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs)
{
  using namespace internal;
  // For each file that would go, the output that is the cause, and how.
  std::map<FileIdentity, std::pair<std::string, std::string>> replaced;
  for (const std::string& output : outputs)
  {
    const auto add = [&](const std::string& path, const std::string& how)
    {
      if (const std::optional<FileIdentity> file = IdentityOf(path))
      {
        replaced.try_emplace(*file, output, how);
      }
    };
    add(output, "this is");
    if (IsIndex(output))
    {
      const PieceNames names(output);
      for (const std::string& name : names.ListOld())
      {
        add(names.Locate(name), Join({ "replacing this index would remove its piece ", name, ", which is" }));
      }
    }
    if (IsSeries(output))
    {
      for (const std::string& path : ListOwnFiles(output))
      {
        add(path, Join({ "replacing this series would remove its file ", path, ", which is" }));
      }
    }
  }
  if (replaced.empty())
  {
    return;
  }
  for (const std::string& input : inputs)
  {
    for (const std::string& path : ListFiles(input))
    {
      if (const std::optional<FileIdentity> file = IdentityOf(path); file && replaced.contains(*file))
      {
        const auto& [output, how] = replaced.at(*file);
        Fail(output,
             { how, path == input ? "" : " a part of", " the input, ", input,
               ". Give the output another name." });
      }
    }
  }
}

void RequireInputSpared(const std::string& input, const std::string& output)
{
  const std::vector<std::string> inputs(1, input);
  const std::vector<std::string> outputs(1, output);
  RequireInputsSpared(inputs, outputs);
}

} // namespace vtkmlike::io
