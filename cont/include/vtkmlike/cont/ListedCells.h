#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>
#include <vtkmlike/cont/CellSet.h>

#include <vector>

namespace vtkmlike::cont
{

namespace internal
{

/// Each cell's number of points, from the offsets.
struct CellSizeMapping
{
  static Id GetNumberOfValues(Id offsets) { return offsets > 0 ? offsets - 1 : 0; }
  VTKMLIKE_EXEC_CONT static IdComponent Get(Id cell, const auto& offsets)
  {
    return static_cast<IdComponent>(offsets.Get(cell + 1) - offsets.Get(cell));
  }
};

} // namespace internal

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

  using ShapesArrayType = ArrayHandle<UInt8>;
  using ConnectivityArrayType = ArrayHandle<Id>;
  using OffsetsArrayType = ArrayHandle<Id>;
  using NumIndicesArrayType = ArrayHandleDerived<internal::CellSizeMapping, ArrayHandle<Id>>;

  /// The same in 64 bits. If they are stored in 32, this is a copy, which the cell set keeps.
  const ArrayHandle<Id>& GetConnectivityArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return GetWideConnectivity();
  }

  /// Each cell's shape; where each starts in the connectivity, and then its end; and each one's number of
  /// points. Cells of one type store none of these, so the first call makes them, and the cell set keeps
  /// them.
  const ArrayHandle<UInt8>& GetShapesArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return GetListed().GetData().Shapes;
  }
  const ArrayHandle<Id>& GetOffsetsArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return GetWideOffsets();
  }
  NumIndicesArrayType GetNumIndicesArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return NumIndicesArrayType({}, GetOffsetsArray());
  }

  /// The same four for each point's cells, which must not be written. Every point's shape is a vertex.
  ArrayHandle<Id> GetConnectivityArray(TopologyElementTagPoint, TopologyElementTagCell) const
  {
    return GetLinks().Cells.AsWide();
  }
  ArrayHandle<UInt8> GetShapesArray(TopologyElementTagPoint, TopologyElementTagCell) const;
  ArrayHandle<Id> GetOffsetsArray(TopologyElementTagPoint, TopologyElementTagCell) const
  {
    return GetLinks().Offsets;
  }
  NumIndicesArrayType GetNumIndicesArray(TopologyElementTagPoint, TopologyElementTagCell) const
  {
    return NumIndicesArrayType({}, GetLinks().Offsets);
  }

  /// One cell's points, on the host: all of them, or as many as fit.
  void GetIndices(Id cell, const ArrayHandle<Id>& ids) const
  {
    ids.Allocate(GetNumberOfPointsInCell(cell));
    GetCellPointIds(cell, ids.WritePortal().GetArray());
  }

  template <IdComponent Size>
  void GetIndices(Id cell, Vec<Id, Size>& ids) const
  {
    std::vector<Id> all(static_cast<std::size_t>(GetNumberOfPointsInCell(cell)));
    GetCellPointIds(cell, all.data());
    for (IdComponent i = 0; i < Size && i < std::ssize(all); ++i)
    {
      ids[i] = all[static_cast<std::size_t>(i)];
    }
  }

protected:
  /// The added cells, as explicit ones.
  internal::CellData TakeAdded(Id points);

private:
  std::vector<UInt8> AddedShapes;
  std::vector<Id> AddedOffsets{ 0 };
  std::vector<Id> AddedIds;
};

} // namespace vtkmlike::cont
