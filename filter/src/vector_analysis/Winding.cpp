// Each cell has two sides: 2 * cell as it is wound, and 2 * cell + 1 reversed. Sides that continue each other
// over an edge are joined into sets, and of a cell's two sets the one with more even sides is the front.
#include "Winding.h"

#include "../Ghosts.h"
#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>

namespace vtkmlike::filter::internal
{

namespace
{

constexpr MemoryOrder Relaxed = MemoryOrder::Relaxed;

/// Counts a cell's edges, and once they have their places, lists them.
struct ListEdges
{
  AnyCells Cells;
  const UInt8* Classes;
  UInt64 Points;
  const Id* Starts = nullptr;
  UInt64* Names = nullptr;
  /// The side that runs along the edge from its lower id to its higher.
  Id* Sides = nullptr;

  VTKMLIKE_EXEC Id operator()(Id cell) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    const bool takesPart = DimensionOf(Cells.GetCellShape(cell).Id) == 2 && !IsHidden(Classes, cell);
    Id count = 0;
    for (IdComponent i = 0; takesPart && i < ids.Count; ++i)
    {
      const auto from = static_cast<UInt64>(ids[i]);
      const auto to = static_cast<UInt64>(ids[i + 1 < ids.Count ? i + 1 : 0]);
      if (from != to && Starts != nullptr)
      {
        Names[Starts[cell] + count] = Min(from, to) * Points + Max(from, to);
        Sides[Starts[cell] + count] = 2 * cell + (from > to);
      }
      count += from != to;
    }
    return count;
  }
};

/// A union-find forest. A parent is lower than its child, so each root is the lowest of its set, in whatever
/// order the threads join them.
struct Sets
{
  Id* Parents;

  VTKMLIKE_INLINE Id FindRoot(Id side) const
  {
    for (Id parent = AtomicLoad(Parents + side, Relaxed); parent != side;
         parent = AtomicLoad(Parents + side, Relaxed))
    {
      const Id above = AtomicLoad(Parents + parent, Relaxed);
      AtomicMin(Parents + side, above, Relaxed);
      side = above;
    }
    return side;
  }

  VTKMLIKE_INLINE void Join(Id a, Id b) const
  {
    for (a = FindRoot(a), b = FindRoot(b); a != b; a = FindRoot(a), b = FindRoot(b))
    {
      Id higher = Max(a, b);
      AtomicCompareExchange(Parents + higher, &higher, Min(a, b), Relaxed);
    }
  }
};

struct JoinOverEdge : Sets
{
  Id Count;
  const UInt64* Names;
  const Id* Sides;

  VTKMLIKE_EXEC void operator()(Id entry) const
  {
    const auto isSame = [&](Id other) { return other >= 0 && other < Count && Names[other] == Names[entry]; };
    if (isSame(entry + 1) && !isSame(entry - 1) && !isSame(entry + 2))
    {
      // Sides continue each other if they run along their edge in opposite directions.
      Join(Sides[entry], Sides[entry + 1] ^ 1);
      Join(Sides[entry] ^ 1, Sides[entry + 1]);
    }
  }
};

struct Vote : Sets
{
  Id* Votes;

  VTKMLIKE_EXEC void operator()(Id cell) const { AtomicAdd(Votes + FindRoot(2 * cell), 1, Relaxed); }
};

struct IsOutvoted : Sets
{
  const Id* Votes;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    const Id own = FindRoot(2 * cell);
    const Id other = FindRoot(2 * cell + 1);
    return Votes[other] > Votes[own] || (Votes[other] == Votes[own] && other < own);
  }
};

void JoinSides(const cont::CellSet& cells, const UInt8* classes, const Sets& sets)
{
  FilterLaunch launch("SurfaceNormals");
  ListEdges list{ ReadCells(launch, cells), classes, static_cast<UInt64>(cells.GetNumberOfPoints()) };
  const ArrayHandle<Id> starts;
  const Id count = ToOffsets(launch, Tabulate(launch, list.Cells.Count, list), starts);
  list.Starts = Read(launch, starts);
  list.Names = Scratch<UInt64>(launch, count);
  list.Sides = Scratch<Id>(launch, count);
  ForEach(launch, list.Cells.Count, list);
  RadixSort(launch, count, list.Names, false, list.Sides, sizeof(Id));
  ForEach(launch, count, JoinOverEdge{ sets, count, list.Names, list.Sides });
}

} // namespace

ArrayHandle<UInt8> FindReversed(const cont::CellSet& cells, const UInt8* classes)
{
  FilterLaunch launch("SurfaceNormals");
  const Id count = cells.GetNumberOfCells();
  const Sets sets{ ToUpdate(launch, Tabulate(launch, 2 * count, Identity{})).GetArray() };
  JoinSides(cells, classes, sets);
  Id* const votes = Zeros<Id>(launch, 2 * count);
  ForEach(launch, count, Vote{ sets, votes });
  return Tabulate(launch, count, IsOutvoted{ sets, votes });
}

} // namespace vtkmlike::filter::internal
