#include "../Gradients.h"
#include "../cut/Cut.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// The direction of a gradient. With no usable one, the edge itself points from one side to the other.
VTKMLIKE_INLINE Vec3f_64 ToNormal(Vec3f_64 gradient,
                                  const EdgePoint& edge,
                                  const auto& values,
                                  const AnyPoints& points)
{
  if (const Float64 size = RoughLength(gradient); !(size > 0 && IsFinite(size)))
  {
    const bool isRising = values.Get(edge.To) > values.Get(edge.From) || IsNan(values.Get(edge.From));
    gradient =
      (AnyPoints::GetSlowly(points, edge.To) - AnyPoints::GetSlowly(points, edge.From)) * (isRising ? 1 : -1);
  }
  return UnitOrZero(gradient);
}

/// The gradients at an edge's ends are found as they are needed.
struct NormalInBoxes : WorkletMapField
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn edges,
                                AsScalar<WholeArrayIn>,
                                ExecObject,
                                WholeArrayIn,
                                AsPoint<WholeArrayIn>,
                                FieldOut);
  using ExecutionSignature = _7(_1, _2, _3, _4, _5, _6);
  using FastTypes = ImageTypes;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id index,
                                    const auto& edges,
                                    const auto& values,
                                    const GridAxes::OnDevice& axes,
                                    const Classes& classes,
                                    const AnyPoints& points) const
  {
    const Id3 strides = DenseStrides(axes.Points);
    const EdgePoint ahead = edges.Get(Min(index + Lookahead, edges.GetNumberOfValues() - 1));
    values.Prefetch(Min(ahead.From + strides[2], values.GetNumberOfValues() - 1));
    values.Prefetch(Min(ahead.To + strides[2], values.GetNumberOfValues() - 1));

    const EdgePoint edge = edges.Get(index);
    const Id step = edge.To - edge.From;
    const Id3 from = Unflatten(edge.From, axes.Points[0], axes.Points[1]);
    const Id3 to = from + Id3(step == strides[0], step == strides[1], step == strides[2]);
    const auto blend = [&](bool areInner)
    {
      const auto central = [&](Id point, const Id3& place)
      {
        return AlongAxes(axes,
                         [&](IdComponent axis)
                         {
                           const Id2 ends = areInner ? point + strides[axis] * Id2(-1, 1)
                                                     : NeighborsAlong(axis, point, place, axes.Points);
                           return (values.Get(ends[1]) - values.Get(ends[0])) *
                             axes.At(axis, place).InverseSpan;
                         });
      };
      return Vec3f_64(0) + (1 - edge.Weight) * central(edge.From, from) + edge.Weight * central(edge.To, to);
    };
    if (classes.GetNumberOfValues() == 0)
    {
      const Id3 room = Min(from, axes.Points - 1 - to);
      const Vec3f_64 gradient = Min(Min(room[0], room[1]), room[2]) > 0 ? blend(true) : blend(false);
      if (const Float64 squared = MagnitudeSquared(gradient); IsModerate(squared)) [[likely]]
      {
        return gradient * (1 / Sqrt(squared));
      }
    }
    return ToNormal(Vec3f_64(0) + (1 - edge.Weight) * BesideGaps(axes, values, classes, edge.From) +
                      edge.Weight * BesideGaps(axes, values, classes, edge.To),
                    edge, values, points);
  }

  /// With one-sided differences beside hidden cells, and beside values that are not finite.
  template <typename Field>
  VTKMLIKE_EXEC __attribute__((noinline)) static Vec3f_64 BesideGaps(const GridAxes::OnDevice& axes,
                                                                     Field values,
                                                                     Classes classes,
                                                                     Id point)
  {
    const Id3 place = Unflatten(point, axes.Points[0], axes.Points[1]);
    int sides = FindShownSides(classes, place, axes.Points - 1);
    for (IdComponent side = 0; side < 6; ++side)
    {
      const Id2 ends = NeighborsAlong(side / 2, point, place, axes.Points);
      sides &= ~(int{ !IsFinite(values.Get(side % 2 == 0 ? ends[0] : ends[1])) } << side);
    }
    return FromSides(axes, values, place, sides);
  }
};

struct TakeEnds : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(const EdgePoint& edge, Id2& ends) const { ends = { edge.From, edge.To }; }
};

struct GradientAtPoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeCellSetIn<>,
                                WholeCellSetIn<Point, Cell>,
                                AsPoint<WholeArrayIn>,
                                AsScalar<WholeArrayIn>,
                                WholeArrayIn,
                                FieldOut);

  VTKMLIKE_EXEC void operator()(Id point,
                                const AnyCells& cells,
                                const AnyLinks& links,
                                const auto& points,
                                const auto& values,
                                const Classes& classes,
                                Vec3f_64& gradient) const
  {
    gradient = PointSlopes<Float64>{ cells, links, points, values, classes }.At(point);
  }
};

/// Any number of edges may meet at a point, so each point's gradient has been found once.
struct NormalInMesh : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn ends,
                                WholeArrayIn gradients,
                                AsScalar<WholeArrayIn>,
                                AsPoint<WholeArrayIn>,
                                FieldOut);
  using ExecutionSignature = _6(WorkIndex, _1, _2, _3, _4, _5);

  VTKMLIKE_EXEC Vec3f_64 operator()(Id index,
                                    const EdgePoint& edge,
                                    const auto& ends,
                                    const auto& gradients,
                                    const auto& values,
                                    const AnyPoints& points) const
  {
    return ToNormal(Vec3f_64(0) + (1 - edge.Weight) * gradients.Get(ends.Get(2 * index)) +
                      edge.Weight * gradients.Get(ends.Get(2 * index + 1)),
                    edge, values, points);
  }
};

} // namespace

ArrayHandle<Id2> ListEnds(const ArrayHandle<EdgePoint>& edges)
{
  return Compute<Id2>(TakeEnds{}, edges);
}

ArrayHandle<Vec3f_32> FindNormals(const CutInput& input, const ArrayHandle<EdgePoint>& edges)
{
  if (edges.GetNumberOfValues() == 0)
  {
    return {};
  }
  const ArrayHandle<UInt8> classes = FindHidden(input.Classes);
  if (const std::optional<GridAxes> axes = FindAxes(input.Cells, input.Coordinates))
  {
    return Compute<Vec3f_32>(NormalInBoxes{}, ArrayHandleIndex(edges.GetNumberOfValues()), edges,
                             input.Values, *axes, classes, input.Coordinates);
  }
  IdArray ends = ArrayHandle<Id>({ ListEnds(edges).GetStorage().Memory });
  // A grid may have very many points, and few of them are wanted.
  const ArrayHandle<Id> points = input.Cells.GetData().Rank > 0
    ? NumberKeys(ends)
    : DropUnusedPoints(ends, input.Cells.GetNumberOfPoints());
  const ArrayHandle<Vec3f_64> gradients = Compute<Vec3f_64>(
    GradientAtPoint{}, points, input.Cells, input.Cells, input.Coordinates, input.Values, classes);
  return Compute<Vec3f_32>(NormalInMesh{}, edges, ends, gradients, input.Values, input.Coordinates);
}

} // namespace vtkmlike::filter::internal
