#pragma once

#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::worklet
{

/// The base of a worklet that runs once for each cell of a structured grid, and may read the cells around it.
/// It has the tags of WorkletPointNeighborhood, but its arrays have one value for each cell.
///
/// ```cpp
/// struct JumpInX : worklet::WorkletCellNeighborhood
/// {
///   using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
///   using ExecutionSignature = _3(_2);
///
///   template <typename Field>
///   VTKMLIKE_EXEC float operator()(const Field& u) const { return u.Get(1, 0, 0) - u.Get(0, 0, 0); }
/// };
///
/// cont::Invoker{}(JumpInX{}, grid, cellValues, jumps);
/// ```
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
