#include <vtkmlike/filter/flow/Seeds.h>

#include "Walker.h"
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/algorithm/Reduce.h>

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

/// The lowest at a cell's points, or -1 if it is to have no seeds.
struct SpeedOfCell
{
  AnyCells Cells;
  Flow Field;

  VTKMLIKE_EXEC Float64 operator()(Id cell) const
  {
    if (DimensionOf(Cells.GetCellShape(cell).Id) < 1 ||
        (Field.Classes != nullptr && Field.Classes[cell] != 0))
    {
      return -1;
    }
    const AnyIds ids = Cells.GetIndices(cell);
    Float64 slowest = Infinity64();
    for (IdComponent i = 0; i < (Field.IsInCells ? 1 : ids.Count); ++i)
    {
      const Float64 speed = Norm(Field.Velocities.Get(Field.IsInCells ? cell : ids[i]));
      slowest = Min(slowest, IsFinite(speed) ? speed : -1);
    }
    return slowest;
  }
};

/// Shares are integers, whose sums are the same on every device. Only those of groups of cells are stored.
struct Shares
{
  static constexpr Id GroupSize = 32;

  SpeedOfCell Speed;
  Float64 TopSpeed;

  VTKMLIKE_INLINE Id OfCell(Id cell) const
  {
    const Float64 speed = Speed(cell);
    const Float64 ratio = speed == TopSpeed ? 1 : speed / TopSpeed;
    // A measured flow has noise everywhere, which would add up to a few stray seeds.
    return speed >= 0 && ratio > 0.02 ? static_cast<Id>(ratio * ratio * 0x1p20) : 0;
  }

  VTKMLIKE_EXEC Id operator()(Id group) const
  {
    Id sum = 0;
    for (Id cell = group * GroupSize; cell < Min((group + 1) * GroupSize, Speed.Cells.Count); ++cell)
    {
      sum += OfCell(cell);
    }
    return sum;
  }
};

struct PlaceSeed
{
  Shares Share;
  AnyPoints Points;
  /// The running totals of the groups' shares.
  const Id* Totals;
  Id Groups;
  Id Count;

  VTKMLIKE_EXEC Particle operator()(Id seed) const
  {
    const Float64 along = (static_cast<Float64>(seed) + 0.5) / static_cast<Float64>(Count);
    const Id target = Min(static_cast<Id>(along * static_cast<Float64>(Totals[Groups])), Totals[Groups] - 1);
    Id group = 0;
    for (Id left = Groups; left > 1; left -= left / 2)
    {
      group += Totals[group + left / 2] <= target ? left / 2 : 0;
    }
    Id cell = group * Shares::GroupSize - 1;
    for (Id passed = Totals[group]; passed <= target;)
    {
      passed += Share.OfCell(++cell);
    }

    const AnyIds ids = Share.Speed.Cells.GetIndices(cell);
    Vec3f_64 sum(0);
    Float64 weights = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const Float64 weight = 0.01 + MagnitudeSquared(ReduceProduct(Spread(seed * ids.Count + i)));
      sum += weight * (Points.Get(ids[i]) - Points.Get(ids[0]));
      weights += weight;
    }
    return { Points.Get(ids[0]) + sum / weights, seed };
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
  Step launch(device, "SeedWhereFast");
  const SpeedOfCell speed{ ReadCells(launch, data.GetCellSet()), ReadFlow(launch, data, velocity) };
  const Shares shares{
    speed, Reduce(launch, cont::make_ArrayHandleImplicit(speed, speed.Cells.Count), 0.0, Maximum{})
  };
  const Id groups = DivideUp(speed.Cells.Count, Shares::GroupSize);
  const ArrayHandle<Id> totals;
  if (ToOffsets(launch, Tabulate(launch, groups, shares), totals) == 0 || count <= 0)
  {
    return {};
  }
  return Tabulate(launch, count,
                  PlaceSeed{ shares, ReadPoints(launch, data.GetCoordinateSystem().GetData()),
                             Read(launch, totals), groups, count });
}

} // namespace vtkmlike::filter::flow
