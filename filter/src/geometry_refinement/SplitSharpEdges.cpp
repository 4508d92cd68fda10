// A *corner* is a place in the list of all cells' points. The corners at a point are joined over smooth edges
// into sets, each of which is one point of the result.
#include "../DisjointSets.h"
#include "../Ghosts.h"
#include "../Join.h"
#include "../Norm.h"
#include "../Reals.h"
#include "../SharedCells.h"
#include <vtkmlike/cont/internal/ToText.h>
#include <vtkmlike/filter/geometry_refinement/SplitSharpEdges.h>

namespace vtkmlike::filter::geometry_refinement
{

using namespace filter::internal;

namespace
{

/// `offsets` is empty for cells of a single type.
VTKMLIKE_INLINE Id FindFirstCorner(const auto& offsets, Id cell, IdComponent count)
{
  return offsets.GetNumberOfValues() > 0 ? offsets.Get(cell) : cell * count;
}

struct OverSmoothEdges : OneForm<WorkletMapField>
{
  Float64 LeastCosine;

  VTKMLIKE_INLINE bool IsSmooth(const Vec3f_64& unit, const Vec3f_64& otherNormal) const
  {
    return Dot(unit, UnitOrZero(otherNormal)) >= LeastCosine;
  }
};

/// Joins the corners of flat cells at one point, and gives the lowest. It compares every pair, with no
/// atomics and few branches. So it leaves out a *crowded* point, which has more corners than `Most`.
struct JoinAtPoint : OverSmoothEdges
{
  using ControlSignature = void(FieldIn,
                                WholeCellSetIn<>,
                                WholeCellSetIn<TopologyElementTagPoint, TopologyElementTagCell>,
                                WholeArrayIn offsets,
                                AsVector<WholeArrayIn> normals,
                                WholeArrayInOut parents,
                                ExecObject isAnyCrowded,
                                FieldOut isCrowded,
                                FieldOut lowest);
  static constexpr IdComponent Most = 16;

  struct Corner
  {
    Id Number;
    Id Cell;
    /// The points that follow and precede it in its cell.
    Id Ahead;
    Id Behind;
    /// An earlier corner of its set, or itself, as a place in the point's list.
    IdComponent Parent;
  };

  VTKMLIKE_INLINE static IdComponent FindFirstOfSet(const Corner* corners, IdComponent place)
  {
    while (corners[place].Parent != place)
    {
      place = corners[place].Parent;
    }
    return place;
  }

  VTKMLIKE_INLINE static void Join(Corner* corners, IdComponent a, IdComponent b)
  {
    a = FindFirstOfSet(corners, a);
    b = FindFirstOfSet(corners, b);
    corners[Max(a, b)].Parent = Min(a, b);
  }

  /// Lists the corners in ascending order, and returns their number, or more than `Most` if there is no room.
  VTKMLIKE_INLINE static IdComponent ListCorners(
    Id point, const AnyCells& cells, const AnyIds& around, const auto& offsets, Corner* corners)
  {
    IdComponent count = 0;
    for (IdComponent link = 0; link < around.Count; ++link)
    {
      const Id cell = around[link];
      const AnyIds ids = cells.GetIndices(cell);
      if (around.Count > Most || ids.Count > Most)
      {
        return Most + 1;
      }
      const bool isListed = count > 0 && corners[count - 1].Cell == cell;
      UInt32 own = 0;
      for (IdComponent i = 0; i < ids.Count; ++i)
      {
        own |= UInt32{ ids[i] == point } << i;
      }
      own = isListed || DimensionOf(cells.GetCellShape(cell).Id) != 2 ? 0 : own;
      if (count + CountSetBits(own) > Most)
      {
        return Most + 1;
      }
      const IdComponent first = count;
      for (; own != 0; own &= own - 1, ++count)
      {
        const IdComponent i = FindFirstSetBit(own) - 1;
        corners[count] = { .Number = FindFirstCorner(offsets, cell, ids.Count) + i,
                           .Cell = cell,
                           .Ahead = ids[i + 1 < ids.Count ? i + 1 : 0],
                           .Behind = ids[i > 0 ? i - 1 : ids.Count - 1],
                           .Parent = count };
        // The two ends of an edge that has collapsed are one corner.
        if (i > 0 && corners[count].Behind == point)
        {
          Join(corners, count, count - 1);
        }
        if (i + 1 == ids.Count && corners[count].Ahead == point)
        {
          Join(corners, count, first);
        }
      }
    }
    return count;
  }

