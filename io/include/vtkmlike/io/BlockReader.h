#pragma once

#include <vtkmlike/cont/PartitionedDataSet.h>
#include <vtkmlike/io/ReadDataSet.h>

namespace vtkmlike::io
{

/// One of the data sets that a file of blocks, or a step of a series, lists.
struct VTKMLIKE_EXPORT Block
{
  /// Those of the groups that hold it, from the outermost, and then its own. Where the file gives no name, a
  /// number stands for it.
  std::vector<std::string> Names;
  std::string Path;

  /// The names with slashes between them, as in "boundary/inlet".
  std::string GetName() const;
};

/// A list of blocks, each of which is read when it is asked for. Every failure is an ErrorIO.
class VTKMLIKE_EXPORT BlockReader
{
public:
  /// Reads only the index, which is a .vtm, .vtpd or .vtpc file. Any other data set is one block without a
  /// name, and is not opened yet.
  explicit BlockReader(const std::string& path, const ReadOptions& options = {});

  const std::string& GetPath() const { return Path; }
  /// In the index's order. Those that have no file are left out.
  const std::vector<Block>& GetBlocks() const { return Blocks; }
  /// The index's own fields, such as the time. Whatever is read gets them.
  const std::vector<cont::Field>& GetFields() const { return Fields; }

  /// Only the blocks that have one of these names, or are in a group that has. Throws if a name is unknown.
  BlockReader Select(const std::vector<std::string>& names) const;

  cont::DataSet ReadBlock(Id index, const ReadOptions& options = {}) const;
  /// A partition for each block.
  cont::PartitionedDataSet ReadPartitions(const ReadOptions& options = {}) const;
  /// All blocks as one mesh, with the fields that they all have. If only one has points, it stays as it is.
  cont::DataSet ReadJoined(const ReadOptions& options = {}) const;

private:
  friend class SeriesReader;
  BlockReader() = default;

  std::string Path;
  std::vector<Block> Blocks;
  std::vector<cont::Field> Fields;
};

} // namespace vtkmlike::io
