#include "Normals.h"

#include "../Gradients.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// A cell's gradient costs a pass over its points, and is found again for each of them. So only a polygon or
/// a polyline of up to this many lends its gradient.
constexpr IdComponent LargestLender = 64;

/// The gradients at the ends of a grid's edges, found as they are needed.
template <typename Gradients>
struct GridEnds
{
  Gradients Field;
  /// How far apart the grid's planes are.
  Id Plane;
  Id LastPoint;

  VTKMLIKE_INLINE void Prefetch(const EdgePoint& edge) const
  {
    Field.Values[0].Prefetch(Min(edge.From + Plane, LastPoint));
    Field.Values[0].Prefetch(Min(edge.To + Plane, LastPoint));
  }

  VTKMLIKE_INLINE Vec3f_64 Get(Id, Id point) const { return Field.AtPoint(point)[0]; }
  VTKMLIKE_INLINE Vec3f_64 GetBesideGaps(Id, Id point) const { return Field.AtPointBesideGaps(point); }
};

/// The same in other meshes, where any number of edges and cells may meet at a point. So each point's
/// gradient has been found once.
struct MeshEnds
{
  const Vec3f_64* Gradients;
  /// For each end, which of those is its own.
  const Id* Numbers;

  VTKMLIKE_INLINE void Prefetch(const EdgePoint&) const {}
  VTKMLIKE_INLINE Vec3f_64 Get(Id end, Id) const { return Gradients[Numbers[end]]; }
  VTKMLIKE_INLINE Vec3f_64 GetBesideGaps(Id end, Id point) const { return Get(end, point); }
};

struct PointOfEnd
{
  const EdgePoint* Edges;

  VTKMLIKE_EXEC Id operator()(Id end) const { return end % 2 == 0 ? Edges[end / 2].From : Edges[end / 2].To; }
};

struct GradientAtListed
{
  MeshGradients<1> Field;
  const Id* Points;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id index) const { return Field.AtPoint(Points[index])[0]; }
};

struct Crossings
{
  AnyScalars Values;
  AnyPoints Points;
  const EdgePoint* Edges;
  Id Count;
  Vec3f_32* Normals;
};

template <typename Ends>
struct FindNormal : Crossings
{
  Ends AtEnds;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    AtEnds.Prefetch(Edges[Min(index + Lookahead, Count - 1)]);
    const EdgePoint edge = Edges[index];
    const auto blend = [&](const auto& get)
    {
      Vec3f_64 sum(0);
      for (int end = 0; end < 2; ++end)
      {
        sum +=
          (end == 0 ? 1 - edge.Weight : edge.Weight) * get(2 * index + end, end == 0 ? edge.From : edge.To);
      }
      return sum;
    };
    Vec3f_64 normal = blend([this](Id end, Id point) { return AtEnds.Get(end, point); });
    if (const Float64 squared = MagnitudeSquared(normal); IsModerate(squared)) [[likely]]
    {
      Normals[index] = normal * (1 / Sqrt(squared));
      return;
    }
    normal = blend([this](Id end, Id point) { return AtEnds.GetBesideGaps(end, point); });
    // With no usable gradient, the edge itself points from one side to the other.
    if (const Float64 size = RoughLength(normal); !(size > 0 && IsFinite(size)))
    {
      const bool isRising = Values.Get(edge.To) > Values.Get(edge.From) || IsNan(Values.Get(edge.From));
      normal = (Points.Get(edge.To) - Points.Get(edge.From)) * (isRising ? 1 : -1);
    }
    Normals[index] = UnitOrZero(normal);
  }
};

template <bool IsPlain>
void FindFrom(Launch& launch, const BoxGradients<1, IsPlain>& field, const Crossings& crossings)
{
  using Ends = GridEnds<BoxGradients<1, IsPlain>>;
  const Ends ends{ field, DenseStrides(field.Axes.Points)[2], ReduceProduct(field.Axes.Points) - 1 };
  ForEach(launch, crossings.Count, FindNormal<Ends>{ crossings, ends });
}

void FindFrom(Launch& launch, MeshGradients<1> field, const Crossings& crossings)
{
  field.SkipsGaps = true;
  field.LargestCell = LargestLender;
  const ArrayHandle<Id> ends = Tabulate(launch, 2 * crossings.Count, PointOfEnd{ crossings.Edges });
  // A grid may have very many points, and few of them are wanted.
  const ArrayHandle<Id> points =
    field.Cells.Rank > 0 ? NumberKeys(launch, ends) : DropUnusedPoints(launch, ends, field.Links.Count);
  const ArrayHandle<Vec3f_64> gradients =
    Tabulate(launch, points.GetNumberOfValues(), GradientAtListed{ field, Read(launch, points) });
  ForEach(launch, crossings.Count,
          FindNormal<MeshEnds>{ crossings, { Read(launch, gradients), Read(launch, ends) } });
}

} // namespace

ArrayHandle<Vec3f_32> FindNormals(Launch& launch, const CutInput& input, const ArrayHandle<EdgePoint>& edges)
{
  const Id count = edges.GetNumberOfValues();
  const ArrayHandle<Vec3f_32> normals;
  if (count > 0)
  {
    Phase phase(launch);
    const Crossings crossings{ input.Values, ReadPoints(phase, input.Coordinates), Read(phase, edges), count,
                               Write(phase, normals, count) };
    WithGradients<1>(phase, input.Cells, input.Coordinates, &input.Values, true,
                     ReadHidden(phase, input.Classes),
                     [&](const auto& field) { FindFrom(phase, field, crossings); });
  }
  return normals;
}

} // namespace vtkmlike::filter::internal
