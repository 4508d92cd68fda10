#include "Worklets.h"

#include <vtkmlike/worklet/IterateStencil.h>

#include <algorithm>

namespace testing
{

namespace
{

using worklet::HaloClamp;
using worklet::HaloConstant;
using worklet::HaloPeriodic;
using worklet::IterateStencil;
using worklet::StencilOptions;

/// Any wrong neighbour, place or argument changes all later results.
struct Scramble : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, FieldIn, WholeArrayIn);
  using ExecutionSignature = _3(_2, _4, _5, Boundary);

  template <typename Field, typename Table>
  VTKMLIKE_EXEC UInt32
  operator()(const Field& u, UInt8 source, const Table& factors, const exec::BoundaryState& where) const
  {
    const UInt32 around = 3 * u.Get(-2, 0, 0) + 5 * u.Get(1, -2, 0) + 7 * u.Get(0, 2, -1) +
      11 * u.Get(2, 1, 2) + 13 * u.Get(-1, -1, -2);
    return around + u.Get(0, 0, 0) * factors.Get(0) + source +
      static_cast<UInt32>(Dot(where.IJK, Id3(1, 17, 291))) + (where.IsRadiusInBoundary(1) ? 1 : 0);
  }
};

template <typename T, typename Halo>
struct PlainField
{
  const T* Values;
  Id3 Extents;
  Id3 Point;
  Halo Outside;

  VTKMLIKE_EXEC T Get(Id i, Id j, Id k) const
  {
    Id3 p = Point + Id3(i, j, k);
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Id n = Extents[axis];
      if constexpr (requires { Outside.Value; })
      {
        if (p[axis] < 0 || p[axis] >= n)
        {
          return Outside.Value;
        }
      }
      p[axis] =
        std::is_same_v<Halo, HaloPeriodic> ? (p[axis] + 8 * n) % n : std::clamp(p[axis], Id{ 0 }, n - 1);
    }
    return Values[p[0] + Extents[0] * (p[1] + Extents[1] * p[2])];
  }
};

template <typename T, typename Halo, typename Rule>
List<T> PlainIterate(List<T> values, const Id3& n, Id steps, const Halo& halo, Rule rule)
{
  for (Id step = 0; step < steps; ++step)
  {
    values = Tabulate(
      values.Size(),
      [&](Id i) -> T
      {
        return rule(
          PlainField<T, Halo>{ values.data(), n, { i % n[0], i / n[0] % n[1], i / n[0] / n[1] }, halo }, i);
      });
  }
  return values;
}

template <IdComponent Rank, typename T>
cont::ArrayHandleGrid<T, Rank> ToGrid(const List<T>& values, const Id3& extents)
{
  const cont::ArrayHandleGrid<T, Rank> grid(exec::internal::FromId3<Rank>(extents));
  const auto portal = grid.WritePortal();
  std::copy(values.begin(), values.end(), portal.begin());
  return grid;
}

template <IdComponent Rank, typename Halo>
void CheckScramble(const Id3& n, Id steps, const Halo& halo, StencilOptions options)
{
  CAPTURE(n, steps, options.MemoryLimit, options.StepsPerVisit, options.HostShare);
  const auto values = RandomValues<UInt32>(ReduceProduct(n), 1);
  const auto sources = RandomValues<UInt8>(ReduceProduct(n), 2);
  const auto factors = ToArray<UInt32>({ 19 });
  const auto grid = ToGrid<Rank>(values, n);
  options.Radius = 2;
  IterateStencil(Scramble{}, grid, steps, halo, options, ToGrid<Rank>(sources, n), factors);
  const auto table = factors.ReadPortal();
  CHECK_VALUES(grid,
               PlainIterate(values, n, steps, halo,
                            [&](const auto& u, Id i) {
                              return Scramble{}(u, sources[i], table, { u.Point, n });
                            }));
}

/// In core, in tiles of several depths, and shared with a host device.
template <IdComponent Rank, typename Halo>
void CheckEveryWay(const Halo& halo)
{
  Random random(Rank);
  for (Id round = 0; round < 24; ++round)
  {
    Id3 n{ 2 + random.Below(14), Rank > 1 ? 2 + random.Below(4) : 1, 1 };
    n[Rank - 1] = 2 + random.Below(70);
    const Id layerBytes = Rank == 1 ? 14 : 5 * 64 * (Rank == 3 ? n[1] : 1);
    StencilOptions options;
    options.MemoryLimit = round % 4 == 0 ? 0 : layerBytes * (6 + random.Below(30));
    options.StepsPerVisit = random.Below(2) * random.Below(9);
    options.HostShare = round % 3 == 1 ? static_cast<double>(random.Below(11)) / 10 : 0;
    CheckScramble<Rank>(n, random.Below(8), halo, options);
  }
}

