#include "Neighbors.h"
#include "../Corners.h"

#include <numbers>

namespace vtkmlike::filter::internal
{

namespace
{

/// As the neighbour of a corner: there is none, as at the end of a line.
constexpr Id NoNeighbor = -1;

/// Calls `visit(point, ahead, behind)` for each corner of a line or flat cell, unless it is a triangle that
/// has collapsed.
VTKMLIKE_INLINE void ForEachCorner(UInt8 shape, const auto& ids, const auto& visit)
{
  const IdComponent count = ids.GetNumberOfComponents();
  const bool isFlat = DimensionOf(shape) == 2;
  if (isFlat && count == 3)
  {
    const Id3 own(ids[0], ids[1], ids[2]);
    if (own[0] != own[1] && own[1] != own[2] && own[2] != own[0])
    {
      visit(own[0], own[1], own[2]);
      visit(own[1], own[2], own[0]);
      visit(own[2], own[0], own[1]);
    }
    return;
  }
  for (IdComponent i = 0; DimensionOf(shape) > 0 && i < count; ++i)
  {
    const auto find = [&](IdComponent beside, bool wraps)
    { return (wraps && !isFlat) || ids[beside] == ids[i] ? Id{ NoNeighbor } : ids[beside]; };
    visit(ids[i], find(i + 1 < count ? i + 1 : 0, i + 1 == count), find(i > 0 ? i - 1 : count - 1, i == 0));
  }
}

/// A point's *tally* counts its corners in its low half. Its high half is the hashes of the points ahead of
/// them, less those of the points behind, which is zero where the cells close round it.
constexpr UInt64 CornersInTally = 0xFFFFFFFF;

/// Puts the point ahead of each corner into the list of the corner's point, while there is room.
struct TallyCorners : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AtomicArrayInOut tallies, WholeArrayInOut listed);
  using ExecutionSignature = void(CellShape, PointIndices, _2, _3);
  using FastCells = List<CellShapeTagTriangle>;

  VTKMLIKE_EXEC void operator()(auto shape, const auto& ids, const auto& tallies, const auto& listed) const
  {
    const auto hash = [](Id point) { return MixBits(static_cast<UInt64>(point)) & ~CornersInTally; };
    ForEachCorner(shape.Id, ids,
                  [&](Id point, Id ahead, Id behind)
                  {
                    const auto place = static_cast<Id>(
                      tallies.Add(point, 1 + hash(ahead) - hash(behind), Relaxed) & CornersInTally);
                    if (place < NeighborList::Size)
                    {
                      listed.Set(NeighborList::Size * point + place, static_cast<Int32>(ahead));
                    }
                  });
  }
};

/// Finishes the list of a point whose few cells close round it, as nearly all do. Any other point asks for
/// room to sort the ends of its edges.
struct SortPlainNeighbors : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn tally, FieldInOut list, FieldOut room);
  Int32 Points;
  bool HasSharpEdges;

  /// Batcher's network, which has no branch.
  VTKMLIKE_INLINE static void Sort(NeighborList& list)
  {
    const auto order = [&](auto... pairs)
    {
      const auto one = [&](Int32& a, Int32& b)
      {
        const Int32 lower = a < b ? a : b;
        b = a ^ b ^ lower;
        a = lower;
      };
      (one(list.Ids[pairs >> 4], list.Ids[pairs & 15]), ...);
    };
    order(0x01, 0x23, 0x45, 0x67, 0x02, 0x13, 0x46, 0x57, 0x12, 0x56);
    order(0x04, 0x15, 0x26, 0x37, 0x24, 0x35, 0x12, 0x34, 0x56);
  }

  VTKMLIKE_EXEC void operator()(UInt64 tally, NeighborList& list, Id& room) const
  {
    const auto count = static_cast<Int32>(tally & CornersInTally);
    NeighborList sorted;
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < NeighborList::Size; ++i)
    {
      // A mask, since a branch could not be foreseen.
      sorted.Ids[i] = Points ^ ((list.Ids[i] ^ Points) & (i - count) >> 31);
    }
    Sort(sorted);
    int faults =
      int{ HasSharpEdges } | int{ tally > NeighborList::Size } | int{ sorted.Ids[0] == NoNeighbor };
    VTKMLIKE_UNROLL
    for (IdComponent i = 1; i < NeighborList::Size; ++i)
    {
      faults |= int{ sorted.Ids[i] == sorted.Ids[i - 1] } & int{ i < count };
    }
    list = sorted;
    room = Id{ 2 } * faults * count;
  }
};

/// One cell's use of an edge, as seen from one end. As a number, it sorts by the other end.
struct EdgeUse
{
  Id Packed;

