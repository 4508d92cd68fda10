#pragma once

#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::worklet
{

/// As WorkletPointNeighborhood, but over the cells of the grid, with cell fields.
class WorkletCellNeighborhood : public WorkletPointNeighborhood
{
public:
  /// For the library's use.
  template <typename Domain>
    requires std::is_base_of_v<cont::CellSet, Domain>
  static auto GetRange(const Domain& domain)
  {
    auto range = WorkletPointNeighborhood::GetRange(domain);
    const IdComponent rank = domain.GetData().Rank;
    range.Dimensions = Max(range.Dimensions - Id3(1, rank > 1, rank > 2), Id3(0));
    return range;
  }
};

} // namespace vtkmlike::worklet
