#include "Collapses.h"
#include "../Reals.h"
#include "Round.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// A round takes about a tenth of the triangles, so only a mesh that allows few collapses at once needs more.
constexpr int MostRounds = 2000;
constexpr int PassesInRound = 4;
constexpr Id CostSamples = 1024;

struct CopyPlace : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsPoint<FieldIn>, FieldOut);

  VTKMLIKE_EXEC void operator()(const Vec3f_64& place, Vec3f_64& copy) const { copy = place; }
};

struct IsTriangleLeft : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn corners, FieldOut);

  VTKMLIKE_EXEC void operator()(Id triangle, const auto& corners, UInt8& isLeft) const
  {
    isLeft = corners.Get(3 * triangle).Ahead != Absent;
  }
};

struct ListTriangleLeft : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn corners, FieldOut);

  VTKMLIKE_EXEC void operator()(Id triangle, const auto& corners, Vec3i_32& ids) const
  {
    const RingCorner first = corners.Get(3 * triangle);
    ids = { corners.Get(3 * triangle + 1).Behind, first.Ahead, first.Behind };
  }
};

/// The surface as it shrinks.
class Collapser
{
public:
  Collapser(const cont::CellSet& triangles,
            const UnknownArrayHandle& coordinates,
            const ArrayHandle<Id>& regions,
            Pins pins)
    : Pinned(std::move(pins))
    , HasFloats(!IsDouble(coordinates))
    , Sources(CountUp(triangles.GetNumberOfCells()))
    , Origins(CountUp(triangles.GetNumberOfPoints()))
  {
    Mesh.Around = LinkRings(triangles);
    Mesh.Regions = regions;
    // An error has the fourth power of a length. At this scale it suits a float over the widest range.
    Mesh.Scale = FindUnitScale(coordinates) * 0x1p22;
    Invoke(CopyPlace{}, coordinates, Mesh.Places);
    Count = FindLeft().GetNumberOfValues();
    Restart();
  }

  void Run(Id target)
  {
    while (Count > target && Mesh.Round < MostRounds && RunRound(target))
    {
      if (Count > target && 3 * Count < 2 * Sources.GetNumberOfValues())
      {
        Mesh.Around = LinkRings(Compact());
        Restart();
      }
    }
  }

  Coarsened Finish()
  {
    Coarsened result;
    result.Triangles.Data = Compact().GetData();
    result.Triangles.Sources = Sources;
    result.Coordinates = StoreAs(HasFloats ? ScalarType::Float32 : ScalarType::Float64, Mesh.Places);
    result.Origins = Origins;
    return result;
  }

private:
  ArrayHandle<Id> FindLeft() const
  {
    return FindWhere(IsTriangleLeft{}, ArrayHandleIndex(Sources.GetNumberOfValues()), Mesh.Around.Corners);
  }

  /// Makes the next round survey all points.
  void Restart()
  {
    const Id points = Origins.GetNumberOfValues();
    Mesh.Changes.AllocateAndFill(points, Mesh.Round);
    Mesh.Surveys.Allocate(points);
    Mesh.Offers.Allocate(points);
    Claims.AllocateAndFill(points, 0);
  }

  /// Drops the triangles and points that are gone, and the rings. Returns the triangles that are left.
  cont::CellSet Compact()
  {
    const ArrayHandle<Id> left = FindLeft();
    IdArray ids = ViewAs<Int32>(Compute<Vec3i_32>(ListTriangleLeft{}, left, Mesh.Around.Corners));
    Mesh.Around.Firsts.ReleaseResources();
    Mesh.Around.Corners.ReleaseResources();
    Sources = Pick(Sources, left);
    if (Mesh.Regions.GetNumberOfValues() > 0)
    {
      Mesh.Regions = Pick(Mesh.Regions, left);
    }
    const ArrayHandle<Id> used = DropUnusedPoints(ids, Origins.GetNumberOfValues());
    Origins = Pick(Origins, used);
    if (Pinned.Points.GetNumberOfValues() > 0)
    {
      Pinned.Points = ViewAs<UInt8>(Gather(Pinned.Points, used));
    }
    Mesh.Places = ViewAs<Vec3f_64>(Gather(Mesh.Places, used));
    return cont::CellSet(
      cont::internal::SingleTypeData(used.GetNumberOfValues(), CELL_SHAPE_TRIANGLE, 3, ids));
  }

  /// The points with the cheapest offers: a share of all, and not many more than `wanted`.
  ArrayHandle<Id> FindCandidates(Id wanted) const
  {
    const Id points = Origins.GetNumberOfValues();
    const Id samples = Min(points, CostSamples);
    const ArrayHandle<UInt32> costs =
      Compute<UInt32>(SampleCost{ {}, samples, Mesh.Round }, ArrayHandleIndex(samples), Mesh.Offers);
    SortByKey(costs, CountUp(samples));
    return FindWhere(IsCheapOffer{}, Mesh.Offers,
                     Compute<UInt32>(ChooseCostLimit{}, CountUp(1, wanted * samples / points), costs));
  }

  /// Returns whether there were any candidates.
  bool RunRound(Id target)
  {
    ++Mesh.Round;
    Invoke(SurveyPoint{ {}, Pinned.AreBorders }, ArrayHandleIndex(Origins.GetNumberOfValues()), Mesh,
           Pinned.Points);
    Invoke(MakeOffer{}, ArrayHandleIndex(Origins.GetNumberOfValues()), Mesh);
    const ArrayHandle<Id> candidates = FindCandidates((Count - target) / 2);
    const ArrayHandle<PlannedCollapse> plans;
    plans.Allocate(candidates.GetNumberOfValues());
    for (int pass = 0; pass < PassesInRound && Count > target; ++pass)
    {
      const OverCandidates numbered{ {}, ++Passes };
      Invoke(ClaimEnds{ numbered }, candidates, Mesh, Claims);
      const ArrayHandle<UInt8> vanishing =
        Compute<UInt8>(PlanCollapse{ numbered, HasFloats }, candidates, Mesh, Claims, plans);
      const ArrayHandle<Id> before;
      const Id total = ToOffsets(vanishing, before);
      if (total == 0)
      {
        break;
      }
      Invoke(ApplyCollapse{ {}, Count - target }, vanishing, before, plans, Mesh);
      Count -= total;
    }
    return candidates.GetNumberOfValues() > 0;
  }

  Pins Pinned;
  bool HasFloats;
  CollapsingMesh Mesh;
  ArrayHandle<UInt64> Claims;
  ArrayHandle<Id> Sources;
  ArrayHandle<Id> Origins;
  UInt64 Passes = 0;
  /// Of the triangles that are left. Once that is at most the target, it is no longer exact.
  Id Count = 0;
};

} // namespace

Coarsened CollapseEdges(const cont::CellSet& triangles,
                        const UnknownArrayHandle& coordinates,
                        const ArrayHandle<Id>& regions,
                        Id target,
                        const Pins& pins)
{
  Collapser collapser(triangles, coordinates, regions, pins);
  collapser.Run(target);
  return collapser.Finish();
}

} // namespace vtkmlike::filter::internal
