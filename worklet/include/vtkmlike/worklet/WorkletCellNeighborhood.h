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
    range.Dimensions = domain.GetData().GetCellDimensions();
    return range;
  }
};

} // namespace vtkmlike::worklet
