// The pieces are written under names that the old index does not use, then the index replaces the old one in
// one step, and only then are the old pieces removed. So at every moment the index has all its pieces.
#include <vtkmlike/mpi/Files.h>

#include "Paths.h"
#include "Pieces.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace vtkmlike::mpi
{

namespace internal
{

namespace
{

/// The names of an index's pieces: out_7.vtp for rank 7 and out.pvtp, with a letter or more after the rank
/// while an older index has that name.
class PieceNames
{
public:
  explicit PieceNames(const std::string& index)
    : Folder(std::filesystem::path(index).parent_path())
    , Prefix(std::filesystem::path(index).stem().string() + "_")
    , Extension(ExtensionOf(index).erase(1, 1))
  {
  }

  std::string Get(Id rank, Id letters) const
  {
    return Prefix + std::to_string(rank) + std::string(ToSize(letters), 'b') + Extension;
  }

  bool Matches(const std::string& name) const
  {
    const std::size_t digitsEnd = name.find_first_not_of("0123456789", Prefix.size());
    return name.starts_with(Prefix) && digitsEnd > Prefix.size() && digitsEnd != std::string::npos &&
      name.substr(std::min(name.find_first_not_of('b', digitsEnd), name.size())) == Extension;
  }

  std::string Locate(const std::string& name) const { return (Folder / name).string(); }

  void Remove(const std::string& name) const
  {
    std::error_code ignored;
    std::filesystem::remove(Folder / name, ignored);
  }

private:
  std::filesystem::path Folder;
  std::string Prefix;
  std::string Extension;
};

std::set<std::string> ListOldPieces(const std::string& path)
try
{
  std::set<std::string> names;
  for (const io::internal::IndexEntry& entry : io::internal::ReadIndex(path))
  {
    names.insert(std::filesystem::path(entry.Source).lexically_normal().string());
  }
  return names;
}
catch (const io::ErrorIO&)
{
  // There is no index, or none that could be used.
  return {};
}

/// Where a rank's piece lies. A curvilinear grid's file has the axes of its cell set, where flat ones come
/// last.
io::internal::Extent FindExtent(const Pieces& pieces, int rank, bool isSqueezed)
{
  if (!pieces.IsGrid())
  {
    return {};
  }
  const Block& block = pieces.Blocks[ToSize(rank)];
  io::internal::Extent extent{ Id3(0), Id3(1) };
  for (IdComponent from = 0, to = 0; from < 3; ++from)
  {
    if (!isSqueezed || pieces.Extents[from] > 1)
    {
      extent.First[to] = block.Start[from];
      extent.Size[to++] = block.Extents[from];
    }
  }
  return extent;
}

} // namespace

} // namespace internal

void WriteDataSet(const DistributedDataSet& data, const std::string& path, const io::WriteOptions& options)
{
  using namespace internal;
  const Pieces& pieces = data.GetPieces();
  MPI_Comm communicator = data.GetCommunicator();
  RequireSamePath(communicator, path);
  if (!IsIndex(path))
  {
    throw io::ErrorIO(path +
                      ": each rank writes its own piece, so the name must be that of an index, ending in "
                      ".pvti, .pvtr, .pvts, .pvtu or .pvtp.");
  }
  if (!pieces.IsGrid() && ExtensionOf(path) != ".pvtu" && ExtensionOf(path) != ".pvtp")
  {
    throw io::ErrorIO(
      path + ": this format holds only a grid, but the data are a mesh. Write a .pvtu or .pvtp file.");
  }

  const PieceNames names(path);
  const bool isLeader = pieces.Rank == pieces.Leader;
  const std::vector<char> areActive = GatherAll(communicator, static_cast<char>(pieces.IsActive()));
  std::set<std::string> old;
  Id letters = 0;
  const auto chooseNames = [&]
  {
    old = isLeader ? ListOldPieces(path) : old;
    for (Id rank = 0; rank < std::ssize(areActive);)
    {
      const bool isTaken = old.contains(names.Get(rank, letters));
      letters += isTaken ? 1 : 0;
      rank = isTaken ? 0 : rank + 1;
    }
  };
  RunTogether(communicator, chooseNames);
  Broadcast(communicator, pieces.Leader, &letters, sizeof(letters));

  const bool isSqueezed = pieces.Points.IsCurvilinear();
  const std::string own = names.Get(pieces.Rank, letters);
  bool isWritten = false;
  const auto writePiece = [&]
  {
    if (pieces.IsActive())
    {
      // An image is placed by its index; the other formats spell out each position.
      io::internal::WritePiece(ExtensionOf(path) == ".pvti" ? pieces.Own : pieces.GetExactPiece(),
                               names.Locate(own), FindExtent(pieces, pieces.Rank, isSqueezed).First, options);
      isWritten = true;
    }
  };
  const auto writeIndex = [&]
  {
    std::vector<io::internal::IndexEntry> entries;
    for (int rank = 0; isLeader && rank < std::ssize(areActive); ++rank)
    {
      if (areActive[ToSize(rank)] != 0)
      {
        entries.insert(rank == pieces.Leader ? entries.begin() : entries.end(),
                       { names.Get(rank, letters), FindExtent(pieces, rank, isSqueezed) });
      }
    }
    isLeader ? io::internal::WriteIndex(pieces.Own, path, entries) : void();
  };
  try
  {
    RunTogether(communicator, writePiece);
    RunTogether(communicator, writeIndex);
  }
  catch (const cont::Error&)
  {
    // A rank that ended at once could have the launcher end the others before they had cleared up.
    RunTogether(communicator, [&] { isWritten ? names.Remove(own) : void(); });
    throw;
  }
  RunTogether(communicator,
              [&]
              {
                for (const std::string& name : old)
                {
                  names.Matches(name) ? names.Remove(name) : void();
                }
              });
}

} // namespace vtkmlike::mpi
