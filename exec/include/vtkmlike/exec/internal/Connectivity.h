// Which elements are incident to which, in kernels. A connectivity has GetNumberOfElements(),
// GetCellShape(index), GetNumberOfIndices(index) and GetIndices(index), whose result is used like a Vec of
// ids.
#pragma once

#include <vtkmlike/CellShape.h>
#include <vtkmlike/VecTraits.h>
#include <vtkmlike/exec/internal/GridHints.h>
#include <vtkmlike/exec/internal/IdPointer.h>
#include <vtkmlike/exec/internal/Unflatten.h>
#include <vtkmlike/internal/CellShapeTable.h>

#include <utility>

namespace vtkmlike::exec::internal
{

/// The base of the lists of ids, which gives them their VecTraits.
template <typename Derived>
struct IdList
{
  using ComponentType = Id;
  static constexpr bool IsVariableVec = true;

  template <typename T, IdComponent Size>
  VTKMLIKE_INLINE void CopyInto(Vec<T, Size>& destination) const
  {
    const auto& self = static_cast<const Derived&>(*this);
    for (IdComponent i = 0; i < Size && i < self.GetNumberOfComponents(); ++i)
    {
      destination[i] = static_cast<T>(self[i]);
    }
  }
};

/// The offset of a line's, quadrilateral's or hexahedron's point from its first.
VTKMLIKE_INLINE constexpr Id3 CornerOffset(IdComponent corner)
{
  return { (corner ^ corner >> 1) & 1, corner >> 1 & 1, corner >> 2 };
}

VTKMLIKE_INLINE constexpr UInt8 StructuredShape(IdComponent rank)
{
  return rank == 3 ? CELL_SHAPE_HEXAHEDRON : (rank == 2 ? CELL_SHAPE_QUAD : CELL_SHAPE_LINE);
}

/// The points of one cell of a structured grid.
template <IdComponent Rank>
struct GridCorners : IdList<GridCorners<Rank>>
{
  static constexpr IdComponent NUM_COMPONENTS = 1 << Rank;

  Id3 Cell;
  Id3 Strides;
  bool IsNarrow;

  VTKMLIKE_INLINE static constexpr IdComponent GetNumberOfComponents() { return 1 << Rank; }
  VTKMLIKE_INLINE Id3 GetPoint(IdComponent corner) const { return Cell + CornerOffset(corner); }
  VTKMLIKE_INLINE Id operator[](IdComponent corner) const
  {
    return OffsetOf(GetPoint(corner), Strides, IsNarrow);
  }
};

/// The connectivity of a structured grid whose rank is known at compile time.
template <IdComponent Rank>
struct GridCells
{
  Id3 Points;

  VTKMLIKE_INLINE Id3 GetCellDimensions() const { return Max(Points - Id3(1, Rank > 1, Rank > 2), Id3(0)); }
  VTKMLIKE_INLINE Id GetNumberOfElements() const { return ReduceProduct(GetCellDimensions()); }
  VTKMLIKE_INLINE static CellShapeTag<StructuredShape(Rank)> GetCellShape(Id) { return {}; }
  VTKMLIKE_INLINE static IdComponent GetNumberOfIndices(Id) { return 1 << Rank; }

  VTKMLIKE_INLINE GridCorners<Rank> GetIndices(const Id3& cell, bool isNarrow) const
  {
    return { {}, cell, DenseStrides(Points), isNarrow };
  }
  VTKMLIKE_INLINE GridCorners<Rank> GetIndices(Id cell) const
  {
    return GetIndices(Unflatten(cell, GetCellDimensions()[0], GetCellDimensions()[1]), false);
  }
};

/// A list of ids, like a Vec. They are either stored, or computed as the corners of a box in a grid.
struct AnyIds : IdList<AnyIds>
{
  /// Null for a box.
  IdPointer Stored;
  IdComponent Count;
  Id First = 0;
  /// For a box: the steps along those of its axes that have two elements.
  Id3 Steps{ 0, 0, 0 };
  /// 1 if the first two axes are taken in ring order, as a cell's points are, and 0 if the ids ascend.
  IdComponent Ring = 1;

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Count; }

  VTKMLIKE_INLINE Id operator[](IdComponent index) const
  {
    if (Stored != nullptr)
    {
      return Stored[index];
    }
    return First + (((index ^ (index >> 1 & Ring)) & 1) != 0 ? Steps[0] : 0) +
      ((index & 2) != 0 ? Steps[1] : 0) + ((index & 4) != 0 ? Steps[2] : 0);
  }
};

/// The points of the cells of any cell set. One kernel serves them all, since its branches go the same way
/// throughout.
struct AnyCells
{
  using IndicesType = AnyIds;
  using CellShapeTag = CellShapeTagGeneric;

