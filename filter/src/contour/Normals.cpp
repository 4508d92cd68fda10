#include "Normals.h"

#include "../Gradients.h"

namespace vtkmlike::filter::internal
{

namespace
{

template <typename Gradients>
struct FindNormal
{
  Gradients Field;
  AnyPoints Points;
  const EdgePoint* Edges;
  Id Count;
  /// How far apart a grid's planes are.
  Id Plane;
  Id LastPoint;
  Vec3f_32* Normals;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    const AnyScalars& values = Field.Values[0];
    const EdgePoint& ahead = Edges[Min(index + Lookahead, Count - 1)];
    values.Prefetch(Min(ahead.From + Plane, LastPoint));
    values.Prefetch(Min(ahead.To + Plane, LastPoint));

    const EdgePoint edge = Edges[index];
    Vec3f_64 normal(0);
    for (int end = 0; end < 2; ++end)
    {
      normal += (end == 0 ? 1 - edge.Weight : edge.Weight) * Field.AtPoint(end == 0 ? edge.From : edge.To)[0];
    }
    // With no usable gradient, the edge itself points from one side to the other.
    if (const Float64 size = MagnitudeSquared(normal); !(size > 0 && IsFinite(size)))
    {
      const bool isRising = values.Get(edge.To) > values.Get(edge.From) || IsNan(values.Get(edge.From));
      normal = (Points.Get(edge.To) - Points.Get(edge.From)) * (isRising ? 1 : -1);
    }
    Normals[index] = UnitOrZero(normal);
  }
};

} // namespace

ArrayHandle<Vec3f_32> FindNormals(Launch& launch, const CutInput& input, const ArrayHandle<EdgePoint>& edges)
{
  const Id count = edges.GetNumberOfValues();
  const Id plane = DenseStrides(input.Cells.GetData().Points)[2];
  const ArrayHandle<Vec3f_32> normals;
  const auto find = [&]<typename Gradients>(const Gradients& field)
  {
    ForEach(launch, count,
            FindNormal<Gradients>{ field, ReadPoints(launch, input.Coordinates), Read(launch, edges), count,
                                   plane, input.Cells.GetNumberOfPoints() - 1,
                                   Write(launch, normals, count) });
  };
  WithGradients<1>(launch, input.Cells, input.Coordinates, &input.Values, count > 0, find);
  return normals;
}

} // namespace vtkmlike::filter::internal
