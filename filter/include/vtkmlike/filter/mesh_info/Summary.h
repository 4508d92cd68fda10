// The counts and sums that describe a data set. They leave out duplicate and hidden points and cells, so
// those of pieces add up to the whole's. They are found on the host, by the caller's device unless that is a
// GPU.
#pragma once

#include <vtkmlike/Bounds.h>
#include <vtkmlike/CellShape.h>
#include <vtkmlike/cont/Ghosts.h>

#include <limits>
#include <optional>

namespace vtkmlike::filter::mesh_info
{

/// The range and the sum of the numbers in all of a field's components, as Summarize gives them. They are
/// long doubles, which hold any 64-bit integer and any sum of doubles.
class VTKMLIKE_EXPORT FieldSummary
{
public:
  /// The least finite number, or infinity if there is none.
  long double Least = std::numeric_limits<long double>::infinity();
  /// The greatest finite number, or minus infinity if there is none.
  long double Greatest = -std::numeric_limits<long double>::infinity();
  /// How many numbers are NaN or infinite.
  Id NonFinite = 0;

  /// The sum of the finite numbers. Integers are added exactly.
  long double GetSum() const { return RealSum + static_cast<long double>(IntegerSum); }
  Range GetRange() const { return { static_cast<Float64>(Least), static_cast<Float64>(Greatest) }; }

  /// Adds the summary of another piece of the field.
  void Include(const FieldSummary& other);

private:
  friend struct FieldSumming;

  long double RealSum = 0;
  __int128_t IntegerSum = 0;
};

/// The counts, bounds and measures of a mesh, as Summarize gives them. They leave out duplicate and hidden
/// points and cells, so the summaries of pieces add up to that of the whole.
class VTKMLIKE_EXPORT MeshSummary
{
public:
  Id Points = 0;
  Id Cells = 0;
  /// The number of cells, by their CellShapeIdEnum.
  Id Shapes[NUMBER_OF_CELL_SHAPES] = {};
  /// The box around the points; or if any point or cell is left out, around the other cells.
  Bounds Extent;

  /// The total length of the lines whose points are finite.
  long double Length = 0;
  /// The total area of the flat cells whose points are finite.
  long double Area = 0;
  /// The total volume of the solids whose points are finite. A solid that is inside out counts as negative,
  /// unless it is one of a mirrored structured grid.
  long double Volume = 0;

  /// What the flat cells enclose, which is negative if they face inwards. There is none unless they are
  /// closed: for each edge, another must run the opposite way between the same two places.
  std::optional<long double> GetEnclosedVolume() const;

  /// Adds the summary of another piece of the mesh.
  void Include(const MeshSummary& other);

private:
  friend struct MeshSumming;

  /// The volume of the cones from the origin to the flat cells is kept as that from `Apex`, a point among
  /// them, since a distant one would cost digits. The sum of their areas as vectors serves to move the apex.
  Vec3f_64 Apex{ 0, 0, 0 };
  long double Cones = 0;
  long double Facing[3] = {};
  /// The sum of a hash of each flat cell's edges, which changes its sign with an edge's direction.
  UInt64 Rim = 0;
  Id Faces = 0;
};

/// Summarises a field on the host, without the values whose ghost class is not Normal. An empty array of
/// classes leaves out none. Throws ErrorBadValue if the array has another length than the field.
VTKMLIKE_EXPORT FieldSummary Summarize(const cont::Field& field, const cont::ArrayHandle<UInt8>& classes);
/// Summarises a mesh on the host, without the points and cells whose ghost class is not Normal. An empty
/// array of classes leaves out none. Throws ErrorBadValue if one has the wrong length.
VTKMLIKE_EXPORT MeshSummary Summarize(const cont::DataSet& data,
                                      const cont::ArrayHandle<UInt8>& pointClasses,
                                      const cont::ArrayHandle<UInt8>& cellClasses);

inline namespace VTKMLIKE_BUILD
{

/// Summarises a field of `data` on the host, without the values that its ghost marks call duplicate or
/// hidden.
inline FieldSummary Summarize(const cont::DataSet& data, const cont::Field& field)
{
  if (field.IsPointField() || field.IsCellField())
  {
    return mesh_info::Summarize(
      field, field.IsPointField() ? cont::ClassifyPoints(data) : cont::ClassifyCells(data));
  }
  return mesh_info::Summarize(field, {});
}

/// Summarises a mesh on the host, without the points and cells that its ghost marks call duplicate or hidden.
inline MeshSummary Summarize(const cont::DataSet& data)
{
  return mesh_info::Summarize(data, cont::ClassifyPoints(data), cont::ClassifyCells(data));
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::filter::mesh_info
