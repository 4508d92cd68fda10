#include "NetPoints.h"
#include "../Reals.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct RelaxPoint : WorkletMapField
{
  using ControlSignature = void(FieldIn links, WholeArrayIn shifts, FieldOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);
  static constexpr bool IsLarge = true;
  Float32 Relaxation;
  Float32 Limit;

  template <typename Shifts>
  VTKMLIKE_EXEC Vec3f_32 operator()(Id point, const NetLinks& links, const Shifts& shifts) const
  {
    // A missing link is one to the point itself, which adds nothing and needs no branch.
    const Vec3f_32 own = shifts.Get(point);
    Vec3f_32 pull(0);
    Vec3i_32 steps(0);
    Int32 count = 0;
    VTKMLIKE_UNROLL
    for (IdComponent edge = 0; edge < 6; ++edge)
    {
      const Int32 exists = links[edge] != 0;
      pull += shifts.Get(point + links[edge]) - own;
      steps[edge / 2] += edge % 2 == 0 ? -exists : exists;
      count += exists;
    }
    const Vec3f_32 moved = own + (pull + Vec3f_32(steps)) * (Relaxation / static_cast<Float32>(count));
    return GenerateVec<Float32, 3>(
      [&](IdComponent axis)
      {
        const Float32 above = moved[axis] > -Limit ? moved[axis] : -Limit;
        return above < Limit ? above : Limit;
      });
  }
};

struct PlaceSite : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn site, WholeArrayIn shifts, AsPoint<WholeArrayIn>, AsVector<FieldOut>);
  using ExecutionSignature = _4(WorkIndex, _1, _2, _3);
  Id3 Points;
  /// From a site's index to its place among the grid's points.
  Float64 Offset;

  template <typename Shifts>
  VTKMLIKE_EXEC Vec3f_64
  operator()(Id point, const Vec3ui_32& index, const Shifts& shifts, const AnyPoints& grid) const
  {
    const Id3 site(index);
    const Vec3f_64 shift =
      Vec3f_64(shifts.GetNumberOfValues() > 0 ? shifts.Get(point) : Vec3f_32(0)) + Offset;
    const bool isGrid = grid.Layout != AnyPoints::Kind::Explicit && grid.Dimensions == Points;
    if (isGrid && grid.Layout == AnyPoints::Kind::Turned)
    {
      const Vec3f_64 way = grid.Spacing * shift;
      return grid.GetAt(site) +
        (grid.Directions[0] * way[0] + grid.Directions[1] * way[1] + grid.Directions[2] * way[2]);
    }

    // The cell that holds the point, or the nearest one, whose map is then extended.
    const Id3 cell = Clamp(site + Id3(Floor(shift)), Id3(0), Points - 2);
    const Vec3f_64 within = Vec3f_64(site - cell) + shift;
    // Uniform and rectilinear grids share this formula, since the pieces of one image may be of both kinds.
    if (isGrid)
    {
      return grid.GetAt(cell) * (Vec3f_64(1) - within) + grid.GetAt(cell + 1) * within;
    }
    Vec3f_64 sum(0);
    for (IdComponent corner = 0; corner < 8; ++corner)
    {
      const Vec3f_64 side(CornerOffset(corner));
      const Float64 weight = ReduceProduct(side * within + (Vec3f_64(1) - side) * (Vec3f_64(1) - within));
      if (weight != 0)
      {
        sum += grid.Get(Dot(cell + CornerOffset(corner), DenseStrides(Points))) * weight;
      }
    }
    return sum;
  }
};

struct SplitQuad : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsPoint<WholeArrayIn>, FieldOut);

  template <typename T>
  VTKMLIKE_EXEC void operator()(const Vec<T, 4>& q, const AnyPoints& points, Vec<T, 6>& triangles) const
  {
    const Float64 even = MagnitudeSquared(points.Get(q[2]) - points.Get(q[0]));
    const Float64 odd = MagnitudeSquared(points.Get(q[3]) - points.Get(q[1]));
    triangles = odd < even ? Vec<T, 6>(q[0], q[1], q[3], q[1], q[2], q[3])
                           : Vec<T, 6>(q[0], q[1], q[2], q[0], q[2], q[3]);
  }
};

} // namespace

ArrayHandle<Vec3f_32> RelaxNet(const ArrayHandle<NetLinks>& links, Id iterations, Float64 limit)
{
  const RelaxPoint shrink{ {}, 0.63F, Infinity32() };
  const RelaxPoint inflate{ {}, -0.65F, static_cast<Float32>(Min(limit, 1e9)) };
  ArrayHandle<Vec3f_32> shifts;
  ArrayHandle<Vec3f_32> next;
  shifts.AllocateAndFill(links.GetNumberOfValues(), Vec3f_32(0));
  for (Id iteration = 0; iteration < iterations; ++iteration)
  {
    Invoke(shrink, links, shifts, next);
    Invoke(inflate, links, next, shifts);
  }
  return shifts;
}

UnknownArrayHandle PlaceNet(const ArrayHandle<Vec3ui_32>& sites,
                            const ArrayHandle<Vec3f_32>& shifts,
                            const UnknownArrayHandle& coordinates,
                            const Id3& points,
                            bool areVoxelsAtPoints)
{
  UnknownArrayHandle placed = NewReals(IsDouble(coordinates), 3);
  Invoke(PlaceSite{ {}, points, areVoxelsAtPoints ? -0.5 : 0 }, sites, shifts, coordinates, placed);
  return placed;
}

IdArray SplitQuads(const IdArray& quads, const UnknownArrayHandle& coordinates)
{
  IdArray triangles;
  WithGroups<4>(quads,
                [&]<typename T>(const ArrayHandle<Vec<T, 4>>& groups)
                {
                  const auto pairs = Compute<Vec<T, 6>>(SplitQuad{}, groups, coordinates);
                  triangles = ArrayHandle<T>({ pairs.GetStorage().Memory });
                });
  return triangles;
}

} // namespace vtkmlike::filter::internal