  Id Count = 0;
  /// A structured grid's rank, or 0 for other cells.
  IdComponent Rank = 0;
  Id3 Points{ 0, 0, 0 };
  /// `Shape` applies to all cells if `Shapes` is null, and `PointsPerCell` if `Offsets` is.
  UInt8 Shape = CELL_SHAPE_EMPTY;
  IdComponent PointsPerCell = 0;
  const UInt8* Shapes = nullptr;
  IdPointer Offsets{};
  IdPointer Connectivity{};
  /// If not null, cell i is cell `Selection[i]` of the members above.
  const Id* Selection = nullptr;

  VTKMLIKE_INLINE Id GetNumberOfElements() const { return Count; }
  VTKMLIKE_INLINE CellShapeTagGeneric GetCellShape(Id cell) const
  {
    return Shapes != nullptr ? Shapes[Select(cell)] : Shape;
  }
  VTKMLIKE_INLINE IdComponent GetNumberOfIndices(Id cell) const { return GetIndices(cell).Count; }

  VTKMLIKE_INLINE AnyIds GetIndices(Id cell) const
  {
    cell = Select(cell);
    if (Offsets != nullptr)
    {
      return { {},
               Connectivity + Offsets[cell],
               static_cast<IdComponent>(Offsets[cell + 1] - Offsets[cell]) };
    }
    if (Rank == 0)
    {
      return { {}, Connectivity + cell * PointsPerCell, PointsPerCell };
    }
    const Id3 strides = DenseStrides(Points);
    return { {},
             nullptr,
             PointsPerCell,
             Dot(Unflatten(cell, Points[0] - 1, Max(Points[1] - 1, Id{ 1 })), strides),
             strides };
  }

private:
  VTKMLIKE_INLINE Id Select(Id cell) const { return Selection != nullptr ? Selection[cell] : cell; }
};

/// The points of cells that all have one shape. Their number is known, so they stay in registers.
template <UInt8 Shape>
struct PackedCells
{
  static constexpr IdComponent Size = vtkmlike::internal::PointsOf(Shape);

  IdPointer Connectivity;
  /// If not null, cell i is cell `Selection[i]` of `Connectivity`.
  const Id* Selection;

  VTKMLIKE_INLINE static CellShapeTag<Shape> GetCellShape(Id) { return {}; }

  VTKMLIKE_INLINE Vec<Id, Size> GetIndices(Id cell) const
  {
    const Id first = Size * (Selection != nullptr ? Selection[cell] : cell);
    const auto read = [first](const auto* ids)
    {
      return [&]<IdComponent... Is>(std::integer_sequence<IdComponent, Is...>)
      { return Vec<Id, Size>{ Id{ ids[first + Is] }... }; }(std::make_integer_sequence<IdComponent, Size>{});
    };
    return Connectivity.IsNarrow ? read(Connectivity.As<Int32>()) : read(Connectivity.As<Id>());
  }
};

/// The cells around the points of any cell set, or the values of each key.
struct AnyLinks
{
  using IndicesType = AnyIds;
  using CellShapeTag = CellShapeTagVertex;

  Id Count = 0;
  /// Null for a structured grid.
  IdPointer Offsets{};
  IdPointer Incident{};
  Id3 Points{ 0, 0, 0 };
  Id3 Cells{ 0, 0, 0 };

  VTKMLIKE_INLINE Id GetNumberOfElements() const { return Count; }
  VTKMLIKE_INLINE static CellShapeTagVertex GetCellShape(Id) { return {}; }
  VTKMLIKE_INLINE IdComponent GetNumberOfIndices(Id point) const { return GetIndices(point).Count; }

  VTKMLIKE_INLINE AnyIds GetIndices(Id point) const
  {
    if (Offsets != nullptr)
    {
      return { {}, Incident + Offsets[point], static_cast<IdComponent>(Offsets[point + 1] - Offsets[point]) };
    }
    const Id3 place = Unflatten(point, Points[0], Points[1]);
    const Id3 strides = DenseStrides(Cells);
    AnyIds box{ {}, nullptr, ReduceProduct(Cells) > 0 ? 1 : 0, Dot(Max(place - 1, Id3(0)), strides) };
    box.Ring = 0;
    for (IdComponent axis = 2; axis >= 0; --axis)
    {
      if (place[axis] > 0 && place[axis] < Cells[axis])
      {
        box.Steps = { strides[axis], box.Steps[0], box.Steps[1] };
        box.Count *= 2;
      }
    }
    return box;
  }
};

} // namespace vtkmlike::exec::internal
