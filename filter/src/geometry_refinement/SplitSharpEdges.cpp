// A *corner* is a place in the list of all cells' points. The corners at a point are joined over smooth edges
// into sets, each of which is one point of the result.
#include "../DisjointSets.h"
#include "../Ghosts.h"
#include "../Join.h"
#include "../Norm.h"
#include "../Reals.h"
#include "../SharedCells.h"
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

/// It also notes each point's lowest corner of a flat cell.
struct JoinOverSmoothEdges : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeCellSetIn<>,
                                WholeCellSetIn<TopologyElementTagPoint, TopologyElementTagCell>,
                                WholeArrayIn offsets,
                                AsVector<WholeArrayIn> normals,
                                AtomicArrayInOut parents,
                                AtomicArrayInOut lowest);
  Float64 LeastCosine;

  VTKMLIKE_EXEC void operator()(Id cell,
                                const AnyCells& cells,
                                const auto& links,
                                const auto& offsets,
                                const auto& normals,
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
      lowest.Min(from, start + i, Relaxed);
      if (from == to)
      {
        JoinSets(parents, start + i, start + next);
        continue;
      }
      SharedCells shared(links, from, to);
      for (Id other = shared.GetNext(cell); other < cell; other = shared.GetNext(cell))
      {
        if (DimensionOf(cells.GetCellShape(other).Id) != 2 ||
            !(Dot(normal, UnitOrZero(normals.Get(other))) >= LeastCosine))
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
  const ArrayHandle<Id> lowest;
  lowest.AllocateAndFill(listed.PointCount, AnyNumber);
  // Rounding must not make an edge sharp that has just the feature angle.
  const JoinOverSmoothEdges join{ {}, Cos(degrees * (Pi<Float64>() / 180)) - 0x1p-48 };
  Invoke(join, ArrayHandleIndex(listed.CellCount), cells, cells, listed.Offsets, normals, parents, lowest);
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
                                     std::to_string(FeatureAngle) + ".");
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
