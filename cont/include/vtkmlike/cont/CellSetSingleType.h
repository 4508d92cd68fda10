#pragma once

#include <vtkmlike/cont/CellSetExplicit.h>

namespace vtkmlike::cont
{

namespace internal
{

/// Unchecked.
VTKMLIKE_EXPORT CellData SingleTypeData(Id points,
                                        UInt8 shape,
                                        IdComponent pointsPerCell,
                                        const IdArray& connectivity);

/// Throws ErrorBadValue if the explicit cells differ in shape or size.
VTKMLIKE_EXPORT CellData ToSingleType(const CellData& data);

} // namespace internal

/// Cells that all have one shape and size, and so need only their point ids.
template <typename = StorageTagBasic>
class CellSetSingleType : public ListedCells
{
public:
  /// No cells and no points.
  CellSetSingleType() { CellSet::operator=(CellSet(internal::SingleTypeData(0, CELL_SHAPE_EMPTY, 0, {}))); }

  /// The array, of Int32 or Id, is shared, and must not change afterwards. Throws ErrorBadValue naming the
  /// first cell that is wrong.
  void Fill(Id points, UInt8 shape, IdComponent pointsPerCell, const IdArray& connectivity)
  {
    Refill(internal::CheckCells(internal::SingleTypeData(points, shape, pointsPerCell, connectivity)));
  }

  /// Takes the added cells, over `points` points. Throws as Fill does, and if they differ in shape or size.
  void CompleteAddingCells(Id points)
  {
    Refill(internal::CheckCells(internal::ToSingleType(TakeAdded(points))));
  }

  /// The CellShapeIdEnum of all the cells. CELL_SHAPE_EMPTY until it is filled.
  Id GetCellShapeAsId() const { return GetData().Shape; }

  /// For the library's use.
  static bool Describes(const internal::CellData& data)
  {
    return data.Layout == internal::CellData::Kind::SingleType && !data.IsSelected;
  }
};

} // namespace vtkmlike::cont
