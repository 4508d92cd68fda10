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

/// The base of CellSetExplicit and CellSetSingleType, the cell sets that list each cell's point ids. It adds
/// cells one at a time, and gives access to the arrays.
class VTKMLIKE_EXPORT ListedCells : public CellSet
{
public:
  /// Begins filling the cell set one cell at a time. Call AddCell for each, and then CompleteAddingCells,
  /// which checks them. The two counts only reserve memory.
  void PrepareToAddCells(Id cells, Id connectivitySize);

  /// Adds a cell whose points are the first `count` of `ids`. The cell set does not change until
  /// CompleteAddingCells.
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

  /// The point ids of all cells in 64 bits. If they are stored in 32, this is a copy, which the cell set
  /// keeps.
  const ArrayHandle<Id>& GetConnectivityArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return GetWideConnectivity();
  }

  /// Each cell's shape. A CellSetSingleType stores neither shapes nor offsets, so the first call for either
  /// makes them, and the cell set keeps them.
  const ArrayHandle<UInt8>& GetShapesArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return GetListed().GetData().Shapes;
  }

  /// Where each cell starts in the connectivity, and then where the last ends.
  const ArrayHandle<Id>& GetOffsetsArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return GetWideOffsets();
  }

  /// Each cell's number of points.
  NumIndicesArrayType GetNumIndicesArray(TopologyElementTagCell = {}, TopologyElementTagPoint = {}) const
  {
    return NumIndicesArrayType({}, GetOffsetsArray());
  }

  /// The cell ids of all points, one point after another. They must not be written.
  ArrayHandle<Id> GetConnectivityArray(TopologyElementTagPoint, TopologyElementTagCell) const
  {
    return GetLinks().Cells.AsWide();
  }

  /// CELL_SHAPE_VERTEX for each point.
  ArrayHandle<UInt8> GetShapesArray(TopologyElementTagPoint, TopologyElementTagCell) const;

  /// Where each point's cells start, and then where the last point's end. They must not be written.
  ArrayHandle<Id> GetOffsetsArray(TopologyElementTagPoint, TopologyElementTagCell) const
  {
    return GetLinks().Offsets;
  }

  /// Each point's number of cells.
  NumIndicesArrayType GetNumIndicesArray(TopologyElementTagPoint, TopologyElementTagCell) const
  {
    return NumIndicesArrayType({}, GetLinks().Offsets);
  }

  /// Resizes `ids` and puts one cell's point ids into it, on the host.
  void GetIndices(Id cell, const ArrayHandle<Id>& ids) const
  {
    ids.Allocate(GetNumberOfPointsInCell(cell));
    GetCellPointIds(cell, ids.WritePortal().GetArray());
  }

  /// Puts as many of one cell's point ids as fit into `ids`, on the host.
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
