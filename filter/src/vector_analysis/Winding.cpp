// Each cell has two sides: 2 * cell as it is wound, and 2 * cell + 1 reversed. Sides that continue each other
// over an edge are joined into sets, and of a cell's two sets the one with more even sides is the front.
#include "Winding.h"

#include "../DisjointSets.h"
#include "../Ghosts.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// Counts a cell's edges, and once they have their places, lists them: each one's name, and the side that
/// runs along it from its lower id to its higher.
struct ListEdges : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn,
                                WholeArrayIn classes,
                                WholeArrayIn starts,
                                WholeArrayOut names,
                                WholeArrayOut sides,
                                FieldOut count);
  using ExecutionSignature = _6(InputIndex, CellShape, PointIndices, _2, _3, _4, _5);
  UInt64 Points;

  VTKMLIKE_EXEC Id operator()(Id cell,
                              CellShapeTagGeneric shape,
                              const AnyIds& ids,
                              const Classes& classes,
                              const auto& starts,
                              const auto& names,
                              const auto& sides) const
  {
    const bool takesPart = DimensionOf(shape.Id) == 2 && !IsHidden(classes, cell);
    Id count = 0;
    for (IdComponent i = 0; takesPart && i < ids.Count; ++i)
    {
      const auto from = static_cast<UInt64>(ids[i]);
      const auto to = static_cast<UInt64>(ids[i + 1 < ids.Count ? i + 1 : 0]);
      if (from != to && starts.GetNumberOfValues() > 0)
      {
        names.Set(starts.Get(cell) + count, Min(from, to) * Points + Max(from, to));
        sides.Set(starts.Get(cell) + count, 2 * cell + (from > to));
      }
      count += from != to;
    }
    return count;
  }
};

struct JoinOverEdge : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn names, WholeArrayIn sides, AtomicArrayInOut);

  VTKMLIKE_EXEC void operator()(Id entry, const auto& names, const auto& sides, const auto& parents) const
  {
    if (CountUsesFrom(names, entry) == 2)
    {
      // Sides continue each other if they run along their edge in opposite directions.
      JoinSets(parents, sides.Get(entry), sides.Get(entry + 1) ^ 1);
      JoinSets(parents, sides.Get(entry) ^ 1, sides.Get(entry + 1));
    }
  }
};

struct Vote : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AtomicArrayInOut parents, AtomicArrayInOut votes);

  VTKMLIKE_EXEC void operator()(Id cell, const auto& parents, const auto& votes) const
  {
    votes.Add(FindRoot(parents, 2 * cell), 1, Relaxed);
  }
};

struct IsOutvoted : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AtomicArrayInOut parents, WholeArrayIn votes, FieldOut);

  VTKMLIKE_EXEC void operator()(Id cell, const auto& parents, const auto& votes, UInt8& isOutvoted) const
  {
    const Id own = FindRoot(parents, 2 * cell);
    const Id other = FindRoot(parents, 2 * cell + 1);
    isOutvoted = votes.Get(other) > votes.Get(own) || (votes.Get(other) == votes.Get(own) && other < own);
  }
};

/// Finds the volume of the cones from a sheet's first point to its cells. The sums are of integers, so their
/// order does not matter. A first run finds each sheet's unit for those, and a second one adds.
struct AddVolume : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn isReversed,
                                WholeCellSetIn<>,
                                AsPoint<WholeArrayIn>,
                                WholeArrayIn classes,
                                AtomicArrayInOut parents,
                                AtomicArrayInOut largest,
                                AtomicArrayInOut volumes);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5, _6, _7);
  bool Adds;

  VTKMLIKE_EXEC void operator()(Id cell,
                                UInt8 isReversed,
                                const AnyCells& cells,
                                const AnyPoints& points,
                                const Classes& classes,
                                const auto& parents,
                                const auto& largest,
                                const auto& volumes) const
  {
    if (DimensionOf(cells.GetCellShape(cell).Id) != 2 || IsHidden(classes, cell))
    {
      return;
    }
    const Id sheet = FindRoot(parents, 2 * cell) / 2;
    const AnyIds ids = cells.GetIndices(cell);
    const AtPoints<AnyPoints> corners{ points, ids };
    const Vec3f_64 area = DoubleArea(corners);
    // With the mean of its corners, this is exact for a warped quadrilateral too.
    const Vec3f_64 apex = points.Get(cells.GetIndices(sheet)[0]);
    Vec3f_64 reach(0);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      reach += (corners[i] - apex) / static_cast<Float64>(ids.Count);
    }
    const Float64 bound = RoughLength(area) * RoughLength(reach);
    if (!(bound > 0 && IsFinite(bound)))
    {
      return;
    }
    // Positive doubles are in the order of their bits.
    const Id bits = largest.Get(sheet, Relaxed);
    if (Adds)
    {
      // The margin keeps rounding from turning a flat sheet.
      const Float64 volume = (isReversed != 0 ? -1 : 1) * Dot(area, reach) + 1e-7 * bound;
      const Float64 share = volume / __builtin_bit_cast(Float64, bits) / static_cast<Float64>(cells.Count);
      volumes.Add(sheet, static_cast<Id>(share * 0x1p62), Relaxed);
    }
    else if (__builtin_bit_cast(Id, bound) > bits)
    {
      largest.Max(sheet, __builtin_bit_cast(Id, bound), Relaxed);
    }
  }
};

