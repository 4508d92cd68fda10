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
    CellSet::operator=(internal::MakeStructured(Rank, internal::ToId3(dimensions)));
  }

  SchedulingRangeType GetPointDimensions() const { return exec::internal::FromId3<Rank>(GetData().Points); }

  /// One less than the point dimensions, but not below 0.
  SchedulingRangeType GetCellDimensions() const
  {
    return exec::internal::FromId3<Rank>(GetData().GetCellDimensions());
  }

  /// For the library's use.
  static bool Describes(const internal::CellData& data) { return data.Rank == Rank && !data.IsSelected; }
};

} // namespace vtkmlike::cont
