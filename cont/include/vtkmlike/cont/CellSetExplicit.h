#pragma once

#include <vtkmlike/cont/CellSet.h>

namespace vtkmlike::cont
{

namespace internal
{

/// What the cell sets that list their points have in common.
class VTKMLIKE_EXPORT ListedCells : public CellSet
{
public:
  /// Another way to fill it: PrepareToAddCells, AddCell for each, and CompleteAddingCells, which checks them.
  void PrepareToAddCells(Id cells, Id connectivitySize);

  /// Copies the first `count` of `ids`. The cell set does not change until CompleteAddingCells.
  template <typename Ids>
  void AddCell(UInt8 shape, IdComponent count, const Ids& ids)
  {
    for (IdComponent i = 0; i < count; ++i)
    {
      AddedIds.push_back(ids[i]);
    }
    AddedShapes.push_back(shape);
    AddedOffsets.push_back(static_cast<Id>(AddedIds.size()));
  }

  /// The point ids of all cells, one after another, in the 32 or 64 bits that they are stored in.
  const IdArray& GetConnectivityIds() const { return GetData().Connectivity; }

  /// The same in 64 bits. If they are stored in 32, this is a copy, which the cell set keeps.
  const ArrayHandle<Id>& GetConnectivityArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return GetWideConnectivity();
  }

protected:
  /// The added cells, as explicit ones.
  CellData TakeAdded(Id points);

private:
  std::vector<UInt8> AddedShapes;
  std::vector<Id> AddedOffsets{ 0 };
  std::vector<Id> AddedIds;
};

} // namespace internal

/// Cells of any shapes. It is a template only so that it is spelt as in VTK-m: `CellSetExplicit<>`.
template <typename = StorageTagBasic>
class CellSetExplicit : public internal::ListedCells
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
    CellSet::operator=(internal::CheckCells(data));
  }

  /// Takes the added cells, over `points` points. Throws as Fill does.
  void CompleteAddingCells(Id points) { CellSet::operator=(internal::CheckCells(TakeAdded(points))); }

  /// Each cell's shape; and where each cell starts in the connectivity, and then its end.
  const ArrayHandle<UInt8>& GetShapesArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return GetData().Shapes;
  }
  const ArrayHandle<Id>& GetOffsetsArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return GetWideOffsets();
  }

  /// The offsets as they are stored, where GetOffsetsArray copies 32-bit ones.
  const IdArray& GetOffsetIds() const { return GetData().Offsets; }

  /// For the library's use.
  static bool Describes(const internal::CellData& data)
  {
    return data.Layout == internal::CellData::Kind::Explicit && !data.IsSelected;
  }
};

} // namespace vtkmlike::cont
