#pragma once

#include <vtkmlike/cont/CellSetPermutation.h>
#include <vtkmlike/cont/CellSetSingleType.h>
#include <vtkmlike/cont/CellSetStructured.h>
#include <vtkmlike/cont/ErrorBadType.h>

namespace vtkmlike::cont
{

/// A cell set whose kind is known only at run time. Worklets take it as it is.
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

  /// Such as "CellSetStructured<3>".
  std::string GetCellSetName() const;

  /// Whether AsCellSet can give this kind.
  template <typename Cells>
  bool IsType() const
  {
    return HasCells && Cells::Describes(GetData());
  }

  template <typename Cells>
  bool CanConvert() const
  {
    return IsType<Cells>();
  }

  /// Throws ErrorBadType if it is of another kind.
  template <typename Cells>
  Cells AsCellSet() const
  {
    if (!IsType<Cells>())
    {
      throw ErrorBadType("The cell set is " + GetCellSetName() +
                         ", which is not the kind that was asked for.");
    }
    return internal::CastCells<Cells>(*this);
  }

  template <typename Cells>
  void AsCellSet(Cells& cells) const
  {
    cells = AsCellSet<Cells>();
  }

  /// For the library's use.
  static bool Describes(const internal::CellData&) { return true; }

private:
  bool HasCells = false;
};

} // namespace vtkmlike::cont
