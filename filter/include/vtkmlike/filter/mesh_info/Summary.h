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

/// Of the numbers in all of a field's components. A long double holds any 64-bit integer, and any sum of
/// doubles.
class VTKMLIKE_EXPORT FieldSummary
{
public:
  /// Of the finite numbers. Without any, the least is above the greatest.
  long double Least = std::numeric_limits<long double>::infinity();
  long double Greatest = -std::numeric_limits<long double>::infinity();
  Id NonFinite = 0;

  /// Of the finite numbers. Integers are added exactly.
  long double GetSum() const { return RealSum + static_cast<long double>(IntegerSum); }
  Range GetRange() const { return { static_cast<Float64>(Least), static_cast<Float64>(Greatest) }; }

  /// Adds another piece's.
  void Include(const FieldSummary& other);

private:
  friend struct Summing;

  long double RealSum = 0;
  __int128_t IntegerSum = 0;
};

class VTKMLIKE_EXPORT MeshSummary
{
public:
  Id Points = 0;
  Id Cells = 0;
  /// The number of cells, by their CellShapeIdEnum.
  Id Shapes[NUMBER_OF_CELL_SHAPES] = {};
  /// The box around the points; or if any point or cell is left out, around the other cells.
  Bounds Extent;

  /// The sums over the lines, the flat cells and the solids whose points are finite. A solid that is inside
  /// out counts as negative, unless it is one of a mirrored structured grid.
  long double Length = 0;
  long double Area = 0;
  long double Volume = 0;

  /// What the flat cells enclose, which is negative if they face inwards. There is none unless they are
  /// closed: for each edge, another must run the opposite way between the same two places.
  std::optional<long double> GetEnclosedVolume() const;

  /// Adds another piece's.
  void Include(const MeshSummary& other);

private:
  friend struct Summing;

  /// The volume of the cones from the origin to the flat cells is kept as that from `Apex`, a point among
  /// them, since a distant one would cost digits. The sum of their areas as vectors serves to move the apex.
  Vec3f_64 Apex{ 0, 0, 0 };
  long double Cones = 0;
  long double Facing[3] = {};
  /// The sum of a hash of each flat cell's edges, which changes its sign with an edge's direction.
  UInt64 Rim = 0;
  Id Faces = 0;
};

/// They leave out each point or cell whose class is not Normal. An empty array of classes leaves out none.
/// They throw ErrorBadValue if it has another length.
VTKMLIKE_EXPORT FieldSummary Summarize(const cont::Field& field, const cont::ArrayHandle<UInt8>& classes);
VTKMLIKE_EXPORT MeshSummary Summarize(const cont::DataSet& data,
                                      const cont::ArrayHandle<UInt8>& pointClasses,
                                      const cont::ArrayHandle<UInt8>& cellClasses);

inline namespace VTKMLIKE_BUILD
{

/// These go by the ghost marks of `data`.
inline FieldSummary Summarize(const cont::DataSet& data, const cont::Field& field)
{
  if (field.IsPointField() || field.IsCellField())
  {
    return mesh_info::Summarize(
      field, field.IsPointField() ? cont::ClassifyPoints(data) : cont::ClassifyCells(data));
  }
  return mesh_info::Summarize(field, {});
}

inline MeshSummary Summarize(const cont::DataSet& data)
{
  return mesh_info::Summarize(data, cont::ClassifyPoints(data), cont::ClassifyCells(data));
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::filter::mesh_info
