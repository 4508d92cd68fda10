// The pieces are written under names that no file has, then the index replaces the old one in
// one step, and only then are the old pieces removed. So at every moment the index has all its pieces.
#include <vtkmlike/mpi/Files.h>

#include "Paths.h"
#include "Pieces.h"

#include <vtkmlike/io/internal/UnfinishedFile.h>

#include <cstdio>

namespace vtkmlike::mpi
{

namespace internal
{

namespace
{

/// Where a rank's piece lies.
io::internal::Extent FindExtent(const Pieces& pieces, int rank)
{
  const Block block = pieces.IsGrid() ? pieces.Blocks[ToSize(rank)] : Block{};
  return { pieces.Place.Start + block.Start, block.Extents };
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
                      ": each rank writes its own piece, so the name must be that of an index, ending in " +
                      io::ListExtensions(io::FileFormat::Index) + ".");
  }
  if (!pieces.IsGrid() && io::FindFileFormat(path, io::FileFormat::Meshes) == nullptr)
  {
    throw io::ErrorIO(path + ": this format holds only a grid, but the data are a mesh. Write a " +
                      io::ListExtensions(io::FileFormat::Index | io::FileFormat::Meshes) + " file.");
  }

  const io::internal::PieceNames names(path);
  const std::vector<char> areActive = GatherAll(communicator, static_cast<char>(pieces.IsActive()));
  std::vector<std::string> old;
  Id series = 0;
  const auto chooseNames = [&]
  {
    old = names.ListOld();
    series = names.FindFreeSeries(std::ssize(areActive));
  };
  RunOnRank(communicator, pieces.Leader, chooseNames);
  Broadcast(communicator, pieces.Leader, &series, sizeof(series));

  const std::string own = names.Locate(names.Get(pieces.Rank, series));
  std::optional<io::internal::UnfinishedFile> unfinished;
  const auto writePiece = [&]
  {
    if (pieces.IsActive())
    {
      unfinished.emplace(own);
      // An image is placed by its index; the other formats spell out each position.
      io::internal::WritePiece(ExtensionOf(path) == ".pvti" ? pieces.Own : pieces.GetExactPiece(), own,
                               FindExtent(pieces, pieces.Rank).First, options);
    }
  };
  const auto writeIndex = [&]
  {
    std::vector<io::internal::IndexEntry> entries;
    for (int rank = 0; rank < std::ssize(areActive); ++rank)
    {
      if (areActive[ToSize(rank)] != 0)
      {
        entries.insert(rank == pieces.Leader ? entries.begin() : entries.end(),
                       { names.Get(rank, series), FindExtent(pieces, rank) });
      }
    }
    io::internal::WriteIndex(pieces.Own, path, entries);
  };
  const auto keepPiece = [&]
  {
    if (unfinished)
    {
      unfinished->Keep();
    }
  };
  const auto removePiece = [&]
  {
    if (unfinished)
    {
      std::remove(own.c_str());
    }
  };
  try
  {
    RunTogether(communicator, writePiece);
    // From here on a signal must leave the pieces, since no rank can know whether the index lists them yet.
    RunTogether(communicator, keepPiece);
    RunOnRank(communicator, pieces.Leader, writeIndex);
  }
  catch (const cont::Error&)
  {
    // A rank that ended at once could have the launcher end the others before they had cleared up.
    RunTogether(communicator, removePiece);
    throw;
  }
  RunTogether(communicator,
              [&]
              {
                for (const std::string& name : old)
                {
                  std::remove(names.Locate(name).c_str());
                }
              });
}

} // namespace vtkmlike::mpi
