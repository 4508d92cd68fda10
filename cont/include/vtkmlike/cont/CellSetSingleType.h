#pragma once

#include <vtkmlike/cont/CellSetExplicit.h>

namespace vtkmlike::cont
{

namespace internal
{

/// Describes cells of one shape and size, without checking them.
VTKMLIKE_EXPORT CellData SingleTypeData(Id points,
                                        UInt8 shape,
                                        IdComponent pointsPerCell,
                                        const IdArray& connectivity);

/// Throws ErrorBadValue if the explicit cells differ in shape or size.
VTKMLIKE_EXPORT CellData ToSingleType(const CellData& data);

} // namespace internal

/// An unstructured cell set whose cells all have one shape and size, and so need only their point ids.
///
///     using namespace vtkmlike;
///     cont::CellSetSingleType<> triangles;
///     triangles.Fill(4, CELL_SHAPE_TRIANGLE, 3, cont::make_ArrayHandle<Id>({ 0, 1, 2, 2, 1, 3 }));
///
/// It is a template only so that it is spelt as in VTK-m; its argument has no effect.
template <typename = StorageTagBasic>
class CellSetSingleType : public ListedCells
{
public:
  /// No cells and no points.
  CellSetSingleType() { CellSet::operator=(CellSet(internal::SingleTypeData(0, CELL_SHAPE_EMPTY, 0, {}))); }

  /// Sets the cells, over `points` points. `connectivity` has their point ids, one cell after another, as
  /// Int32 or Id. It is shared, and must not change afterwards. Throws ErrorBadValue naming the first cell
  /// that is wrong.
  void Fill(Id points, UInt8 shape, IdComponent pointsPerCell, const IdArray& connectivity)
  {
    Refill(internal::CheckCells(internal::SingleTypeData(points, shape, pointsPerCell, connectivity)));
  }

  /// Sets the cells to those given to AddCell, over `points` points. Throws as Fill does, and also if they
  /// differ in shape or size.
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