  VTKMLIKE_INLINE static EdgeUse Make(Id other, Id cell, bool leaves)
  {
    return { other * 0x100000000 + 2 * cell + Id{ leaves } };
  }
  VTKMLIKE_INLINE Id GetOther() const { return Packed >> 32; }
  VTKMLIKE_INLINE Id GetCell() const { return (Packed & 0xFFFFFFFF) / 2; }
  /// Whether the cell runs from this end to the other.
  VTKMLIKE_INLINE bool Leaves() const { return (Packed & 1) != 0; }
};

struct ListEdgeUses : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, WholeArrayIn starts, AtomicArrayInOut room, WholeArrayOut uses);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3, _4);
  using FastCells = List<CellShapeTagTriangle>;

  VTKMLIKE_EXEC void operator()(
    Id cell, auto shape, const auto& ids, const auto& starts, const auto& room, const auto& uses) const
  {
    ForEachCorner(shape.Id, ids,
                  [&](Id point, Id ahead, Id behind)
                  {
                    if (room.Get(point, Relaxed) > 0)
                    {
                      const Id end = starts.Get(point) + room.Add(point, -2, Relaxed);
                      uses.Set(end - 1, EdgeUse::Make(ahead, cell, true).Packed);
                      uses.Set(end - 2, EdgeUse::Make(behind, cell, false).Packed);
                    }
                  });
  }
};

/// Heapsort, which needs no memory and is quick enough for any number of edges.
VTKMLIKE_INLINE void SortRange(const auto& values, Id start, Id count)
{
  const auto sink = [&](Id at, Id value, Id size)
  {
    for (Id child = 2 * at + 1; child < size; child = 2 * at + 1)
    {
      child += child + 1 < size && values.Get(start + child + 1) > values.Get(start + child) ? 1 : 0;
      if (values.Get(start + child) <= value)
      {
        break;
      }
      values.Set(start + at, values.Get(start + child));
      at = child;
    }
    values.Set(start + at, value);
  };
  for (Id at = count / 2 - 1; at >= 0; --at)
  {
    sink(at, values.Get(start + at), count);
  }
  for (Id size = count - 1; size > 0; --size)
  {
    const Id last = values.Get(start + size);
    values.Set(start + size, values.Get(start));
    sink(0, last, size);
  }
}

struct FindUnitNormal : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AsPoint<FieldInPoint>, FieldOut);
  using ExecutionSignature = _3(CellShape, _2);

  VTKMLIKE_EXEC Vec3f_64 operator()(CellShapeTagGeneric shape, const auto& corners) const
  {
    return DimensionOf(shape.Id) == 2 ? UnitOrZero(DoubleArea(corners)) : Vec3f_64(0);
  }
};

