// The files that list the steps of a series, or blocks.
#pragma once

#include "stream/InputFile.h"

#include <vtkmlike/io/BlockReader.h>
#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/internal/SeriesEntry.h>

namespace vtkmlike::io::internal
{

inline bool IsSeries(const std::string& path)
{
  return FindFileFormat(path, FileFormat::Series) != nullptr;
}

inline bool IsOfBlocks(const std::string& path)
{
  return FindFileFormat(path, FileFormat::Blocks) != nullptr;
}

inline bool IsCollection(const std::string& path)
{
  return IsSeries(path) || IsOfBlocks(path);
}

/// The text of an index is its head, its entries with a separator between them, and its tail.
struct SeriesSyntax
{
  /// In the file's order.
  std::vector<SeriesEntry> (*Parse)(InputFile& file);
  /// Throws ErrorIO, about `path`, if the format cannot hold the entry.
  std::string (*Spell)(const SeriesEntry& entry, const std::string& path);
  const char* Head;
  const char* Separator;
  const char* Tail;
  /// Whether a step may have several files.
  bool HasParts;
};

extern const SeriesSyntax PvdSyntax;
extern const SeriesSyntax JsonSyntax;

/// Throws ErrorIO unless the extension is that of a series.
const SeriesSyntax& SyntaxOf(const std::string& path);

/// By time, and then in the file's order. Entries that repeat others are among them.
std::vector<SeriesEntry> ReadSeriesEntries(const std::string& path);

struct BlockIndex
{
  std::vector<Block> Blocks;
  std::vector<cont::Field> Fields;
};

BlockIndex ReadBlockIndex(InputFile& file);

/// Throws ErrorIO, about `path`, if there are too many files, or the names are too long.
void RequireFewEntries(std::size_t count, const std::string& path);
void RequireShortNames(const std::vector<std::string>& names, const std::string& path);

/// For ReadDataSet and ListFiles.
cont::DataSet ReadCollection(const std::string& path, const ReadOptions& options);
std::vector<std::string> ListCollection(const std::string& path);

} // namespace vtkmlike::io::internal