  VTKMLIKE_EXEC void operator()(Id point,
                                const AnyCells& cells,
                                const auto& links,
                                const auto& offsets,
                                const auto& normals,
                                const auto& parents,
                                const auto& isAnyCrowded,
                                UInt8& isCrowded,
                                Id& lowest) const
  {
    Corner corners[Most];
    const IdComponent count = ListCorners(point, cells, links.GetIndices(point), offsets, corners);
    isCrowded = count > Most;
    lowest = count > 0 && count <= Most ? corners[0].Number : AnyNumber;
    if (count > Most)
    {
      return isAnyCrowded.Raise();
    }
    for (IdComponent later = 1; later < count; ++later)
    {
      const Corner own = corners[later];
      UInt32 sharers = 0;
      for (IdComponent earlier = 0; earlier < later; ++earlier)
      {
        const Corner& other = corners[earlier];
        const auto reaches = [&](Id end)
        { return UInt32{ end != point } & (UInt32{ end == other.Ahead } | UInt32{ end == other.Behind }); };
        sharers |= (UInt32{ other.Cell != own.Cell } & (reaches(own.Ahead) | reaches(own.Behind))) << earlier;
      }
      const Vec3f_64 unit = UnitOrZero(normals.Get(own.Cell));
      for (; sharers != 0; sharers &= sharers - 1)
      {
        if (const IdComponent earlier = FindFirstSetBit(sharers) - 1;
            IsSmooth(unit, normals.Get(corners[earlier].Cell)))
        {
          Join(corners, later, earlier);
        }
      }
    }
    for (IdComponent place = 1; place < count; ++place)
    {
      parents.Set(corners[place].Number, corners[FindFirstOfSet(corners, place)].Number);
    }
  }
};

/// The same for the crowded points, by finding the other cells at each edge that ends in one.
struct JoinAlongEdges : OverSmoothEdges
{
  using ControlSignature = void(FieldIn,
                                WholeCellSetIn<>,
                                WholeCellSetIn<TopologyElementTagPoint, TopologyElementTagCell>,
                                WholeArrayIn offsets,
                                AsVector<WholeArrayIn> normals,
                                WholeArrayIn isCrowded,
                                AtomicArrayInOut parents,
                                AtomicArrayInOut lowest);

  VTKMLIKE_EXEC void operator()(Id cell,
                                const AnyCells& cells,
                                const auto& links,
                                const auto& offsets,
                                const auto& normals,
                                const auto& isCrowded,
                                const auto& parents,
                                const auto& lowest) const
  {
    if (DimensionOf(cells.GetCellShape(cell).Id) != 2)
    {
      return;
    }
    const AnyIds ids = cells.GetIndices(cell);
    const Id start = FindFirstCorner(offsets, cell, ids.Count);
    const Vec3f_64 normal = UnitOrZero(normals.Get(cell));
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const IdComponent next = i + 1 < ids.Count ? i + 1 : 0;
      const Id from = ids[i];
      const Id to = ids[next];
      if (isCrowded.Get(from) == 0 && isCrowded.Get(to) == 0)
      {
        continue;
      }
      lowest.Min(from, start + i, Relaxed);
      if (from == to)
      {
        JoinSets(parents, start + i, start + next);
        continue;
      }
      SharedCells shared(links, from, to);
      for (Id other = shared.GetNext(cell); other < cell; other = shared.GetNext(cell))
      {
        if (DimensionOf(cells.GetCellShape(other).Id) != 2 || !IsSmooth(normal, normals.Get(other)))
        {
          continue;
        }
        const AnyIds theirs = cells.GetIndices(other);
        const Id theirStart = FindFirstCorner(offsets, other, theirs.Count);
        for (IdComponent a = theirs.Count - 1, b = 0; b < theirs.Count; a = b++)
        {
          const bool isAlong = theirs[a] == from && theirs[b] == to;
          if (isAlong || (theirs[a] == to && theirs[b] == from))
          {
            JoinSets(parents, start + i, theirStart + (isAlong ? a : b));
            JoinSets(parents, start + next, theirStart + (isAlong ? b : a));
          }
        }
      }
    }
  }
};

/// Flags the lowest corner of each set that does not keep its point.
struct FlagNewPoints : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature =
    void(CellSetIn, WholeArrayIn offsets, WholeArrayIn parents, WholeArrayIn lowest, WholeArrayOut);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3, _4, _5);

  VTKMLIKE_EXEC void operator()(Id cell,
                                CellShapeTagGeneric shape,
                                const AnyIds& ids,
                                const auto& offsets,
                                const auto& parents,
                                const auto& lowest,
                                const auto& flags) const
  {
    const Id start = FindFirstCorner(offsets, cell, ids.Count);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const bool isRoot = DimensionOf(shape.Id) == 2 && parents.Get(start + i) == start + i;
      flags.Set(start + i, static_cast<UInt8>(isRoot && lowest.Get(ids[i]) != start + i));
    }
  }
};

