#pragma once

#include "Geometry.h"
#include "Patch.h"
#include "Ranks.h"

#include <vtkmlike/mpi/DistributedDataSet.h>

namespace vtkmlike::mpi::internal
{

using Association = cont::Field::Association;

/// A field without its values.
struct FieldKind
{
  struct Type
  {
    Association Owner;
    cont::internal::ScalarType Scalar;
    IdComponent Components;
    /// Its index among the coordinate systems, or -1.
    IdComponent Coordinates;
    /// Whether it is the coordinates of an image or a rectilinear grid, which a Geometry gives.
    bool IsComputed;

    bool operator==(const Type&) const = default;
  };

  std::string Name;
  Type Of;
  /// One bit for each cont::Field::Role. Pieces need not agree on the roles or the names of components.
  UInt64 Roles = 0;
  std::vector<std::string> ComponentNames{};

  bool IsPerItem() const { return Of.Owner == Association::Points || Of.Owner == Association::Cells; }
  cont::UnknownArrayHandle MakeArray() const { return { {}, Of.Scalar, Of.Components }; }
  cont::Field MakeField(const cont::UnknownArrayHandle& values) const;
  bool operator==(const FieldKind& other) const { return Name == other.Name && Of == other.Of; }
};

std::vector<FieldKind> ListFields(const cont::DataSet& data);

/// The root's fields. Collective.
std::vector<FieldKind> ShareFields(MPI_Comm communicator, int root, const cont::DataSet& data);

/// The place of a grid of `extents` points, from that of the root's piece, which is at its origin and has
/// `points`. Collective.
cont::GridPlace SharePlace(
  MPI_Comm communicator, int root, const cont::DataSet& piece, const Id3& points, const Id3& extents);

/// Makes coordinate systems of those fields of `data` that are listed as such.
void NameCoordinates(const std::vector<FieldKind>& fields, cont::DataSet& data);

/// Copies the fields that belong neither to the points nor to the cells.
void CopyWholeFields(const cont::DataSet& from, cont::DataSet& to);

Id GetValueBytes(const cont::UnknownArrayHandle& array);

/// An array that has a value for each index in a box. It is copied on `device` unless its values lie side by
/// side.
Patch AsPatch(const cont::UnknownArrayHandle& array, const Block& box, cont::DeviceAdapterId device);

/// All that a DistributedDataSet holds.
struct Pieces
{
  SharedCommunicator Communicator;
  cont::DataSet Own{};

  /// For a grid: its extents, and the points of each rank's piece.
  Id3 Extents{ 0, 0, 0 };
  std::vector<Block> Blocks{};
  Geometry Points{};
  /// The place of the whole grid. Settle gives each piece its part of it.
  cont::GridPlace Place{};

  /// A mesh's piece with the duplicate cells that `Own` lacks, for the filters that need neighbours.
  std::optional<cont::DataSet> Ghosted{};

  // The rest is set by Settle.
  int Rank = 0;
  /// The rank whose piece speaks for all: a grid's at the origin, or a mesh's first that has points or, if
  /// none has, fields.
  int Leader = 0;
  /// The fields of the points and the cells.
  std::vector<FieldKind> Fields{};

  /// Sets the members above from the pieces of all ranks. Collective. Throws ErrorBadValue if their fields
  /// differ.
  void Settle();

  /// Sets `Own` to the piece without its duplicate cells, and `Ghosted` if it has any.
  void SetGhosted(const cont::DataSet& piece);

  bool IsGrid() const { return !Blocks.empty(); }
  Block GetBlock() const { return IsGrid() ? Blocks[ToSize(Rank)] : Block{}; }
  /// Whether this rank's piece is to be filtered and written.
  bool IsActive() const { return Rank == Leader || Own.GetNumberOfPoints() > 0; }

  /// This rank's piece with Geometry::MakeExactPoints.
  cont::DataSet GetExactPiece() const;
};

/// A grid with the cells whose first points each rank owns, but as yet no piece.
Pieces LayOut(const Decomposition& blocks);

} // namespace vtkmlike::mpi::internal
