#pragma once

#include "Exchange.h"
#include "Pieces.h"

namespace vtkmlike::mpi::internal
{

/// A box of a grid's points that a rank wants as a data set.
struct Request
{
  int Rank;
  Block Points;
};

/// Fills the fields of the boxes that the ranks request from the pieces that they have. The constructor and
/// Take are collective.
class Assembly
{
public:
  /// `fields` are of the points and the cells. Empty requests are ignored.
  Assembly(MPI_Comm communicator,
           const Id3& whole,
           std::vector<FieldKind> fields,
           std::vector<Request> requests,
           const DeviceChoice& device);

  /// Takes the values of one box of points from each rank. This rank's is within `piece`, whose points are
  /// `all`.
  void Take(const std::vector<Block>& boxes, const cont::DataSet& piece, const Block& all) const;

  /// One data set for each request of this rank, in order.
  std::vector<cont::DataSet> Build(const Geometry& geometry, bool isExact) const;

private:
  Block ItemsOf(const FieldKind& field, const Block& points) const;

  MPI_Comm Communicator;
  Id3 Whole;
  std::vector<FieldKind> Fields;
  std::vector<Request> Requests;
  cont::DeviceAdapterId Device = cont::DeviceAdapterTagUndefined{};
  std::vector<Block> Own;
  /// For each field, one for each of `Own`.
  std::vector<std::vector<Patch>> Arrays;
};

/// This rank's piece of a grid, with layers of duplicate cells round it. Collective.
cont::DataSet FetchWithLayers(const DeviceChoice& device, const Pieces& input, Id layers);

} // namespace vtkmlike::mpi::internal
