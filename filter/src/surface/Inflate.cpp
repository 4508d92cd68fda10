#include "Inflate.h"
#include "../connected_components/PointJoins.h"
#include "../vector_analysis/PointNormals.h"
#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/cont/Algorithm.h>

namespace vtkmlike::filter::internal
{

namespace
{

struct HoldSeams : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn list, FieldInOut normal);
  Int32 Points;

  VTKMLIKE_EXEC void operator()(const NeighborList& list, Vec3f_32& normal) const
  {
    const bool isFree = list.Ids[0] < 0 || list.Ids[2] != Points;
    normal = isFree && IsFinite(MagnitudeSquared(normal)) ? normal : Vec3f_32(0);
  }
};

/// Gives six times the volume that a cell sweeps, and a bound on how fast that grows with the distance.
struct SweepCell : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                FieldIn piece,
                                WholeCellSetIn<>,
                                AsPoint<WholeArrayIn> before,
                                AsPoint<WholeArrayIn> after,
                                WholeArrayIn directions,
                                WholeArrayIn distances,
                                FieldOut);
  Float64 Scale;

  VTKMLIKE_EXEC void operator()(Id cell,
                                Id piece,
                                const AnyCells& cells,
                                const AnyPoints& before,
                                const AnyPoints& after,
                                const auto& directions,
                                const auto& distances,
                                Vec2f_64& share) const
  {
    const AnyIds ids = cells.GetIndices(cell);
    const Float64 distance = distances.Get(piece);
    share = Vec2f_64(0);
    for (IdComponent tip = 2; DimensionOf(cells.GetCellShape(cell).Id) == 2 && tip < ids.Count; ++tip)
    {
      const Id3 corners(ids[0], ids[tip - 1], ids[tip]);
      Vec<Vec3f_64, 3> from;
      Vec<Vec3f_64, 3> moves;
      Float64 free = 0;
      VTKMLIKE_UNROLL
      for (IdComponent i = 0; i < 3; ++i)
      {
        const Vec3f_64 direction(directions.Get(corners[i]));
        from[i] = before.Get(corners[i]) * Scale;
        moves[i] = after.Get(corners[i]) * Scale - from[i] + distance * direction;
        free += MagnitudeSquared(direction);
      }
      const auto normalAt = [&](Float64 time)
      {
        return Cross(from[1] - from[0] + time * (moves[1] - moves[0]),
                     from[2] - from[0] + time * (moves[2] - moves[0]));
      };
      // The normal is quadratic in time, so Simpson's rule is exact.
      const Vec3f_64 first = normalAt(0);
      const Vec3f_64 last = normalAt(1);
      const Float64 swept = Dot(moves[0] + moves[1] + moves[2], first + 4.0 * normalAt(0.5) + last) / 6;
      if (IsFinite(swept))
      {
        share += Vec2f_64(swept, free * Sqrt(Max(MagnitudeSquared(first), MagnitudeSquared(last))));
      }
    }
  }
};

/// A step of Newton's method whose slope is too steep, so that it cannot overshoot where a part has shrunk to
/// nearly nothing.
struct ImproveDistance : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn piece, FieldIn sweep, WholeArrayInOut distances);

  VTKMLIKE_EXEC void operator()(Id piece, const Vec2f_64& sweep, const auto& distances) const
  {
    distances.Set(piece, distances.Get(piece) - (sweep[1] > 0 ? sweep[0] / sweep[1] : 0));
  }
};

struct MoveOutwards : OneForm<WorkletMapField>
{
  using ControlSignature =
    void(AsPoint<FieldIn>, FieldIn direction, FieldIn piece, WholeArrayIn distances, AsVector<FieldOut>);
  Float64 Unit;

  VTKMLIKE_EXEC void operator()(
    const Vec3f_64& place, const Vec3f_32& direction, Id piece, const auto& distances, Vec3f_64& moved) const
  {
    moved = place + Vec3f_64(direction) * (distances.Get(piece) * Unit);
  }
};

} // namespace

UnknownArrayHandle Inflate(const cont::CellSet& cells,
                           const Neighborhoods& around,
                           const UnknownArrayHandle& before,
                           const UnknownArrayHandle& after)
{
  const Float64 scale = FindUnitScale(before);
  const ArrayHandle<Vec3f_32> directions = FindPointNormals(cells, after);
  Invoke(HoldSeams{ {}, static_cast<Int32>(cells.GetNumberOfPoints()) }, around.Lists, directions);
  const Id count = cells.GetNumberOfCells();
  const ArrayHandle<Id> order = CountUp(count);
  const auto [ofCells, ofPoints] = JoinAtSharedPoints(cells, order, count, 3);
  SortByKey(ofCells, order);

  // How far each piece moves. There are at most as many pieces as cells.
  const ArrayHandle<Float64> distances;
  distances.AllocateAndFill(count, 0);
  const ArrayHandle<Vec2f_64> shares;
  const ArrayHandle<Id> pieces;
  const ArrayHandle<Vec2f_64> sweeps;
  for (int step = 0; step < 6; ++step)
  {
    Invoke(SweepCell{ {}, scale }, order, ofCells, cells, before, after, directions, distances, shares);
    cont::Algorithm::ReduceByKey(ofCells, shares, pieces, sweeps, Sum{});
    Invoke(ImproveDistance{}, pieces, sweeps, distances);
  }
  UnknownArrayHandle inflated;
  Invoke(MoveOutwards{ {}, 1 / scale }, after, directions, ofPoints, distances, inflated);
  return inflated;
}

} // namespace vtkmlike::filter::internal
