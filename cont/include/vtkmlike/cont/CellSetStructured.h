#pragma once

#include <vtkmlike/cont/CellSet.h>
#include <vtkmlike/cont/internal/GridPoints.h>

namespace vtkmlike::cont
{

namespace internal
{

VTKMLIKE_EXPORT CellSet MakeStructured(IdComponent rank, const Id3& points);

} // namespace internal

/// The lines, quadrilaterals or hexahedra between the points of a regular grid. Points and cells are numbered
/// with i fastest.
template <IdComponent Rank>
class CellSetStructured : public CellSet
{
  static_assert(Rank >= 1 && Rank <= 3, "A structured cell set has 1, 2 or 3 dimensions.");

public:
  static constexpr IdComponent Dimension = Rank;
  /// Id, Id2 or Id3.
  using SchedulingRangeType = internal::GridIndex<Rank>;

  /// No cells and no points.
  CellSetStructured() { SetPointDimensions(SchedulingRangeType{}); }

  /// Throws ErrorBadValue if an extent is negative or their product overflows.
  void SetPointDimensions(const SchedulingRangeType& dimensions)
  {
    internal::CellData data = internal::MakeStructured(Rank, internal::ToId3(dimensions)).GetData();
    data.WholePoints = GetData().WholePoints;
    data.Start = GetData().Start;
    CellSet::operator=(CellSet(data));
  }

  SchedulingRangeType GetPointDimensions() const { return exec::internal::FromId3<Rank>(GetData().Points); }

  /// One less than the point dimensions, but not below 0.
  SchedulingRangeType GetCellDimensions() const
  {
    return exec::internal::FromId3<Rank>(GetData().GetCellDimensions());
  }

  /// The shape of all its cells, and their number of points.
  UInt8 GetCellShape(Id cell) const { return CellSet::GetCellShape(cell); }
  static UInt8 GetCellShape() { return exec::internal::StructuredShape(Rank); }
  IdComponent GetNumberOfPointsInCell(Id cell) const { return CellSet::GetNumberOfPointsInCell(cell); }
  static IdComponent GetNumberOfPointsInCell() { return 1 << Rank; }

  /// The whole grid that it is a part of, and its first point there. They are 0 until set, and are only kept
  /// for the caller: files and ranks go by DataSet::SetGridPlace.
  void SetGlobalPointDimensions(const SchedulingRangeType& dimensions)
  {
    Set(&internal::CellData::WholePoints, dimensions);
  }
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
