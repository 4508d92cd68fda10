#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/mpi/DistributedGrid.h>

namespace vtkmlike::mpi
{

namespace internal
{

struct Pieces;

} // namespace internal

/// A data set of which each rank holds one piece, which may be empty. Every cell is in one piece, and the
/// points on a border are in all pieces that meet there. Copies share their arrays.
///
/// It is a grid, which knows where each piece lies, or else a mesh. The constructors are collective, and
/// throw ErrorBadValue if the pieces that have points differ in their point and cell fields.
class VTKMLIKE_EXPORT DistributedDataSet
{
public:
  /// A uniform grid without fields. A cell goes to the rank that owns its first point, and none crosses the
  /// end of a periodic axis. The coordinates are floats if those hold every position exactly, else doubles.
  explicit DistributedDataSet(const Decomposition& blocks,
                              const Vec3f_64& origin = 0,
                              const Vec3f_64& spacing = 1);

  /// A grid, from structured pieces whose first points have the index `start` in the whole. Their fields are
  /// not copied. Throws ErrorBadValue unless their cells fill a box that starts at (0, 0, 0), with none in
  /// two pieces, and their coordinates are of one kind and agree.
  DistributedDataSet(MPI_Comm communicator, const cont::DataSet& piece, const Id3& start);

  /// A mesh, from pieces of any kind. If a piece has cells that are marked as duplicates, they must include
  /// all the other pieces' cells that touch it.
  DistributedDataSet(MPI_Comm communicator, const cont::DataSet& piece);

  /// Adds a copy of a grid's owned values, in place of any point field of that name. Collective. Throws
  /// ErrorBadValue unless this is a grid of the same extents over the same ranks; its blocks may differ.
  template <cont::internal::FieldValue T, IdComponent Rank>
  VTKMLIKE_PER_BUILD void AddPointField(const std::string& name, const DistributedGrid<T, Rank>& values)
  {
    AddPointField(internal::ChooseLibraryDevice(), name, values.GetUntyped(), cont::ArrayHandle<T>());
  }

  /// A communicator of its own, with the caller's ranks. Use it for queries and collectives, but send no
  /// messages on it.
  MPI_Comm GetCommunicator() const;

  /// This rank's piece. One without points has the others' point and cell fields, with no values.
  const cont::DataSet& GetPiece() const;

  /// Replaces this rank's piece, such as by one with more fields. Collective. It throws as the constructors
  /// do, and for a grid also if a piece has another number of points.
  void SetPiece(const cont::DataSet& piece);

  /// The points of this rank's piece in the whole grid. For a mesh, all 0.
  Block GetBlock() const;
  /// The whole grid's number of points along each axis. For a mesh, all 0.
  Id3 GetExtents() const;

  /// For the library's use.
  explicit DistributedDataSet(internal::Pieces pieces);
  const internal::Pieces& GetPieces() const { return *Shared; }

private:
  void AddPointField(const internal::DeviceChoice& device,
                     const std::string& name,
                     const internal::GhostedGrid& values,
                     const cont::UnknownArrayHandle& model);

  std::shared_ptr<const internal::Pieces> Shared;
};

} // namespace vtkmlike::mpi
