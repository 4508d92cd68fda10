#include "../Corners.h"
#include "../Ghosts.h"
#include "../GridAxes.h"
#include "../Reals.h"
#include "Metrics.h"
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/internal/Counted.h>

namespace vtkmlike::filter::mesh_info
{

using namespace filter::internal;

namespace
{

struct MetricFacts
{
  const char* Name;
  /// What a cell gets whose shape the metric is not for.
  Float64 Otherwise;
};

MetricFacts DescribeMetric(CellMetric metric)
{
  // In the order of CellMetric.
  static constexpr MetricFacts all[] = { { "area", 0 },
                                         { "aspectGamma", 0 },
                                         { "aspectRatio", 0 },
                                         { "condition", 0 },
                                         { "diagonalRatio", -1 },
                                         { "dimension", -1 },
                                         { "jacobian", 0 },
                                         { "maxAngle", -1 },
                                         { "maxDiagonal", -1 },
                                         { "minAngle", -1 },
                                         { "minDiagonal", -1 },
                                         { "oddy", -1 },
                                         { "relativeSizeSquared", -1 },
                                         { "scaledJacobian", -2 },
                                         { "shape", -1 },
                                         { "shapeAndSize", -1 },
                                         { "shear", -1 },
                                         { "skew", -1 },
                                         { "stretch", -1 },
                                         { "taper", -1 },
                                         { "volume", 0 },
                                         { "warpage", -1 },
                                         { "-empty-metric-", 0 } };
  const auto index = static_cast<Id>(metric);
  if (index < 0 || index >= std::ssize(all))
  {
    cont::internal::ThrowBadValue("There is no cell metric {}.", { index });
  }
  return all[index];
}

struct RateCell : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AsPoint<FieldInPoint>, RealOut);
  using ExecutionSignature = _3(CellShape, _2);
  using FastCells = List<CellShapeTagTetra, CellShapeTagTriangle>;
  CellMetric Metric;
  Float64 Otherwise;
  /// Whether the cells are those of a left-handed volume, and so all seem inside out.
  bool IsMirrored;
  Float64 MeanArea = 1;
  Float64 MeanVolume = 1;

  VTKMLIKE_INLINE Float64 Rate(UInt8 shape, IdComponent count, const metrics::Corners& p) const
  {
    const bool isSolid = DimensionOf(shape) == 3;
    Float64 weight = 1;
    if (Metric == CellMetric::RelativeSizeSquared || Metric == CellMetric::ShapeAndSize)
    {
      const Float64 share = metrics::MeasureSize(shape, p) / (isSolid ? MeanVolume : MeanArea);
      weight = share > 0 ? Min(share * share, 1 / (share * share)) : 0;
    }
    const CellMetric metric = Metric == CellMetric::ShapeAndSize ? CellMetric::Shape : Metric;
    Float64 value = Metric == CellMetric::RelativeSizeSquared ? 1 : Otherwise;
    if (!isSolid)
    {
      metrics::MeasureFlat(metric, count, p, value);
    }
    else if (shape == CELL_SHAPE_TETRA)
    {
      metrics::MeasureTetrahedron(metric, p, value);
    }
    else
    {
      metrics::MeasureHexahedron(metric, p, value);
    }
    return weight * value;
  }

  template <typename Shape, typename Corners>
  VTKMLIKE_EXEC Float64 operator()(Shape tag, const Corners& corners) const
  {
    const IdComponent count = corners.GetNumberOfComponents();
    const IdComponent dimension = DimensionOf(tag.Id);
    if (Metric == CellMetric::Area)
    {
      return dimension == 2 ? Norm(DoubleArea(corners)) / 2 : 0;
    }
    if (Metric == CellMetric::Volume)
    {
      const Float64 volume = dimension == 3 ? SignedVolume(tag.Id, corners) : 0;
      return IsMirrored ? 0 - volume : volume;
    }
    const UInt8 shape = dimension == 2 ? PolygonShape(count) : tag.Id;
    if (shape != CELL_SHAPE_TRIANGLE && shape != CELL_SHAPE_QUAD && shape != CELL_SHAPE_TETRA &&
        shape != CELL_SHAPE_HEXAHEDRON)
    {
      return Otherwise;
    }
    metrics::Corners p(Vec3f_64(0));
    bool isFinite = true;
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < count; ++i)
    {
      p[i] = corners[count == 8 && IsMirrored ? i ^ 4 : i];
      isFinite = isFinite && IsFinite(ReduceSum(p[i]));
    }
    return isFinite ? Rate(shape, count, p) : Nan64();
  }
};

UnknownArrayHandle RateCells(const cont::CellSet& cells,
                             const UnknownArrayHandle& points,
                             bool areDoubles,
                             CellMetric metric,
                             const Vec2f_64& means)
{
  const RateCell rate{ {},       metric,  DescribeMetric(metric).Otherwise, IsMirroredVolume(cells, points),
                       means[0], means[1] };
  UnknownArrayHandle values = NewReals(areDoubles, 1);
  Invoke(rate, cells, points, values);
  return values;
}

} // namespace

void MeshQuality::SetMetric(CellMetric metric)
{
  SetDefaultOutputFieldName(DescribeMetric(metric).Name);
  Metric = metric;
}

std::string MeshQuality::GetMetricName() const
{
  return DescribeMetric(Metric).Name;
}

MeshQuality::Sizes MeshQuality::AddUp(cont::DeviceAdapterId device,
                                      const DataSet& input,
                                      CellMetric size) const
{
  const cont::ScopedRuntimeDeviceTracker scope(device);
  input.CheckSizes();
  const UnknownArrayHandle& points = RequireField(input, Association::Points, 3).GetData();
  const cont::Field sizes =
    cont::make_FieldCell("", RateCells(input.GetCellSet(), points, true, size, Vec2f_64(1)));
  const ArrayHandle<Float64> counted = ViewAs<Float64>(SelectCounted(device, input, sizes));
  const Float64 total = cont::Algorithm::Reduce(counted, 0.0);
  const Id count = counted.GetNumberOfValues();
  return { total, count > 0 ? total / static_cast<Float64>(count) : 1 };
}

DataSet MeshQuality::DoExecute(const DataSet& input)
{
  if (Metric == CellMetric::None)
  {
    return CreateResult(input);
  }
  const UnknownArrayHandle& points = RequireField(input, Association::Points, 3).GetData();
  const auto mean = [&](CellMetric size)
  { return IsRelative() ? AddUp(Invoke.GetDevice(), input, size).Mean : 1; };
  const Vec2f_64 means(mean(CellMetric::Area), mean(CellMetric::Volume));
  UnknownArrayHandle values = RateCells(input.GetCellSet(), points, IsDouble(points), Metric, means);
  ClearHidden(FindHidden(input), values);
  return CreateResultFieldCell(input, GetOutputFieldName(), values);
}

} // namespace vtkmlike::filter::mesh_info
