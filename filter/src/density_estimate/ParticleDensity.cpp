#include "../Ghosts.h"
#include "../Reals.h"
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityBase.h>

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

struct DensityGrid
{
  Id3 Cells;
  Vec3f_64 Origin;
  Vec3f_64 Spacing;

  /// In cells from the origin.
  VTKMLIKE_INLINE Vec3f_64 Locate(const Vec3f_64& point) const { return (point - Origin) / Spacing; }
};

/// A particle that does not count gets the number after the last cell's.
struct FindParticleCell : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsPoint<FieldIn>, WholeArrayIn classes, FieldOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);
  DensityGrid Grid;

  VTKMLIKE_EXEC Id operator()(Id particle, const Vec3f_64& point, const Classes& classes) const
  {
    const Vec3f_64 place = Grid.Locate(point);
    bool counts = classes.GetNumberOfValues() == 0 || classes.Get(particle) == PointClassification::Normal;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      // Rounding the spacing must not lose the particles on the far faces.
      counts =
        counts && place[axis] >= 0 && place[axis] <= static_cast<Float64>(Grid.Cells[axis]) * (1 + 0x1p-50);
    }
    return counts ? Dot(Min(Id3(place), Grid.Cells - 1), DenseStrides(Grid.Cells))
                  : ReduceProduct(Grid.Cells);
  }
};

/// Each cell or point collects from the particles that reach it, since atomic sums would depend on timing.
/// Without masses, each has 1.
struct CollectMass : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn starts,
                                WholeArrayIn particles,
                                AsScalar<WholeArrayIn> masses,
                                AsPoint<WholeArrayIn>,
                                RealOut);
  using ExecutionSignature = _6(_1, _2, _3, _4, _5);
  DensityGrid Grid;
  /// 1 for points, which collect from the cells before them too, and 0 for cells.
  Id Reach;
  Float64 Volume;

  VTKMLIKE_EXEC Float64
  operator()(Id item, const auto& starts, const auto& particles, const auto& masses, const auto& points) const
  {
    const Id3 own = Unflatten(item, Grid.Cells[0] + Reach, Grid.Cells[1] + Reach);
    const Id3 first = Max(own - Reach, Id3(0));
    const Id3 last = Min(own, Grid.Cells - 1);
    Float64 sum = 0;
    for (Id k = first[2]; k <= last[2]; ++k)
    {
      for (Id j = first[1]; j <= last[1]; ++j)
      {
        const Id row = (k * Grid.Cells[1] + j) * Grid.Cells[0];
        for (Id entry = starts.Get(row + first[0]), end = starts.Get(row + last[0] + 1); entry < end; ++entry)
        {
          const Id particle = particles.Get(entry);
          const Float64 weight =
            Reach > 0 ? ReduceProduct(1.0 - Abs(Grid.Locate(points.Get(particle)) - Vec3f_64(own))) : 1;
          sum += weight > 0 ? weight * (masses.GetNumberOfValues() > 0 ? masses.Get(particle) : 1) : 0;
        }
      }
    }
    return sum / Volume;
  }
};

} // namespace

DataSet ParticleDensityBase::Deposit(const DataSet& input, Association association) const
{
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    if (Dimension[axis] < 1 || Dimension[axis] > 1 << 20 || !(Spacing[axis] > 0) ||
        !IsFinite(Origin[axis] + Spacing[axis]))
    {
      throw cont::ErrorFilterExecution("A density's grid needs from 1 to 2^20 cells, a finite origin and a "
                                       "finite, positive spacing, which axis " +
                                       std::to_string(axis) + " lacks.");
    }
  }
  const UnknownArrayHandle points = GetCoordinates(input);
  UnknownArrayHandle masses = NewReals(false, 1);
  if (!ComputeNumberDensity)
  {
    masses = RequireField(input, Association::Points, 1).GetData();
  }
  const DensityGrid grid{ Dimension, Origin, Spacing };
  const ArrayHandle<Id> particles = CountUp(points.GetNumberOfValues());
  const ArrayHandle<Id> starts =
    GroupByKey(Compute<Id>(FindParticleCell{ {}, grid }, points, cont::ClassifyPoints(input)), particles,
               ReduceProduct(Dimension) + 1);
  const CollectMass collect{
    {}, grid, association == Association::Points ? 1 : 0, DivideByVolume ? ReduceProduct(Spacing) : 1
  };
  UnknownArrayHandle density = NewReals(IsDouble(masses), 1);
  Invoke(collect, ArrayHandleIndex(ReduceProduct(Dimension + collect.Reach)), starts, particles, masses,
         points, density);

  using Builder = cont::DataSetBuilderUniform;
  const std::string name = "coords";
  DataSet result = IsDouble(points) ? Builder::Create(Dimension + 1, Origin, Spacing, name)
                                    : Builder::Create(Dimension + 1, Vec3f(Origin), Vec3f(Spacing), name);
  result.AddField(GetOutputFieldName(), association, density);
  if (input.HasField(DataSet::TimeName, Association::WholeDataSet))
  {
    result.AddField(input.GetField(DataSet::TimeName, Association::WholeDataSet));
  }
  return result;
}

} // namespace vtkmlike::filter::density_estimate