struct GiveNewPoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn root, WholeArrayInOut points);
  using ExecutionSignature = void(WorkIndex, _1, _2);
  Id First;

  VTKMLIKE_EXEC void operator()(Id index, Id root, const auto& points) const
  {
    points.Set(root, First + index);
  }
};

struct TakePointOfRoot : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AtomicArrayInOut parents, WholeArrayIn points, FieldOut);

  VTKMLIKE_EXEC void operator()(Id corner, const auto& parents, const auto& points, Id& point) const
  {
    point = points.Get(FindRoot(parents, corner));
  }
};

/// Joins the corners in `parents`, and returns the roots that need a new point.
ArrayHandle<Id> FindNewFans(const CellData& listed,
                            const UnknownArrayHandle& normals,
                            Float64 degrees,
                            const ArrayHandle<Id>& parents)
{
  const cont::CellSet cells(listed);
  // Rounding must not make an edge sharp that has just the feature angle.
  const OverSmoothEdges smooth{ {}, Cos(degrees * (Pi<Float64>() / 180)) - 0x1p-48 };
  const Flag isAnyCrowded;
  const ArrayHandle<UInt8> isCrowded;
  const ArrayHandle<Id> lowest =
    Compute<Id>(JoinAtPoint{ smooth }, ArrayHandleIndex(listed.PointCount), cells, cells, listed.Offsets,
                normals, parents, isAnyCrowded, isCrowded);
  if (isAnyCrowded.IsRaised())
  {
    Invoke(JoinAlongEdges{ smooth }, ArrayHandleIndex(listed.CellCount), cells, cells, listed.Offsets,
           normals, isCrowded, parents, lowest);
  }
  const ArrayHandle<UInt8> flags;
  flags.Allocate(parents.GetNumberOfValues());
  Invoke(FlagNewPoints{}, cells, listed.Offsets, parents, lowest, flags);
  return FindFlagged(flags);
}

} // namespace

DataSet SplitSharpEdges::DoExecute(const DataSet& input)
{
  if (!(FeatureAngle >= 0 && FeatureAngle <= 180))
  {
    throw cont::ErrorFilterExecution("A feature angle is from 0 to 180 degrees, not " +
                                     cont::internal::ToText(FeatureAngle) + ".");
  }
  const UnknownArrayHandle& normals = RequireField(input, Association::Cells, 3).GetData();
  const MapFields maps{ FindCellsWithout(input, CellClassification::Hidden) };
  CellData cells =
    ListCells(input.GetCellSet(), FindCoordinates(input, GetActiveCoordinateSystemIndex()), maps.Cells);
  const ArrayHandleIndex corners(cells.Connectivity.GetNumberOfValues());
  const ArrayHandle<Id> parents = CountUp(corners.GetNumberOfValues());
  const ArrayHandle<Id> roots =
    FindNewFans(cells, maps.Cells ? Gather(normals, *maps.Cells) : normals, FeatureAngle, parents);
  if (roots.GetNumberOfValues() == 0)
  {
    return CreateResult(input, cont::CellSet(cells), maps);
  }

  const ArrayHandle<Id> points = cells.Connectivity.AsWide();
  const ArrayHandle<Id> copied = Pick(points, roots);
  SortByKey(copied, roots);
  Invoke(GiveNewPoint{ {}, cells.PointCount }, roots, points);
  std::vector<UnknownArrayHandle> origins(2, copied);
  origins[0] = CountUp(cells.PointCount);
  const MapCopies copies{ ViewAs<Id>(Concatenate(origins)), maps };
  cells.PointCount += roots.GetNumberOfValues();
  cells.Connectivity = IdArray::UpTo(cells.PointCount);
  Invoke(TakePointOfRoot{}, corners, parents, points, cells.Connectivity);
  return CreateResult(input, cont::CellSet(cells), copies);
}

} // namespace vtkmlike::filter::geometry_refinement
