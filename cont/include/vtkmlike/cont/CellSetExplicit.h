#pragma once

#include <vtkmlike/cont/ListedCells.h>

namespace vtkmlike::cont
{

namespace internal
{

/// The same cells, with a shape and an offset for each. Their ids are shared if they are listed already.
VTKMLIKE_EXPORT CellSet ToExplicit(const CellSet& cells);

} // namespace internal

/// Cells of any shapes. It is a template only so that it is spelt as in VTK-m: `CellSetExplicit<>`.
template <typename = StorageTagBasic, typename = StorageTagBasic, typename = StorageTagBasic>
class CellSetExplicit : public ListedCells
{
public:
  /// Cell i has the ids from `offsets[i]` up to `offsets[i + 1]`. Each of those two arrays holds Int32 or Id.
  /// The arrays are shared, and must not change afterwards. Throws ErrorBadValue naming the first cell whose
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

  /// Takes the added cells, over `points` points. Throws as Fill does.
  void CompleteAddingCells(Id points) { Refill(internal::CheckCells(TakeAdded(points))); }

  /// The offsets as they are stored, where GetOffsetsArray copies 32-bit ones.
  const IdArray& GetOffsetIds() const { return GetData().Offsets; }

  /// For the library's use.
  static bool Describes(const internal::CellData& data)
  {
    return data.Layout == internal::CellData::Kind::Explicit && !data.IsSelected;
  }
  static constexpr bool HoldsAnyCells = true;
};

} // namespace vtkmlike::cont
