#pragma once

#include <vtkmlike/cont/ListedCells.h>

namespace vtkmlike::cont
{

namespace internal
{

/// The same cells, with a shape and an offset for each. Their ids are shared if they are listed already.
VTKMLIKE_EXPORT CellSet ToExplicit(const CellSet& cells);

} // namespace internal

/// An unstructured cell set whose cells may have any mix of shapes.
///
///     using namespace vtkmlike;
///     const auto shapes = cont::make_ArrayHandle<UInt8>({ CELL_SHAPE_TRIANGLE, CELL_SHAPE_QUAD });
///     const auto connectivity = cont::make_ArrayHandle<Id>({ 0, 1, 2, 1, 3, 4, 2 });
///     const auto offsets = cont::make_ArrayHandle<Id>({ 0, 3, 7 });
///     cont::CellSetExplicit<> cells;
///     cells.Fill(5, shapes, connectivity, offsets);
///
/// It is a template only so that it is spelt as in VTK-m; its arguments have no effect.
template <typename = StorageTagBasic, typename = StorageTagBasic, typename = StorageTagBasic>
class CellSetExplicit : public ListedCells
{
public:
  /// Sets the cells, over `points` points. Cell i has the shape `shapes[i]`, and the point ids in
  /// `connectivity` from `offsets[i]` up to `offsets[i + 1]`. Each of those two arrays holds Int32 or Id. All
  /// three are shared, and must not change afterwards. Throws ErrorBadValue naming the first cell whose
  /// shape, size or ids are wrong.
  void Fill(Id points, const ArrayHandle<UInt8>& shapes, const IdArray& connectivity, const IdArray& offsets)
  {
    internal::CellData data;
    data.PointCount = points;
    data.CellCount = shapes.GetNumberOfValues();
    data.Shapes = shapes;
    data.Offsets = offsets;
    data.Connectivity = connectivity;
    Refill(internal::CheckCells(data));
  }

  /// Sets the cells to those given to AddCell, over `points` points. Throws as Fill does.
  void CompleteAddingCells(Id points) { Refill(internal::CheckCells(TakeAdded(points))); }

  /// The offsets in the 32 or 64 bits that they are stored in. Unlike GetOffsetsArray, it never copies.
  const IdArray& GetOffsetIds() const { return GetData().Offsets; }

  /// For the library's use.
  static bool Describes(const internal::CellData& data)
  {
    return data.Layout == internal::CellData::Kind::Explicit && !data.IsSelected;
  }
  static constexpr bool HoldsAnyCells = true;
};

} // namespace vtkmlike::cont
