#pragma once

#include <vtkmlike/cont/CellSet.h>
#include <vtkmlike/cont/internal/GridPoints.h>

namespace vtkmlike::cont
{

namespace internal
{

VTKMLIKE_EXPORT CellSet MakeStructured(IdComponent rank, const Id3& points);

} // namespace internal

/// The cells of a regular grid: lines, quadrilaterals or hexahedra, for a `Rank` of 1, 2 or 3. It stores only
/// the grid's dimensions.
///
///     vtkmlike::cont::CellSetStructured<3> cells;
///     cells.SetPointDimensions({ 4, 3, 2 });  // 24 points, and 3 x 2 x 1 cells
///
/// Points and cells are numbered with i fastest: point (i, j, k) has the id `i + nx * (j + ny * k)`.
template <IdComponent Rank>
class CellSetStructured : public CellSet
{
  static_assert(Rank >= 1 && Rank <= 3, "A structured cell set has 1, 2 or 3 dimensions.");

public:
  static constexpr IdComponent Dimension = Rank;
  /// A number for each axis: Id, Id2 or Id3, by the rank.
  using SchedulingRangeType = internal::GridIndex<Rank>;

  /// No cells and no points.
  CellSetStructured() { SetPointDimensions(SchedulingRangeType{}); }

  /// Sets how many points there are along each axis. Earlier copies of the cell set do not change. Throws
  /// ErrorBadValue if an extent is negative or their product overflows.
  void SetPointDimensions(const SchedulingRangeType& dimensions)
  {
    internal::CellData data = internal::MakeStructured(Rank, internal::ToId3(dimensions)).GetData();
    data.WholePoints = GetData().WholePoints;
    data.Start = GetData().Start;
    CellSet::operator=(CellSet(data));
  }

  SchedulingRangeType GetPointDimensions() const { return exec::internal::FromId3<Rank>(GetData().Points); }

  /// How many cells there are along each axis: one less than the points, but not below 0.
  SchedulingRangeType GetCellDimensions() const
  {
    return exec::internal::FromId3<Rank>(GetData().GetCellDimensions());
  }

  /// One cell's shape. Throws ErrorBadValue if there is no such cell.
  UInt8 GetCellShape(Id cell) const { return CellSet::GetCellShape(cell); }

  /// The shape of all cells.
  static UInt8 GetCellShape() { return exec::internal::StructuredShape(Rank); }
  IdComponent GetNumberOfPointsInCell(Id cell) const { return CellSet::GetNumberOfPointsInCell(cell); }

  /// The number of points of every cell: 2, 4 or 8.
  static IdComponent GetNumberOfPointsInCell() { return 1 << Rank; }

  /// Notes the point dimensions of the whole grid that this is a part of; by default 0. The library only
  /// keeps them for the caller: files and MPI ranks use DataSet::SetGridPlace.
  void SetGlobalPointDimensions(const SchedulingRangeType& dimensions)
  {
    Set(&internal::CellData::WholePoints, dimensions);
  }

  /// Notes the index of this part's first point in the whole grid; by default 0. It too is only kept for the
  /// caller.
  void SetGlobalPointIndexStart(const SchedulingRangeType& start) { Set(&internal::CellData::Start, start); }
  SchedulingRangeType GetGlobalPointDimensions() const
  {
    return exec::internal::FromId3<Rank>(GetData().WholePoints);
  }
  SchedulingRangeType GetGlobalCellDimensions() const { return GetGlobalPointDimensions() - 1; }
  SchedulingRangeType GetGlobalPointIndexStart() const
  {
    return exec::internal::FromId3<Rank>(GetData().Start);
  }

  /// For the library's use.
  static bool Describes(const internal::CellData& data) { return data.Rank == Rank && !data.IsSelected; }

private:
  void Set(Id3 internal::CellData::*member, const SchedulingRangeType& value)
  {
    internal::CellData data = GetData();
    data.*member = internal::ToId3(value);
    CellSet::operator=(CellSet(data));
  }
};

} // namespace vtkmlike::cont
