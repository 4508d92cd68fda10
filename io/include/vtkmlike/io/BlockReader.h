#pragma once

#include <vtkmlike/cont/PartitionedDataSet.h>
#include <vtkmlike/io/ReadDataSet.h>

namespace vtkmlike::io
{

/// One of the data sets that a file of blocks, or a step of a series, lists.
struct VTKMLIKE_EXPORT Block
{
  /// The names of the groups that hold the block, from the outermost, and then its own. Where the file gives
  /// no name, a number stands for it.
  std::vector<std::string> Names;
  /// The path of the block's file.
  std::string Path;

  /// The names with slashes between them, as in "boundary/inlet".
  std::string GetName() const;
};

/// Reads the data sets that a `.vtm`, `.vtpd` or `.vtpc` file lists, each when it is asked for. Every failure
/// is an ErrorIO.
class VTKMLIKE_EXPORT BlockReader
{
public:
  /// Reads only the index. A file in any other format but a series counts as one block without a name, and is
  /// not opened yet.
  explicit BlockReader(const std::string& path, const ReadOptions& options = {});

  const std::string& GetPath() const { return Path; }
  /// The blocks, in the index's order. Those for which the index names no file are left out.
  const std::vector<Block>& GetBlocks() const { return Blocks; }
  /// The index's own fields, such as the time. Every data set that is read gets them.
  const std::vector<cont::Field>& GetFields() const { return Fields; }

  /// A reader of only the blocks that have one of these names, or are in a group that has. A name is spelled
  /// as Block::GetName gives it. Throws if one is unknown.
  BlockReader Select(const std::vector<std::string>& names) const;

  /// Reads the block that has this index in GetBlocks.
  cont::DataSet ReadBlock(Id index, const ReadOptions& options = {}) const;
  /// Reads every block, each as one partition.
  cont::PartitionedDataSet ReadPartitions(const ReadOptions& options = {}) const;
  /// Reads all blocks as one mesh, with the fields that they all have. If only one block has points it stays
  /// as it is, so a grid remains a grid.
  cont::DataSet ReadJoined(const ReadOptions& options = {}) const;

private:
  friend class SeriesReader;
  BlockReader() = default;

  std::string Path;
  std::vector<Block> Blocks;
  std::vector<cont::Field> Fields;
};

} // namespace vtkmlike::io
