#pragma once

#include <vtkmlike/cont/CellSetList.h>

namespace vtkmlike::cont
{

/// An UnknownCellSet with a List of the kinds that it may be. Worklets need no such list, and take it as it
/// is.
template <typename Kinds>
class UncertainCellSet : public UnknownCellSet
{
public:
  /// They hold no cell set, or share one. Its kind is not checked until it is cast.
  using UnknownCellSet::UnknownCellSet;
  UncertainCellSet() = default;
  explicit UncertainCellSet(const UnknownCellSet& cells)
    : UnknownCellSet(cells)
  {
  }

  UncertainCellSet NewInstance() const { return UncertainCellSet(UnknownCellSet::NewInstance()); }

  /// CastAndCallForTypes with this list.
  void CastAndCall(auto&& function, auto&&... arguments) const
  {
    CastAndCallForTypes<Kinds>(function, arguments...);
  }
};

} // namespace vtkmlike::cont
