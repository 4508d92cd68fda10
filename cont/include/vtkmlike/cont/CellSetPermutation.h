#pragma once

#include <vtkmlike/cont/CellSet.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont
{

namespace internal
{

/// The permutation of `cells` by `ids`. Throws ErrorBadValue if an id is not one of the cells.
VTKMLIKE_EXPORT CellSet SelectCells(const ArrayHandle<Id>& ids, const CellSet& cells);

/// The cell set that a permutation's ids refer to.
VTKMLIKE_EXPORT CellSet Unselect(const CellSet& cells);

} // namespace internal

/// Chosen cells of another cell set, in any order, with all of its points.
///
///     using namespace vtkmlike;
///     cont::CellSetStructured<2> grid;
///     grid.SetPointDimensions({ 4, 4 });
///     const auto diagonal = cont::make_CellSetPermutation(cont::make_ArrayHandle<Id>({ 0, 4, 8 }), grid);
///
/// A permutation of a permutation is stored as one permutation of the first cell set.
template <typename Original, typename Ids = ArrayHandle<Id>>
class CellSetPermutation : public CellSet
{
public:
  using OriginalCellSetType = Original;
  using PermutationArrayHandleType = Ids;

  /// No cells.
  CellSetPermutation() { CellSet::operator=(internal::SelectCells({}, Original{})); }

  /// The cells that `ids` lists, as after Fill.
  template <typename = internal::ThisBuild>
  CellSetPermutation(const Ids& ids, const Original& cells)
  {
    Fill(ids, cells);
  }

  /// Makes cell i the cell `ids[i]` of `cells`. An ordinary array of Id is shared, and must not change
  /// afterwards; any other array is copied. Throws ErrorBadValue if an id is not one of the cells.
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

/// Makes a CellSetPermutation of the cells that `ids` lists, by the rules of CellSetPermutation::Fill.
template <typename Original, internal::Array Ids>
VTKMLIKE_PER_BUILD
  CellSetPermutation<Original,
                     std::conditional_t<std::is_base_of_v<ArrayHandle<Id>, Ids>, ArrayHandle<Id>, Ids>>
  make_CellSetPermutation(const Ids& ids, const Original& cells)
{
  return { ids, cells };
}

} // namespace vtkmlike::cont
