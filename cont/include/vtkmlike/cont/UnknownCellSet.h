#pragma once

#include <vtkmlike/List.h>
#include <vtkmlike/cont/CellSetPermutation.h>
#include <vtkmlike/cont/CellSetSingleType.h>
#include <vtkmlike/cont/CellSetStructured.h>
#include <vtkmlike/cont/ErrorBadType.h>

namespace vtkmlike::cont
{

namespace internal
{

template <typename Cells>
concept HoldsAnyCells = Cells::HoldsAnyCells;

} // namespace internal

template <typename Kinds>
class UncertainCellSet;

/// A cell set whose kind is known only at run time, as a DataSet holds it. Worklets take it as it is, so a
/// cast is needed only to reach the members of one kind.
///
///     using namespace vtkmlike::cont;
///     const UnknownCellSet cells = DataSetBuilderUniform::Create(vtkmlike::Id3(4)).GetCellSet();
///     if (cells.IsType<CellSetStructured<3>>())
///     {
///       const vtkmlike::Id3 points = cells.AsCellSet<CellSetStructured<3>>().GetPointDimensions();
///     }
class VTKMLIKE_EXPORT UnknownCellSet : public CellSet
{
public:
  /// Holds no cell set, and has no cells.
  UnknownCellSet() = default;
  /// Shares the arrays of `cells`.
  UnknownCellSet(const CellSet& cells)
    : CellSet(cells)
    , HasCells(true)
  {
  }

  /// Whether it was given a cell set, even an empty one.
  bool IsValid() const { return HasCells; }

  /// The name of the kind, such as `CellSetStructured<3>`.
  std::string GetCellSetName() const { return HasCells ? internal::NameKind(GetData()) : "nothing"; }

  /// Itself, or null if it holds no cell set.
  const CellSet* GetCellSetBase() const { return HasCells ? this : nullptr; }
  CellSet* GetCellSetBase() { return HasCells ? this : nullptr; }

  /// Whether it is of this kind.
  template <typename Cells>
  bool IsType() const
  {
    return HasCells && Cells::Describes(GetData());
  }

  /// Whether AsCellSet can give this kind. Besides its own kind, any cell set but a CellSetStructured
  /// converts to a CellSetExplicit.
  template <typename Cells>
  bool CanConvert() const
  {
    return IsType<Cells>() ||
      (HasCells && internal::HoldsAnyCells<Cells> && (GetData().Rank == 0 || GetData().IsSelected));
  }

  /// Returns the cell set as the kind `Cells`, which shares its arrays, or converts it to a new
  /// CellSetExplicit. Throws ErrorBadType unless CanConvert is true.
  template <typename Cells>
  Cells AsCellSet() const
  {
    if (!CanConvert<Cells>())
    {
      throw ErrorBadType("The cell set is " + GetCellSetName() +
                         ", which is not the kind that was asked for.");
    }
    return internal::CastCells<Cells>(IsType<Cells>() ? CellSet(*this) : internal::ToExplicit(*this));
  }

  template <typename Cells>
  void AsCellSet(Cells& cells) const
  {
    cells = AsCellSet<Cells>();
  }

  /// Calls `function(cells, arguments...)` with the cell set as the first kind in the List `Kinds` that it
  /// is, or else as the first that it converts to. Throws ErrorBadType if there is none.
  template <typename Kinds, typename Function, typename... Arguments>
  void CastAndCallForTypes(Function&& function, Arguments&&... arguments) const
  {
    const auto tryAll = [&]<typename... Cells>(List<Cells...>, bool mayConvert)
    {
      return (((mayConvert ? CanConvert<Cells>() : IsType<Cells>()) &&
               (function(AsCellSet<Cells>(), arguments...), true)) ||
              ...);
    };
    if (!tryAll(Kinds{}, false) && !tryAll(Kinds{}, true))
    {
      throw ErrorBadType("The cell set is " + GetCellSetName() + ", which the list of kinds does not have.");
    }
  }

  /// The same cell set, with a List of what it may be. It needs UncertainCellSet.h.
  template <typename Kinds>
  UncertainCellSet<Kinds> ResetCellSetList(Kinds = {}) const
  {
    return UncertainCellSet<Kinds>(*this);
  }

  /// An empty cell set of the same kind.
  UnknownCellSet NewInstance() const
  {
    return HasCells ? UnknownCellSet(*CellSet::NewInstance()) : UnknownCellSet();
  }

  /// Makes this an independent copy of `source`, of the same kind.
  void DeepCopyFrom(const UnknownCellSet& source)
  {
    UnknownCellSet copy = source.NewInstance();
    copy.DeepCopy(&source);
    *this = copy;
  }
  void DeepCopyFrom(const CellSet* source)
  {
    DeepCopyFrom(source != nullptr ? UnknownCellSet(*source) : UnknownCellSet());
  }

  /// For the library's use.
  static bool Describes(const internal::CellData&) { return true; }

private:
  bool HasCells = false;
};

} // namespace vtkmlike::cont
