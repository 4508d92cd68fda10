// A data set as VTK's files see it. Every reader makes pieces, and every writer takes one.
#pragma once

#include "model/Cells.h"
#include "stream/InputFile.h"

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/exec/internal/CellPoints.h>
#include <vtkmlike/io/internal/CellOrigins.h>
#include <vtkmlike/io/internal/Geometry.h>

namespace vtkmlike::io::internal
{

/// VTK's kinds of data set. Each kind of grid can also be written as any after it.
enum class Kind
{
  Image,
  Rectilinear,
  Curvilinear,
  Unstructured,
  Polygonal
};

inline bool IsGrid(Kind kind)
{
  return kind < Kind::Unstructured;
}

using Association = cont::Field::Association;
using Role = cont::Field::Role;

/// The contents of one file, or of one Piece element of it. `Layout` says which members are used.
struct Piece
{
  Kind Layout = Kind::Unstructured;
  /// What messages call it.
  std::string Source{};

  /// For a grid: its points, and those that it adds to the whole if an index leaves some out.
  Extent Box{};
  std::optional<Extent> Share{};
  /// While pieces are joined: the part of `Share` without its layers of duplicate cells.
  Extent Owned{};
  /// What the grid's place adds to the indices of `Box`, without moving its points.
  Id3 Shift{ 0, 0, 0 };
  /// The larger grid that it is a part of, if any, and a scan's anatomical space.
  std::optional<Extent> Whole{};
  std::string Space{};
  /// For an image.
  Placement Place{};
  /// For a rectilinear grid.
  Array Axes[3]{};
  /// For the other kinds.
  Array Points{};
  // With braces, GCC 12 would destroy their members twice if a later initialiser threw.
  CellList Cells = CellList();
  CellOrigins Origins = CellOrigins();

  std::vector<cont::Field> Fields{};

  Id CountPoints() const { return IsGrid(Layout) ? ReduceProduct(Box.Size) : Points.GetNumberOfValues(); }
  Id CountCells() const;

  std::vector<cont::Field> GetFields(Association association) const;

  /// Null if no field has the role.
  const cont::Field* FindField(Role role, Association association) const;

  /// Throws ErrorIO past the limit on fields.
  cont::Field& AddField(const cont::Field& field);
};

/// A piece without points.
Piece MakeEmptyPiece(Kind kind, const std::string& source);

/// The stored points of a mesh or a curvilinear grid, read as doubles.
exec::internal::AnyPoints PointsOf(const Piece& piece);

/// Throws ErrorIO unless an image's points are finite.
void RequireFinitePlace(const Piece& piece);

/// The box from VTK's six numbers: the first and last index along each axis. Nothing if it is past the limit.
std::optional<Extent> ExtentFromRanges(const Id (&ranges)[6]);

/// The least box that holds these. Throws ErrorIO, about `path`, if it is past the limit.
Extent Enclose(const std::vector<Extent>& boxes, const std::string& path);

/// Checks a mesh's cells. Splits its strips and poly-vertices, and turns its pixels and voxels into quads and
/// hexahedra. Throws ErrorIO.
void SplitLists(Piece& piece);

/// Gives each of a mesh's new cells the values and the origin of the old one that it is a part of.
void FollowSplit(Piece& piece, std::vector<Id> parents);

/// The origins of the cells of meshes that are joined in this order.
CellOrigins JoinOrigins(const std::vector<Piece>& pieces);

/// Replaces each field of the points, or of the cells, by its values at these indices.
void GatherFields(Piece& piece, Association association, const std::vector<Id>& indices);

/// Keeps these points of a mesh, in this order, with their values. The caller renumbers the cells' ids.
void TakePoints(Piece& piece, const std::vector<Id>& points);

/// Keeps these cells of a mesh, in this order, with their values.
void TakeCells(Piece& piece, const std::vector<Id>& cells);

/// Joins pieces of one kind, of which there is at least one. Those of a grid must fill a box.
Piece Merge(std::vector<Piece> pieces, const std::string& path, const Reporter& reporter);

cont::DataSet ToDataSet(const Piece& piece,
                        const Reporter& reporter,
                        const char* coordinatesName = "coordinates");

/// The kind that holds the data most simply and changes nothing in them.
Kind ChooseKind(const cont::DataSet& data);

/// Throws ErrorIO, about `path`, if a piece of that kind cannot hold the data. The cells of a polygonal piece
/// are in the order of their sections. A grid's `Box` starts at 0, and its `Shift` says where it lies in its
/// whole.
Piece FromDataSet(const cont::DataSet& data, Kind kind, const std::string& path, const Reporter& reporter);

/// Puts a mesh's cells in the order of their sections. Throws ErrorIO if one is a solid.
void MakePolygonal(Piece& mesh);

} // namespace vtkmlike::io::internal