struct Reach : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, FieldInNeighborhood);

  template <typename Field, typename Other>
  VTKMLIKE_EXEC void operator()(const auto&, const Field& u, Id& next, const Other& step) const
  {
    next = u.Get(0, 0, 0) + step.Get(0, 2, 0);
    if (next > 100)
    {
      RaiseError("diverged");
    }
  }
};

} // namespace

TEST_CASE("Iterating matches a plain loop for each halo, however the grid is cut up")
{
  CheckEveryWay<3>(HaloClamp{});
  CheckEveryWay<3>(HaloPeriodic{});
  CheckEveryWay<3>(HaloConstant{ 77U });
  CheckEveryWay<2>(HaloPeriodic{});
  CheckEveryWay<1>(HaloClamp{});
}

TEST_CASE("Large grids do too, and stay on the device between steps")
{
  const Id3 n{ 101, 93, 190 };
  const Traffic traffic;
  CheckScramble<3>(n, 2, HaloPeriodic{}, {});
  CHECK(traffic.Downloaded() == (IsOnCuda() ? 112 * 93 * 190 * 4 : 0));
  CheckScramble<3>(n, 2, HaloPeriodic{}, { .MemoryLimit = 14000000 });
  CheckScramble<3>(n, 2, HaloConstant{ 1U }, { .HostShare = 0.3 });
  CheckScramble<2>({ 1001, 903, 1 }, 2, HaloPeriodic{}, {});
}

TEST_CASE("A mask gives the weighted sum, with the same bits as a plain loop")
{
  const Id3 n{ 21, 30, 1 };
  const auto values = RandomValues<float>(ReduceProduct(n));
  const worklet::StencilMask<float> star{ { { 1, 0, 0 }, 0.1F },
                                          { { 0, 0, 0 }, 0.3F },
                                          { { -1, 0, 0 }, 0.2F },
                                          { { 0, 1, 0 }, 0.15F },
                                          { { 0, -1, 0 }, 0.25F } };
  worklet::StencilMask<float> wide = star;
  wide.Add({ -3, 2, 0 }, 0.25F);
  wide.Add({ -3, 2, 0 }, 0.25F);
  for (const bool isWide : { false, true })
  {
    const auto owner = ToGrid<3>(values, { 1, 21, 30 });
    IterateStencil(isWide ? wide : star, owner.GetPlane(0, 0), 5, HaloClamp{},
                   { .MemoryLimit = isWide ? 5000 : 0 });
    CHECK_VALUES(owner,
                 PlainIterate(values, n, 5, HaloClamp{},
                              [&](const auto& u, Id)
                              {
                                const float sum = u.Get(0, -1, 0) * 0.25F + u.Get(-1, 0, 0) * 0.2F +
                                  u.Get(0, 0, 0) * 0.3F + u.Get(1, 0, 0) * 0.1F + u.Get(0, 1, 0) * 0.15F;
                                return isWide ? sum + u.Get(-3, 2, 0) * 0.5F : sum;
                              }));
  }
}

TEST_CASE("Bad options and arguments are refused, and a worklet's error comes through")
{
  const auto grid = ToGrid<2>(List<Id>(40, 0), { 2, 20, 1 });
  const auto ones = ToGrid<2>(List<Id>(40, 1), { 2, 20, 1 });
  const auto run = [&](Id steps, const StencilOptions& options, const cont::Matrix<Id>& field)
  { IterateStencil(Reach{}, grid, steps, HaloPeriodic{}, options, field); };
  CHECK_ERROR(ErrorBadValue, "cannot be negative", run(-1, {}, ones));
  CHECK_ERROR(ErrorBadValue, "must be from 0 to 1", run(1, { .HostShare = 1.5 }, ones));
  CHECK_ERROR(ErrorBadValue, "repeats after 2 points", run(1, { .Radius = 3 }, ones));
  CHECK_ERROR(ErrorBadValue, "Reach: the smallest tiles of this grid take 1920 bytes, but only 1000",
              run(1, { .Radius = 2, .MemoryLimit = 1000 }, ones));
  CHECK_ERROR(ErrorBadValue, "does not have the extents", run(1, {}, cont::Matrix<Id>()));
  CHECK_ERROR(ErrorBadValue, "overlaps the grid", run(1, {}, grid));
  run(100, { .Radius = 2 }, ones);
  CHECK_VALUES(grid, List<Id>(40, 100));
  CHECK_ERROR(ErrorExecution, "Reach: diverged", run(1, { .Radius = 2, .HostShare = 0.5 }, ones));
  for (const StencilOptions& options :
       { StencilOptions{}, StencilOptions{ .Radius = 0 }, StencilOptions{ .MemoryLimit = 2000 },
         StencilOptions{ .HostShare = 0.5 } })
  {
    grid.Fill(0);
    CHECK_ERROR(ErrorExecution,
                "Reach: The stencil reads a value 2 points away, but StencilOptions::Radius is 1",
                run(1, options, ones));
  }
}

} // namespace testing
