#include "Cells.h"
#include "GridAxes.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// The number at `point`, or without numbers, `point` itself.
VTKMLIKE_INLINE Id NumberOf(Id point, const auto& numbers)
{
  return numbers.GetNumberOfValues() > 0 ? numbers.Get(point) : point;
}

template <typename... Kinds>
struct ListPoints : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, WholeArrayIn numbers, FieldOutCell);
  using ExecutionSignature = void(PointIndices, _2, _3);
  using FastCells = List<Kinds...>;

  template <typename Ids, typename Numbers, typename T, IdComponent Size>
  VTKMLIKE_EXEC void operator()(const Ids& ids, const Numbers& numbers, Vec<T, Size>& listed) const
  {
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < Size; ++i)
    {
      listed[i] = static_cast<T>(NumberOf(ids[i], numbers));
    }
  }
};

struct CopyCell : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, WholeArrayIn numbers, CellsOut);
  using ExecutionSignature = void(CellShape, PointIndices, _2, _3);

  VTKMLIKE_EXEC void operator()(CellShapeTagGeneric shape,
                                const AnyIds& ids,
                                const auto& numbers,
                                exec::CellWriter& writer) const
  {
    writer.Begin(shape.Id, 0);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      writer.Add(writer.IsCounting() ? 0 : NumberOf(ids[i], numbers));
    }
  }
};

struct CopyEqualCell : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, WholeArrayIn numbers, WholeArrayOut);
  using ExecutionSignature = void(InputIndex, PointIndices, _2, _3);

  VTKMLIKE_EXEC void operator()(Id cell, const AnyIds& ids, const auto& numbers, const auto& listed) const
  {
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      listed.Set(cell * ids.Count + i, NumberOf(ids[i], numbers));
    }
  }
};

/// Reverses the rings of a solid's points.
struct MirrorSolid : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, WholeArrayIn offsets, WholeArrayInOut);
  using ExecutionSignature = void(InputIndex, CellShape, PointCount, _2, _3);

  VTKMLIKE_EXEC void operator()(
    Id cell, CellShapeTagGeneric shape, IdComponent count, const auto& offsets, const auto& ids) const
  {
    const Id start = offsets.GetNumberOfValues() > 0 ? offsets.Get(cell) : cell * count;
    const IdComponent ring = RingOf(shape.Id);
    for (Id first = start; DimensionOf(shape.Id) == 3 && first + ring <= start + count; first += ring)
    {
      const Id second = ids.Get(first + 1);
      ids.Set(first + 1, ids.Get(first + ring - 1));
      ids.Set(first + ring - 1, second);
    }
  }
};

struct NoticeOtherDimension : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, ExecObject);
  using ExecutionSignature = void(CellShape, _2);
  IdComponent Dimension;

  VTKMLIKE_EXEC void operator()(CellShapeTagGeneric shape, const Flag::Pole& found) const
  {
    if (shape.Id != CELL_SHAPE_EMPTY && DimensionOf(shape.Id) != Dimension)
    {
      found.Raise();
    }
  }
};

struct NoteDimension : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, AtomicArrayInOut);
  using ExecutionSignature = void(CellShape, _2);

  VTKMLIKE_EXEC void operator()(CellShapeTagGeneric shape, const auto& dimensions) const
  {
    if (const int bit = 1 << (DimensionOf(shape.Id) + 1) >> 1; (bit & ~dimensions.Get(0, Relaxed)) != 0)
    {
      dimensions.Or(0, bit, Relaxed);
    }
  }
};

} // namespace

CellData CopyCells(const cont::CellSet& cells, const ArrayHandle<Id>& numbers)
{
  const CellData& data = cells.GetData();
  if (data.Layout == CellData::Kind::Explicit)
  {
    return MakeCells(data.PointCount, CELL_SHAPE_EMPTY, CopyCell{}, cells, numbers).Data;
  }
  const IdArray ids = IdArray::UpTo(data.PointCount);
  if (data.Shape == CELL_SHAPE_TETRA)
  {
    WithGroups<4>(
      ids, [&](const auto& groups) { Invoke(ListPoints<CellShapeTagTetra>{}, cells, numbers, groups); });
  }
  else if (data.Shape == CELL_SHAPE_HEXAHEDRON)
  {
    WithGroups<8>(ids, [&](const auto& groups) { Invoke(ListPoints<>{}, cells, numbers, groups); });
  }
  else
  {
    ids.Allocate(cells.GetNumberOfCells() * data.PointsPerCell);
    Invoke(CopyEqualCell{}, cells, numbers, ids);
  }
  return cont::internal::SingleTypeData(data.PointCount, data.Shape, data.PointsPerCell, ids);
}

cont::CellSet SelectCells(const cont::CellSet& cells, const ArrayHandle<Id>& chosen)
{
  CellData data = cells.GetData();
  data.Selection = data.IsSelected ? Pick(data.Selection, chosen) : chosen;
  data.IsSelected = true;
  return cont::CellSet(data);
}

bool KeepFlagged(MadeCells& cells, const ArrayHandle<UInt8>& flags)
{
  const ArrayHandle<Id> kept = FindFlagged(flags);
  if (kept.GetNumberOfValues() == flags.GetNumberOfValues())
  {
    return false;
  }
  // The ids keep their width, whatever they stand for.
  const Id points = cells.Data.Connectivity.IsNarrow() ? 0 : AnyNumber;
  cells = { TakeCells(cells.Over(points), kept).Data, Pick(cells.Sources, kept) };
  return true;
}

void TurnRightWayOut(const cont::CellSet& input, const UnknownArrayHandle& coordinates, const MadeCells& made)
{
  if (made.Data.CellCount > 0 && coordinates.IsValid() && IsMirroredVolume(input, coordinates))
  {
    Invoke(MirrorSolid{}, made.Over(0), made.Data.Offsets, made.Data.Connectivity);
  }
}

CellData ListCells(const cont::CellSet& cells,
                   const UnknownArrayHandle& coordinates,
                   const std::optional<ArrayHandle<Id>>& chosen)
{
  const MadeCells listed{ CopyCells(chosen ? SelectCells(cells, *chosen) : cells), ArrayHandle<Id>() };
  TurnRightWayOut(cells, coordinates, listed);
  return listed.Data;
}

int FindDimensions(const cont::CellSet& cells)
{
  if (cells.GetData().Layout != CellData::Kind::Explicit)
  {
    return 1 << (DimensionOf(cells.GetData().Shape) + 1) >> 1;
  }
  const ArrayHandle<Id> dimensions;
  dimensions.AllocateAndFill(1, 0);
  Invoke(NoteDimension{}, cells, dimensions);
  // Summing the one value brings it to the host without a transfer of the array.
  return static_cast<int>(ToOffsets(dimensions, {}));
}

void RequireDimension(const cont::CellSet& cells, IdComponent dimension, const char* kinds)
{
  if (cells.GetData().Layout != CellData::Kind::Explicit && DimensionOf(cells.GetData().Shape) == dimension)
  {
    return;
  }
  const Flag found;
  Invoke(NoticeOtherDimension{ {}, dimension }, cells, found);
  if (found.IsRaised())
  {
    throw cont::ErrorFilterExecution(std::string("This filter needs a mesh of only ") + kinds +
                                     ", but the input has other cells.");
  }
}

} // namespace vtkmlike::filter::internal
