#include "Totals.h"

#include "../Facts.h"

#include <vtkmlike/mpi/RunTogether.h>

#include <algorithm>
#include <numeric>
#include <sstream>

namespace vtkmlike::cli
{
namespace
{

/// Joins all ranks' summaries in their order, so that each gets the same bits.
template <typename Summary>
void Combine(Summary& summary)
{
  static_assert(std::is_trivially_copyable_v<Summary>);
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  std::vector<Summary> all(static_cast<std::size_t>(ranks));
  MPI_Allgather(&summary, sizeof(Summary), MPI_BYTE, all.data(), sizeof(Summary), MPI_BYTE, MPI_COMM_WORLD);
  summary = {};
  for (const Summary& part : all)
  {
    summary.Include(part);
  }
}

/// All ranks' texts, in order.
std::vector<std::string> Gather(const std::vector<std::string>& own)
{
  std::string bytes;
  for (const std::string& text : own)
  {
    bytes.append(text.c_str()).push_back('\0');
  }
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int size = static_cast<int>(bytes.size());
  std::vector<int> sizes(static_cast<std::size_t>(ranks));
  MPI_Gather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, 0, MPI_COMM_WORLD);
  std::vector<int> starts(sizes.size() + 1);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  std::string all(static_cast<std::size_t>(starts.back()), '\0');
  MPI_Gatherv(bytes.data(), size, MPI_CHAR, all.data(), sizes.data(), starts.data(), MPI_CHAR, 0,
              MPI_COMM_WORLD);

  std::vector<std::string> texts;
  std::istringstream stream(all);
  for (std::string text; std::getline(stream, text, '\0');)
  {
    texts.push_back(text);
  }
  return texts;
}

/// The classes of a piece's points, where those that the next piece of a grid has too are duplicates.
cont::ArrayHandle<UInt8> ClassifyOwnPoints(const mpi::DistributedDataSet& data)
{
  const cont::ArrayHandle<UInt8> classes = cont::ClassifyPoints(data.GetPiece());
  const auto [start, size] = data.GetBlock();
  const Id3 own = size - Min(data.GetExtents() - start - size, Id3(1));
  if (own == size || ReduceProduct(size) == 0)
  {
    return classes;
  }
  if (classes.GetNumberOfValues() == 0)
  {
    classes.AllocateAndFill(ReduceProduct(size), PointClassification::Normal);
  }
  const auto portal = classes.WritePortal();
  for (Id row = 0; row < size[1] * size[2]; ++row)
  {
    for (Id i = row % size[1] < own[1] && row / size[1] < own[2] ? own[0] : 0; i < size[0]; ++i)
    {
      portal.Set(row * size[0] + i, PointClassification::Ghost);
    }
  }
  return classes;
}

} // namespace

MeshFacts Describe(const mpi::DistributedDataSet& data)
{
  const cont::DataSet& piece = data.GetPiece();
  MeshFacts facts;
  mpi::RunTogether(MPI_COMM_WORLD,
                   [&] { facts = Describe(piece, ClassifyOwnPoints(data), cont::ClassifyCells(piece)); });
  Combine(facts.Totals);
  for (Id* const count : { &facts.GhostPoints, &facts.GhostCells })
  {
    MPI_Allreduce(MPI_IN_PLACE, count, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  }
  for (FieldFacts& field : facts.Fields)
  {
    if (field.Association != "whole")
    {
      Combine(field.Values);
    }
  }

  const Id3 extents = data.GetExtents();
  facts.Dimensions = { extents[0], extents[1], extents[2] };
  std::erase_if(facts.Dimensions, [](Id points) { return points <= 1; });
  if (ReduceProduct(extents) > 0)
  {
    facts.GhostPoints = ReduceProduct(extents) - facts.Totals.Points;
  }
  return facts;
}

Bounds FindBounds(const mpi::DistributedDataSet& data)
{
  Bounds bounds;
  mpi::RunTogether(MPI_COMM_WORLD, [&] { bounds = FindBounds(data.GetPiece()); });
  Combine(bounds);
  return bounds;
}

std::vector<std::string> JoinWarnings(const std::vector<std::string>& own)
{
  std::vector<std::string> warnings;
  for (const std::string& warning : Gather(own))
  {
    if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end())
    {
      warnings.push_back(warning);
    }
  }
  return warnings;
}

} // namespace vtkmlike::cli