struct TurnSheet : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature =
    void(CellSetIn, WholeArrayIn classes, AtomicArrayInOut parents, WholeArrayIn volumes, FieldInOutCell);
  using ExecutionSignature = void(InputIndex, CellShape, _2, _3, _4, _5);
  bool IsInwards;

  VTKMLIKE_EXEC void operator()(Id cell,
                                CellShapeTagGeneric shape,
                                const Classes& classes,
                                const auto& parents,
                                const auto& volumes,
                                UInt8& isReversed) const
  {
    const Id own = FindRoot(parents, 2 * cell);
    if (DimensionOf(shape.Id) == 2 && !IsHidden(classes, cell) && own != FindRoot(parents, 2 * cell + 1) &&
        (volumes.Get(own / 2) < 0) != IsInwards)
    {
      isReversed = isReversed == 0;
    }
  }
};

/// `listed` starts as a copy of the cells' ids, with `offsets` unless they are all of one size.
struct ReverseCell : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn,
                                FieldInCell isReversed,
                                WholeArrayIn offsets,
                                WholeArrayInOut listed);
  using ExecutionSignature = void(InputIndex, PointIndices, _2, _3, _4);

  VTKMLIKE_EXEC void operator()(
    Id cell, const AnyIds& ids, UInt8 isReversed, const auto& offsets, const auto& listed) const
  {
    const Id start = offsets.GetNumberOfValues() > 0 ? offsets.Get(cell) : cell * ids.Count;
    for (IdComponent i = 1; isReversed != 0 && i < ids.Count; ++i)
    {
      listed.Set(start + i, ids[ids.Count - i]);
    }
  }
};

ArrayHandle<UInt8> FindOutvoted(const ArrayHandle<Id>& parents)
{
  const ArrayHandle<Id> votes;
  votes.AllocateAndFill(parents.GetNumberOfValues(), 0);
  const ArrayHandleIndex all(parents.GetNumberOfValues() / 2);
  Invoke(Vote{}, all, parents, votes);
  return Compute<UInt8>(IsOutvoted{}, all, parents, votes);
}

ArrayHandle<Id> JoinSides(const cont::CellSet& cells, const ArrayHandle<UInt8>& classes)
{
  const auto [names, sides] = SortEdges(cells, classes);
  ArrayHandle<Id> parents = CountUp(2 * cells.GetNumberOfCells());
  Invoke(JoinOverEdge{}, ArrayHandleIndex(names.GetNumberOfValues()), names, sides, parents);
  return parents;
}

} // namespace

SortedEdges SortEdges(const cont::CellSet& cells, const ArrayHandle<UInt8>& classes)
{
  const ListEdges list{ {}, static_cast<UInt64>(cells.GetNumberOfPoints()) };
  const ArrayHandle<Id> starts;
  SortedEdges edges;
  edges.Names.Allocate(
    ToOffsets(Compute<Id>(list, cells, classes, starts, edges.Names, edges.Sides), starts));
  edges.Sides.Allocate(edges.Names.GetNumberOfValues());
  Compute<Id>(list, cells, classes, starts, edges.Names, edges.Sides);
  SortByKey(edges.Names, edges.Sides);
  return edges;
}

ArrayHandle<UInt8> FindReversed(const cont::CellSet& cells,
                                const UnknownArrayHandle& coordinates,
                                const ArrayHandle<UInt8>& classes,
                                Facing facing)
{
  const ArrayHandle<Id> parents = JoinSides(cells, classes);
  ArrayHandle<UInt8> reversed = FindOutvoted(parents);
  if (facing != Facing::Majority)
  {
    const ArrayHandle<Id> largest;
    const ArrayHandle<Id> volumes;
    largest.AllocateAndFill(cells.GetNumberOfCells(), 0);
    volumes.AllocateAndFill(cells.GetNumberOfCells(), 0);
    for (const bool adds : { false, true })
    {
      Invoke(AddVolume{ {}, adds }, reversed, cells, coordinates, classes, parents, largest, volumes);
    }
    Invoke(TurnSheet{ {}, facing == Facing::Inwards }, cells, classes, parents, volumes, reversed);
  }
  return reversed;
}

cont::CellSet Reverse(const cont::CellSet& cells, const ArrayHandle<UInt8>& flags)
{
  const CellData copy = CopyCells(cells);
  Invoke(ReverseCell{}, cells, flags, copy.Offsets, copy.Connectivity);
  return cont::CellSet(copy);
}

} // namespace vtkmlike::filter::internal
