#pragma once

#include <vtkmlike/cont/CellSetList.h>

namespace vtkmlike::cont
{

/// An UnknownCellSet with a List of the kinds that it may be, for CastAndCall. Its kind is not checked until
/// it is cast. Worklets need no such list, and take the cell set as it is.
template <typename Kinds>
class UncertainCellSet : public UnknownCellSet
{
public:
  using UnknownCellSet::UnknownCellSet;
  UncertainCellSet() = default;
  explicit UncertainCellSet(const UnknownCellSet& cells)
    : UnknownCellSet(cells)
  {
  }

  UncertainCellSet NewInstance() const { return UncertainCellSet(UnknownCellSet::NewInstance()); }

  /// Calls CastAndCallForTypes with this cell set's list.
  void CastAndCall(auto&& function, auto&&... arguments) const
  {
    CastAndCallForTypes<Kinds>(function, arguments...);
  }
};

} // namespace vtkmlike::cont