/// Sorts the uses of a point's edges, and so finds the seams. Its neighbours then take the place of the uses.
struct ListOtherNeighbors : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn starts,
                                WholeCellSetIn<>,
                                WholeArrayIn normals,
                                AsPoint<WholeArrayIn>,
                                WholeArrayInOut spilled,
                                WholeArrayInOut lists);
  bool MovesBoundaries;
  bool MovesJunctions;
  Float64 SharpCosine;
  Float64 TurnCosine;

  /// How an edge lets its ends move. A stricter one is higher.
  enum Freedom
  {
    Anywhere,
    Along,
    AlongIfStraight,
    Never
  };

  /// Of the edge whose entries are from `begin` to `end`.
  VTKMLIKE_INLINE Freedom
  Classify(const auto& entries, Id begin, Id end, const AnyCells& cells, const auto& normals) const
  {
    for (Id at = begin; at < end; ++at)
    {
      if (DimensionOf(cells.GetCellShape(EdgeUse{ entries.Get(at) }.GetCell()).Id) == 1)
      {
        return Along;
      }
    }
    if (end - begin != 2)
    {
      return end - begin == 1 ? (MovesBoundaries ? AlongIfStraight : Never)
                              : (MovesJunctions ? Along : Never);
    }
    if (normals.GetNumberOfValues() == 0)
    {
      return Anywhere;
    }
    const EdgeUse first{ entries.Get(begin) };
    const EdgeUse second{ entries.Get(begin + 1) };
    const Vec3f_64 a(normals.Get(first.GetCell()));
    const Vec3f_64 b(normals.Get(second.GetCell()));
    // Cells that run the same way along the edge are wound against each other.
    const Float64 cosine = first.Leaves() == second.Leaves() ? -Dot(a, b) : Dot(a, b);
    return cosine < SharpCosine * MagnitudeSquared(a) * MagnitudeSquared(b) ? AlongIfStraight : Anywhere;
  }

  VTKMLIKE_EXEC void operator()(Id point,
                                const auto& starts,
                                const AnyCells& cells,
                                const auto& normals,
                                const auto& points,
                                const auto& entries,
                                const auto& lists) const
  {
    const Id start = starts.Get(point);
    const Id end = starts.Get(point + 1);
    if (end == start)
    {
      return;
    }
    SortRange(entries, start, end - start);

    Id count = 0;
    Id seams = 0;
    Id2 ends(0);
    Freedom strictest = Anywhere;
    for (Id begin = start, after = start; begin < end; begin = after)
    {
      const Id other = EdgeUse{ entries.Get(begin) }.GetOther();
      while (after < end && EdgeUse{ entries.Get(after) }.GetOther() == other)
      {
        ++after;
      }
      if (other == NoNeighbor)
      {
        continue;
      }
      if (const Freedom freedom = Classify(entries, begin, after, cells, normals); freedom != Anywhere)
      {
        strictest = freedom > strictest ? freedom : strictest;
        ends = Id2(ends[1], other);
        ++seams;
      }
      entries.Set(start + count++, other);
    }

    if (seams == 2)
    {
      const Vec3f_64 place = points.Get(point);
      const Vec3f_64 in = UnitOrZero(place - points.Get(ends[0]));
      const Vec3f_64 out = UnitOrZero(points.Get(ends[1]) - place);
      const bool turns = Dot(in, out) < TurnCosine * MagnitudeSquared(in) * MagnitudeSquared(out);
      count = strictest == Never || (strictest == AlongIfStraight && turns) ? 0 : 2;
      entries.Set(start, ends[0]);
      entries.Set(start + 1, ends[1]);
    }
    else if (seams > 0)
    {
      count = 0;
    }
    NeighborList list = NeighborList::Spill(start, count);
    for (IdComponent i = 0; count <= NeighborList::Size && i < NeighborList::Size; ++i)
    {
      list.Ids[i] = static_cast<Int32>(i < count ? entries.Get(start + i) : points.GetNumberOfValues());
    }
    lists.Set(point, list);
  }
};

struct ForgetNeighbors : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn isHeld, FieldInOut list);
  Int32 Points;

  VTKMLIKE_EXEC void operator()(UInt8 isHeld, NeighborList& list) const
  {
    for (Int32& neighbor : list.Ids)
    {
      neighbor = isHeld != 0 ? Points : neighbor;
    }
  }
};

/// A little less, so that an angle that is just the limit, as in a box, does not pass it by rounding.
Float64 CosineOfLimit(Float64 degrees)
{
  return Cos(degrees * std::numbers::pi / 180) - 1e-6;
}

} // namespace

Neighborhoods FindNeighborhoods(const geometry_refinement::Smooth& filter,
                                const cont::CellSet& cells,
                                const UnknownArrayHandle& coordinates)
{
  const Id points = cells.GetNumberOfPoints();
  const bool hasSharpEdges = filter.GetFeatureAngle() < 180;
  Neighborhoods found;
  found.Lists.Allocate(points);
  const ArrayHandle<UInt64> tallies;
  tallies.AllocateAndFill(points, 0);
  Invoke(TallyCorners{}, cells, tallies, ArrayHandle<Int32>({ found.Lists.GetStorage().Memory }));
  const ArrayHandle<Id> room =
    Compute<Id>(SortPlainNeighbors{ {}, static_cast<Int32>(points), hasSharpEdges }, tallies, found.Lists);
  const ArrayHandle<Id> starts;
  found.Spilled.Allocate(ToOffsets(room, starts));
  Invoke(ListEdgeUses{}, cells, starts, room, found.Spilled);
  const ArrayHandle<Vec3f_32> normals;
  if (hasSharpEdges)
  {
    Invoke(FindUnitNormal{}, cells, coordinates, normals);
  }
  const ListOtherNeighbors others{ {},
                                   filter.GetBoundarySmoothing(),
                                   filter.GetNonManifoldSmoothing(),
                                   CosineOfLimit(filter.GetFeatureAngle()),
                                   CosineOfLimit(filter.GetEdgeAngle()) };
  Invoke(others, ArrayHandleIndex(points), starts, cells, normals, coordinates, found.Spilled, found.Lists);
  return found;
}

void HoldPoints(const Neighborhoods& around, const ArrayHandle<UInt8>& flags)
{
  Invoke(ForgetNeighbors{ {}, static_cast<Int32>(flags.GetNumberOfValues()) }, flags, around.Lists);
}

} // namespace vtkmlike::filter::internal
