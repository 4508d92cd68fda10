// A data set as VTK's files see it. Every reader makes pieces, and every writer takes one.
#pragma once

#include "model/Cells.h"
#include "stream/InputFile.h"

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/io/internal/Geometry.h>

namespace vtkmlike::io::internal
{

/// Each kind of grid can also be written as any after it.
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

/// Whether viewers should shade by the field.
inline bool IsNormals(const cont::Field& field)
{
  return Matches(field.GetName(), "normals") && field.GetData().GetNumberOfComponentsFlat() == 3 &&
    TypeOf(field.GetData()) >= ScalarType::Float32;
}

struct Piece
{
  Kind Layout = Kind::Unstructured;
  /// What messages call it.
  std::string Source{};

  /// For a grid: its points, and those that it adds to the whole if an index leaves some out.
  Extent Box{};
  std::optional<Extent> Share{};
  /// For an image.
  Placement Place{};
  /// For a rectilinear grid.
  Array Axes[3]{};
  /// For the other kinds.
  Array Points{};
  CellList Cells{};

  std::vector<cont::Field> Fields{};

  Id CountPoints() const { return IsGrid(Layout) ? ReduceProduct(Box.Size) : Points.GetNumberOfValues(); }
  Id CountCells() const;

  std::vector<cont::Field> GetFields(Association association) const;

  /// Throws ErrorIO past the limit on fields.
  void AddField(const std::string& name, Association association, const Array& values);
};

/// Throws ErrorIO unless an image's points are finite.
void RequireFinitePlace(const Piece& piece);

/// The box from VTK's six numbers: the first and last index along each axis. Nothing if it is past the limit.
std::optional<Extent> ExtentFromRanges(const Id (&ranges)[6]);

/// The least box that holds these. Throws ErrorIO, about `path`, if it is past the limit.
Extent Enclose(const std::vector<Extent>& boxes, const std::string& path);

/// Checks a mesh's cells, and makes them all shapes that a cell set has. Cell fields follow split cells.
void SimplifyCells(Piece& piece);

/// Joins pieces of one kind, of which there is at least one. Those of a grid must fill a box.
Piece Merge(std::vector<Piece> pieces, const std::string& path, const Reporter& reporter);

cont::DataSet ToDataSet(const Piece& piece, const Reporter& reporter);

/// The kind that holds the data most simply and changes nothing in them.
Kind ChooseKind(const cont::DataSet& data);

/// Throws ErrorIO, about `path`, if a piece of that kind cannot hold the data. The cells of a polygonal piece
/// are in the order of their sections.
Piece FromDataSet(const cont::DataSet& data, Kind kind, const std::string& path, const Reporter& reporter);

} // namespace vtkmlike::io::internal
