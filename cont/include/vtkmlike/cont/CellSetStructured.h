#pragma once

#include <vtkmlike/exec/internal/GridLayout.h>

namespace vtkmlike::cont
{
namespace internal
{

/// The number of points in a grid. Throws ErrorBadValue if an extent is negative or the product overflows.
VTKMLIKE_EXPORT Id CountGridPoints(const Id3& dimensions);

using exec::internal::GridIndex;
using exec::internal::ToId3;

} // namespace internal

/// The lines, quadrilaterals or hexahedra between the points of a regular grid. Points and cells are numbered
/// with i fastest.
template <IdComponent Rank>
class CellSetStructured
{
  static_assert(Rank >= 1 && Rank <= 3, "A structured cell set has 1, 2 or 3 dimensions.");

public:
  static constexpr IdComponent Dimension = Rank;

  /// Id, Id2 or Id3.
  using SchedulingRangeType = internal::GridIndex<Rank>;

  /// Throws ErrorBadValue if an extent is negative or their product overflows.
  void SetPointDimensions(const SchedulingRangeType& dimensions)
  {
    internal::CountGridPoints(internal::ToId3(dimensions));
    Points = dimensions;
  }

  SchedulingRangeType GetPointDimensions() const { return Points; }

  /// One less than the point dimensions, but not below 0.
  SchedulingRangeType GetCellDimensions() const
  {
    if constexpr (Rank == 1)
    {
      return Points > 0 ? Points - 1 : 0;
    }
    else
    {
      return vtkmlike::internal::GenerateVec<Id, Rank>([&](IdComponent i)
                                                       { return Points[i] > 0 ? Points[i] - 1 : 0; });
    }
  }

  Id GetNumberOfPoints() const { return internal::CountGridPoints(internal::ToId3(Points)); }
  Id GetNumberOfCells() const { return internal::CountGridPoints(internal::ToId3(GetCellDimensions())); }

private:
  SchedulingRangeType Points{};
};

} // namespace vtkmlike::cont
