#pragma once

#include <vtkmlike/cont/CellSet.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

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
template <typename Original, typename Ids = ArrayHandle<Id>>
class CellSetPermutation : public CellSet
{
public:
  using OriginalCellSetType = Original;
  using PermutationArrayHandleType = Ids;

  /// No cells, or as after Fill.
  CellSetPermutation() { CellSet::operator=(internal::SelectCells({}, Original{})); }
  template <typename = internal::ThisBuild>
  CellSetPermutation(const Ids& ids, const Original& cells)
  {
    Fill(ids, cells);
  }

  /// Stored ids are shared, and must not change afterwards; any others are copied. Throws ErrorBadValue if
  /// one is not a cell.
  VTKMLIKE_PER_BUILD void Fill(const Ids& ids, const Original& cells)
  {
    ArrayHandle<Id> stored;
    if constexpr (std::is_base_of_v<ArrayHandle<Id>, Ids>)
    {
      stored = ids;
    }
    else
    {
      internal::Step launch(internal::ResolveDevice(DeviceAdapterTagAny{}), "CellSetPermutation");
      internal::Copy(launch, ids, stored);
    }
    CellSet::operator=(internal::SelectCells(stored, cells));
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

/// As Fill.
template <typename Original, internal::Array Ids>
VTKMLIKE_PER_BUILD
  CellSetPermutation<Original,
                     std::conditional_t<std::is_base_of_v<ArrayHandle<Id>, Ids>, ArrayHandle<Id>, Ids>>
  make_CellSetPermutation(const Ids& ids, const Original& cells)
{
  return { ids, cells };
}

} // namespace vtkmlike::cont
