#pragma once

#include <vtkmlike/cont/CellSet.h>

namespace vtkmlike::cont
{

namespace internal
{

/// Throws ErrorBadValue if an id is not one of the cells.
VTKMLIKE_EXPORT CellSet SelectCells(const ArrayHandle<Id>& ids, const CellSet& cells);
VTKMLIKE_EXPORT CellSet Unselect(const CellSet& cells);

} // namespace internal

/// Some cells of another cell set, in any order, with all of its points. A permutation of a permutation is
/// stored as one of the first original.
template <typename Original>
class CellSetPermutation : public CellSet
{
public:
  /// No cells, or as after Fill.
  CellSetPermutation() { Fill({}, {}); }
  CellSetPermutation(const ArrayHandle<Id>& ids, const Original& cells) { Fill(ids, cells); }

  /// The ids are shared, and must not change afterwards. Throws ErrorBadValue if one is not a cell.
  void Fill(const ArrayHandle<Id>& ids, const Original& cells)
  {
    CellSet::operator=(internal::SelectCells(ids, cells));
  }

  /// The chosen cells' ids in the full cell set.
  const ArrayHandle<Id>& GetValidCellIds() const { return GetData().Selection; }

  /// The cell set that the ids refer to, which shares its arrays with this one. It is never a permutation.
  auto GetFullCellSet() const
  {
    if constexpr (requires(const Original& cells) { cells.GetValidCellIds(); })
    {
      return internal::CastCells<Original>(*this).GetFullCellSet();
    }
    else
    {
      return internal::CastCells<Original>(internal::Unselect(*this));
    }
  }

  /// For the library's use.
  static bool Describes(internal::CellData data)
  {
    return std::exchange(data.IsSelected, false) && Original::Describes(data);
  }
};

/// Shares `ids`. Throws ErrorBadValue if one is not a cell.
template <typename Original>
CellSetPermutation<Original> make_CellSetPermutation(const ArrayHandle<Id>& ids, const Original& cells)
{
  return { ids, cells };
}

} // namespace vtkmlike::cont
