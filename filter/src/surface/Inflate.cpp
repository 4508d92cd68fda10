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

/// Six times the volume that some cells sweep, as their points are smoothed and then move a distance along
/// their directions. It is a cubic in that distance.
struct Sweep
{
  /// From the constant term up.
  Vec4f_64 Terms;
  /// A bound on its slope while the cells are no larger than before or after smoothing.
  Float64 Steepest;

  VTKMLIKE_INLINE Sweep operator+(const Sweep& other) const
  {
    return { Terms + other.Terms, Steepest + other.Steepest };
  }
};

struct SweepCell : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeCellSetIn<>,
                                AsPoint<WholeArrayIn> before,
                                AsPoint<WholeArrayIn> after,
                                WholeArrayIn directions,
                                FieldOut);
  Float64 Scale;

  VTKMLIKE_EXEC void operator()(Id cell,
                                const AnyCells& cells,
                                const AnyPoints& before,
                                const AnyPoints& after,
                                const auto& directions,
                                Sweep& share) const
  {
    const AnyIds ids = cells.GetIndices(cell);
    share = { Vec4f_64(0), 0 };
    for (IdComponent tip = 2; DimensionOf(cells.GetCellShape(cell).Id) == 2 && tip < ids.Count; ++tip)
    {
      const Id3 corners(ids[0], ids[tip - 1], ids[tip]);
      Vec<Vec3f_64, 3> from;
      Vec<Vec3f_64, 3> moves;
      Vec<Vec3f_64, 3> ways;
      VTKMLIKE_UNROLL
      for (IdComponent i = 0; i < 3; ++i)
      {
        from[i] = before.Get(corners[i]) * Scale;
        moves[i] = after.Get(corners[i]) * Scale - from[i];
        ways[i] = Vec3f_64(directions.Get(corners[i]));
      }
      const Vec3f_64 move = moves[0] + moves[1] + moves[2];
      const Vec3f_64 way = ways[0] + ways[1] + ways[2];
      const Float64 free = MagnitudeSquared(ways[0]) + MagnitudeSquared(ways[1]) + MagnitudeSquared(ways[2]);
      // From here on, entries 1 and 2 describe the two edges at the first corner.
      VTKMLIKE_UNROLL
      for (IdComponent i = 1; i < 3; ++i)
      {
        from[i] -= from[0];
        moves[i] -= moves[0];
        ways[i] -= ways[0];
      }
      const Vec3f_64 first = Cross(from[1], from[2]);
      const Vec3f_64 last = Cross(from[1] + moves[1], from[2] + moves[2]);
      // The triangle's mean normal over its motion is `constant + distance * linear + distance^2 *
      // quadratic`.
      const Vec3f_64 constant = (first + last) * 0.5 - Cross(moves[1], moves[2]) * (1.0 / 6);
      const Vec3f_64 linear = Cross(from[1] * 0.5 + moves[1] * (1.0 / 3), ways[2]) +
        Cross(ways[1], from[2] * 0.5 + moves[2] * (1.0 / 3));
      const Vec3f_64 quadratic = Cross(ways[1], ways[2]) * (1.0 / 3);
      const Vec4f_64 terms(Dot(move, constant), Dot(move, linear) + Dot(way, constant),
                           Dot(move, quadratic) + Dot(way, linear), Dot(way, quadratic));
      if (IsFinite(ReduceSum(terms)))
      {
        share = share + Sweep{ terms, free * Sqrt(Max(MagnitudeSquared(first), MagnitudeSquared(last))) };
      }
    }
  }
};

/// Finds the distance at which a piece has swept no volume. It takes a few steps of Newton's method with a
/// slope that is too steep, so that it cannot overshoot where a part has shrunk to nearly nothing.
struct FindDistance : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn piece, FieldIn sweep, WholeArrayInOut distances);

  VTKMLIKE_EXEC void operator()(Id piece, const Sweep& sweep, const auto& distances) const
  {
    const Vec4f_64& terms = sweep.Terms;
    Float64 distance = 0;
    for (int step = 0; step < 6 && sweep.Steepest > 0; ++step)
    {
      const Float64 swept = terms[0] + distance * (terms[1] + distance * (terms[2] + distance * terms[3]));
      const Float64 slope = terms[1] + distance * (2 * terms[2] + 3 * distance * terms[3]);
      distance -= swept / Max(slope, sweep.Steepest);
    }
    distances.Set(piece, distance);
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
  const ArrayHandle<Id> pieces;
  const ArrayHandle<Sweep> sweeps;
  cont::Algorithm::ReduceByKey(
    ofCells, Compute<Sweep>(SweepCell{ {}, scale }, order, cells, before, after, directions), pieces, sweeps,
    Sum{});
  Invoke(FindDistance{}, pieces, sweeps, distances);
  UnknownArrayHandle inflated;
  Invoke(MoveOutwards{ {}, 1 / scale }, after, directions, ofPoints, distances, inflated);
  return inflated;
}

} // namespace vtkmlike::filter::internal
