#include <vtkmlike/filter/flow/Seeds.h>

#include "Walker.h"
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ErrorBadValue.h>

namespace vtkmlike::filter::flow
{

using namespace filter::internal;

namespace
{

/// Points that fill the unit cube evenly, however many are taken.
VTKMLIKE_INLINE Vec3f_64 Spread(Id index)
{
  // The inverse powers of the root of x^4 = x + 1.
  const Vec3f_64 steps(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
  const Vec3f_64 place = 0.5 + steps * static_cast<Float64>(index);
  return place - Floor(place);
}

/// The base of the worklets that share out the seeds. They store results only for groups of cells.
struct Sharing : OneForm<WorkletMapField>
{
  static constexpr Id GroupSize = 32;

  Float64 TopSpeed = 0;

  /// The lowest at a cell's points, or -1 if it is to have no seeds.
  VTKMLIKE_INLINE static Float64 GetSpeed(const AnyCells& cells, const Flow& flow, Id cell)
  {
    if (DimensionOf(cells.GetCellShape(cell).Id) < 1 || flow.GetKind(cell) != 0)
    {
      return -1;
    }
    const AnyIds ids = cells.GetIndices(cell);
    Float64 slowest = Infinity64();
    for (IdComponent i = 0; i < (flow.IsInCells ? 1 : ids.Count); ++i)
    {
      const Float64 speed = Norm(flow.Velocities.Get(flow.IsInCells ? cell : ids[i]));
      slowest = Min(slowest, IsFinite(speed) ? speed : -1);
    }
    return slowest;
  }

  /// Shares are integers, whose sums are the same on every device.
  VTKMLIKE_INLINE Id ToShare(Float64 speed) const
  {
    const Float64 ratio = speed == TopSpeed ? 1 : speed / TopSpeed;
    // A measured flow has noise everywhere, which would add up to a few stray seeds.
    return speed >= 0 && ratio > 0.02 ? static_cast<Id>(ratio * ratio * 0x1p20) : 0;
  }
};

/// A group's top speed, and its share of the seeds, which means nothing until TopSpeed is set.
struct RateGroup : Sharing
{
  using ControlSignature = void(FieldIn, WholeCellSetIn<>, ExecObject, FieldOut, FieldOut);

  VTKMLIKE_EXEC void operator()(
    Id group, const AnyCells& cells, const Flow& flow, Float64& top, Id& share) const
  {
    for (Id cell = group * GroupSize; cell < Min((group + 1) * GroupSize, cells.Count); ++cell)
    {
      const Float64 speed = GetSpeed(cells, flow, cell);
      top = Max(top, speed);
      share += ToShare(Min(speed, TopSpeed));
    }
  }
};

/// `totals` are the running totals of the groups' shares.
struct PlaceSeed : Sharing
{
  using ControlSignature =
    void(FieldIn, WholeCellSetIn<>, ExecObject, AsPoint<WholeArrayIn>, WholeArrayIn, FieldOut);
  using ExecutionSignature = _6(_1, _2, _3, _4, _5);

  Id Count;

  VTKMLIKE_EXEC Particle operator()(
    Id seed, const AnyCells& cells, const Flow& flow, const AnyPoints& points, const Ids& totals) const
  {
    const Id groups = totals.GetNumberOfValues() - 1;
    const Float64 along = (static_cast<Float64>(seed) + 0.5) / static_cast<Float64>(Count);
    const Id target =
      Min(static_cast<Id>(along * static_cast<Float64>(totals.Get(groups))), totals.Get(groups) - 1);
    Id group = 0;
    for (Id left = groups; left > 1; left -= left / 2)
    {
      group += totals.Get(group + left / 2) <= target ? left / 2 : 0;
    }
    Id cell = group * GroupSize - 1;
    for (Id passed = totals.Get(group); passed <= target;)
    {
      passed += ToShare(GetSpeed(cells, flow, ++cell));
    }

    const AnyIds ids = cells.GetIndices(cell);
    Vec3f_64 sum(0);
    Float64 weights = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const Float64 weight = 0.01 + MagnitudeSquared(ReduceProduct(Spread(seed * ids.Count + i)));
      sum += weight * (points.Get(ids[i]) - points.Get(ids[0]));
      weights += weight;
    }
    return { points.Get(ids[0]) + sum / weights, seed };
  }
};

} // namespace

std::vector<Particle> SeedAlong(const Vec3f_64& from, const Vec3f_64& to, Id count)
{
  std::vector<Particle> seeds;
  for (Id index = 0; index < count; ++index)
  {
    const Float64 along = count > 1 ? static_cast<Float64>(index) / static_cast<Float64>(count - 1) : 0.5;
    seeds.emplace_back(from + along * (to - from), index);
  }
  return seeds;
}

std::vector<Particle> SeedWithin(const Bounds& box, Id count)
{
  std::vector<Particle> seeds;
  for (Id index = 0; index < count; ++index)
  {
    seeds.emplace_back(box.MinCorner() + Spread(index) * (box.MaxCorner() - box.MinCorner()), index);
  }
  return seeds;
}

std::vector<Particle> SeedWithin(const Sphere& ball, Id count)
{
  std::vector<Particle> seeds;
  for (Id index = 0; std::ssize(seeds) < count; ++index)
  {
    if (const Vec3f_64 offset = 2.0 * Spread(index) - 1.0; MagnitudeSquared(offset) <= 1)
    {
      seeds.emplace_back(ball.GetCenter() + ball.GetRadius() * offset, std::ssize(seeds));
    }
  }
  return seeds;
}

ArrayHandle<Particle> internal::SeedWhereFast(cont::DeviceAdapterId device,
                                              const DataSet& data,
                                              const cont::Field& velocity,
                                              Id count)
{
  const IdComponent components = velocity.GetData().GetNumberOfComponentsFlat();
  if ((!velocity.IsPointField() && !velocity.IsCellField()) || components < 2 || components > 3 ||
      velocity.GetNumberOfValues() !=
        (velocity.IsCellField() ? data.GetNumberOfCells() : data.GetNumberOfPoints()))
  {
    throw cont::ErrorBadValue("Seeding needs two or three components for each point or each cell, which \"" +
                              velocity.GetName() + "\" lacks.");
  }
  const cont::Invoker invoke(device);
  const cont::CellSet& cells = data.GetCellSet();
  const FlowField flow(device, data, velocity);
  const ArrayHandleIndex groups(vtkmlike::internal::DivideUp(cells.GetNumberOfCells(), Sharing::GroupSize));
  const ArrayHandle<Float64> speeds;
  const ArrayHandle<Id> shares;
  Sharing sharing;
  invoke(RateGroup{ sharing }, groups, cells, flow, speeds, shares);
  sharing.TopSpeed = cont::Algorithm::Reduce(device, speeds, 0.0, Maximum{});
  invoke(RateGroup{ sharing }, groups, cells, flow, speeds, shares);

  const ArrayHandle<Id> totals;
  ArrayHandle<Particle> seeds;
  if (cont::Algorithm::ScanExtended(device, shares, totals) > 0 && count > 0)
  {
    invoke(PlaceSeed{ sharing, count }, ArrayHandleIndex(count), cells, flow,
           data.GetCoordinateSystem().GetData(), totals, seeds);
  }
  return seeds;
}

} // namespace vtkmlike::filter::flow
