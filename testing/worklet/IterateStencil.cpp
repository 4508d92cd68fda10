#include "StencilWays.h"

#include <vtkmlike/cont/Scalar.h>
#include <vtkmlike/worklet/IterateStencil.h>

namespace testing
{

namespace
{

using worklet::HaloClamp;
using worklet::HaloConstant;
using worklet::HaloFaces;
using worklet::HaloPeriodic;
using worklet::IterateStencil;
using worklet::StencilOptions;
using worklet::Together;
using worklet::WithHalo;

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

/// Faces, edges and corners at radius 1, with unequal weights.
template <typename T, typename Field>
VTKMLIKE_EXEC T WeighNear(const Field& u)
{
  using Weight = typename VecTraits<T>::ComponentType;
  const auto by = [](double weight) { return static_cast<Weight>(weight); };
  return u.Get(0, 0, 0) * by(0.21) + u.Get(-1, 0, 0) * by(0.11) + u.Get(1, 0, 0) * by(-0.12) +
    u.Get(0, -1, 0) * by(0.13) + u.Get(0, 1, 0) * by(0.14) + u.Get(0, 0, -1) * by(0.15) +
    u.Get(0, 0, 1) * by(-0.16) + u.Get(1, -1, 0) * by(0.05) + u.Get(-1, 1, 1) * by(0.06) +
    u.Get(1, 1, -1) * by(0.07);
}

template <typename T>
struct Blend : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC T operator()(const Field& u) const
  {
    return WeighNear<T>(u);
  }
};

/// Two coupled grids, each with two time levels, and the point's place.
struct Leapfrog : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(
    CellSetIn, FieldInNeighborhood, FieldInNeighborhood, FieldInNeighborhood, FieldIn, FieldOut, FieldOut);
  using ExecutionSignature = void(_2, _3, _4, _5, WorkIndex, _6, _7);

  template <typename U, typename V, typename Older>
  VTKMLIKE_EXEC void operator()(
    const U& u, const V& v, const Older& uBefore, float vBefore, Id point, float& uNext, float& vNext) const
  {
    uNext = WeighNear<float>(v) - 0.5F * uBefore.Get(1, 1, -1) + static_cast<float>(point % 11);
    vNext = 0.5F * (u.Get(-1, 0, 0) - u.Get(0, 1, 1)) + 0.25F * vBefore;
  }
};

/// A grid of bytes beside one of doubles, with a field that is read around each point.
struct Unlike : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(
    CellSetIn, FieldInNeighborhood, FieldInNeighborhood, FieldOut, FieldOut, FieldInNeighborhood, ScalarIn);
  using ExecutionSignature = void(_2, _3, _6, _7, _4, _5);

  template <typename Bytes, typename Reals, typename Field>
  VTKMLIKE_EXEC void operator()(
    const Bytes& a, const Reals& b, const Field& field, double scale, UInt8& nextA, double& nextB) const
  {
    nextA = static_cast<UInt8>(a.Get(1, -1, 0) + 3 * a.Get(-1, 0, 0) + (b.Get(0, 1, 0) > 0 ? 1 : 0));
    nextB = scale * WeighNear<double>(b) + (a.Get(0, 0, 0) - 128) * field.Get(-1, 1, 0);
  }
};

/// Counts steps, and fails if it is shown a neighbour of another step.
struct Lockstep : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC Int32 operator()(const Field& u) const
  {
    const Int32 own = u.Get(0, 0, 0);
    if (own < 1 || u.Get(-1, -1, -1) != own || u.Get(1, 1, 1) != own)
    {
      RaiseError("out of step");
    }
    return own + 1;
  }
};

template <IdComponent Rank, typename T>
cont::ArrayHandleGrid<T, Rank> ToGrid(const List<T>& values, const Id3& extents)
{
  return PlainGrid<T>{ extents, Id3(0), values }.template ToOwner<Rank>();
}

template <typename T, IdComponent Rank>
void CheckBlend(Id rounds)
{
  CheckWays<T, Rank>(
    rounds, 1, 1, 1,
    [](const auto& grids, Id steps, const auto& halo, const auto& options)
    { IterateStencil(Blend<T>{}, grids[0], steps, halo, options); },
    [](const auto* near, T* next) { next[0] = WeighNear<T>(near[0]); });
}

template <IdComponent Rank>
void CheckLeapfrog(Id rounds)
{
  CheckWays<float, Rank>(
    rounds, 1, 4, 2,
    [](const auto& grids, Id steps, const auto& halo, const auto& options)
    { IterateStencil(Leapfrog{}, Together(grids[0], grids[1], grids[2], grids[3]), steps, halo, options); },
    [](const auto* near, float* next)
    {
      const Id point = Dot(near[0].Point, exec::internal::DenseStrides(near[0].Grid->Extents));
      Leapfrog{}(near[0], near[1], near[2], near[3].Get(0, 0, 0), point, next[0], next[1]);
    });
}

template <IdComponent Rank, typename Halo>
void CheckScramble(const Way& way, const Halo& halo)
{
  const auto sources = PlainGrid<UInt8>::Make(way.Extents, Rank, 0, 9);
  const auto factors = ToArray<UInt32>({ 19 });
  const auto table = factors.ReadPortal();
  CheckWay<UInt32, Rank>(
    way, 1, 1, exec::internal::FacesOf<UInt32>(halo),
    [&, source = sources.ToOwner<Rank>()](const auto& grids, Id steps, const auto&, const auto& options)
    { IterateStencil(Scramble{}, grids[0], steps, halo, options, source, factors); },
    [&](const auto* near, UInt32* next)
    {
      next[0] = Scramble{}(near[0], sources.Values[sources.IndexOf(near[0].Point)], table,
                           { near[0].Point, way.Extents });
    });
}

template <IdComponent Rank>
void CheckScrambles(Id rounds)
{
  Random random(Rank);
  for (Id round = 0; round < rounds; ++round)
  {
    const Way way = Way::Choose(random, Rank, 2, 5);
    CheckScramble<Rank>(way, MakeRandomHalo<UInt32>(random, way.Ghosts));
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

TEST_CASE("Iterating matches a plain loop for any halos, however the grid and the steps are cut up")
{
  CheckBlend<float, 3>(60);
  CheckBlend<float, 2>(60);
  CheckBlend<double, 3>(25);
  CheckBlend<Vec3f, 3>(15);
  CheckBlend<Vec3f_64, 2>(25);
}

TEST_CASE("A stencil of radius 2 with further arguments matches a plain loop")
{
  CheckScrambles<3>(30);
  CheckScrambles<1>(20);
}

TEST_CASE("Coupled grids with two time levels match a plain loop")
{
  CheckLeapfrog<3>(30);
  CheckLeapfrog<2>(40);
}

TEST_CASE("Coupled grids may differ in type and halo, and a field may have a halo of its own")
{
  const Id3 n{ 150, 37, 1 };
  auto bytes = PlainGrid<UInt8>::Make(n, 2, 0, 1);
  auto reals = PlainGrid<double>::Make(n, 2, 0, 2);
  const auto field = PlainGrid<float>::Make(n, 2, 1, 3);
  const HaloFaces<UInt8> byteHalo{ HaloPeriodic{}, HaloConstant{ 7 } };
  const HaloFaces<double> realHalo{ HaloPeriodic{}, { worklet::HaloMirror{}, HaloConstant{ -1 } } };
  const HaloFaces<float> fieldHalo{ HaloPeriodic{}, worklet::HaloGhosts{} };
  const auto a = bytes.ToOwner<2>();
  const auto b = reals.ToOwner<2>();
  for (const StencilOptions& options :
       { StencilOptions{ .StepsPerPass = 1 }, StencilOptions{ .StepsPerPass = 4 },
         StencilOptions{ .MemoryLimit = 120000, .StepsPerPass = 3 } })
  {
    IterateStencil(Unlike{}, Together(WithHalo(a, byteHalo), b), 7, realHalo, options,
                   WithHalo(field.GetInner(field.ToOwner<2>()), fieldHalo), cont::Scalar<double>(0.5));
    for (Id step = 0; step < 7; ++step)
    {
      const auto oldBytes = bytes;
      const auto oldReals = reals;
      for (Id index = 0; index < ReduceProduct(n); ++index)
      {
        const Id3 point = bytes.GetPoint(index);
        Unlike{}(PlainNeighborhood<UInt8>{ &oldBytes, &byteHalo, point },
                 PlainNeighborhood<double>{ &oldReals, &realHalo, point },
                 PlainNeighborhood<float>{ &field, &fieldHalo, point }, 0.5, bytes.Values[index],
                 reals.Values[index]);
      }
    }
    CHECK_VALUES(a, bytes.Values);
    CHECK_VALUES(b, reals.Values);
  }
}

TEST_CASE("A single grid may bring its own halo, which its fields then follow")
{
  const auto grid = ToGrid<2>(List<Id>{ 1, 2, 3 }, { 1, 3, 1 });
  const auto field = ToGrid<2>(List<Id>{ 10, 20, 30 }, { 1, 3, 1 });
  IterateStencil(Reach{}, WithHalo(grid, HaloPeriodic{}), 1, HaloClamp{}, { .Radius = 2 }, field);
  CHECK_VALUES(grid, { 31, 12, 23 });

  const auto owner = ToGrid<2>(List<float>{ 10, 11, 12, 13 }, { 4, 1, 1 });
  const worklet::StencilMask<float> shift{ { { -1, 0, 0 }, 1.0F } };
  IterateStencil(shift, WithHalo(owner.GetBox({ 1, 0 }, { 2, 1 }), HaloFaces<float>{ worklet::HaloGhosts{} }),
                 1);
  CHECK_VALUES(owner, { 10, 10, 11, 13 });
}

TEST_CASE("A pass drops the errors of the points that it does not need, and passes the others on")
{
  const Id3 n{ 261, 53, 31 };
  const cont::Cube<Int32> grid(n);
  grid.Fill(1);
  IterateStencil(Lockstep{}, grid, 7, HaloClamp{}, { .StepsPerPass = 4 });
  CHECK_VALUES(grid, List<Int32>(261 * 53 * 31, 8));
  grid.GetBox({ 200, 40, 30 }, Id3(1)).Fill(9);
  CHECK_ERROR(ErrorExecution, "Lockstep: out of step",
              IterateStencil(Lockstep{}, grid, 4, HaloClamp{}, { .StepsPerPass = 4 }));
}

TEST_CASE("Large grids match a plain loop, and stay on the device between steps")
{
  const Id3 n{ 131, 93, 50 };
  const Traffic traffic;
  CheckScramble<3>({ n, 2, 0, false, { .Radius = 2 } }, HaloPeriodic{});
  CHECK(traffic.Downloaded() == (IsOnCuda() ? 144 * 93 * 50 * 4 : 0));
  CheckScramble<3>({ n, 2, 0, false, { .Radius = 2, .MemoryLimit = 4000000 } }, HaloPeriodic{});

  const auto iterate = [](const auto& grids, Id steps, const auto& halo, const auto& options)
  { IterateStencil(Blend<float>{}, grids[0], steps, halo, options); };
  const auto rule = [](const auto* near, float* next) { next[0] = WeighNear<float>(near[0]); };
  const HaloFaces<float> halo{ { worklet::HaloMirror{}, HaloConstant{ 1 } }, HaloPeriodic{}, HaloClamp{} };
  CheckWay<float, 3>({ n, 3, 0, false, { .StepsPerPass = 3 } }, 1, 1, halo, iterate, rule);
  CheckWay<float, 2>({ { 9001, 63, 1 }, 3, 0, false, { .StepsPerPass = 3 } }, 1, 1, halo, iterate, rule);
  // Enough steps for the library to time single steps and passes of several, and to choose.
  CheckWay<float, 3>({ { 21, 13, 12 }, 40, 0, false, {} }, 1, 1, halo, iterate, rule);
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
                   { .MemoryLimit = isWide ? 5000 : 0, .StepsPerPass = 4 });
    CHECK_VALUES(owner,
                 PlainIterate<float>({ { n, Id3(0), values } }, 1, 5, {},
                                     [&](const auto* near, float* next)
                                     {
                                       const auto& u = near[0];
                                       const float sum = u.Get(0, -1, 0) * 0.25F + u.Get(-1, 0, 0) * 0.2F +
                                         u.Get(0, 0, 0) * 0.3F + u.Get(1, 0, 0) * 0.1F +
                                         u.Get(0, 1, 0) * 0.15F;
                                       next[0] = isWide ? sum + u.Get(-3, 2, 0) * 0.5F : sum;
                                     })[0]
                   .Values);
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
  CHECK_ERROR(ErrorBadValue, "axis 0 is periodic for only some of the grids",
              IterateStencil(Reach{}, grid, 1, HaloPeriodic{}, {}, WithHalo(ones, HaloClamp{})));
  run(100, { .Radius = 2 }, ones);
  CHECK_VALUES(grid, List<Id>(40, 100));
  CHECK_ERROR(ErrorExecution, "Reach: diverged", run(1, { .Radius = 2, .HostShare = 0.5 }, ones));
  grid.Fill(99);
  CHECK_ERROR(ErrorExecution, "Reach: diverged", run(2, { .Radius = 2, .StepsPerPass = 2 }, ones));
  for (const StencilOptions& options :
       { StencilOptions{}, StencilOptions{ .Radius = 0 }, StencilOptions{ .MemoryLimit = 2000 },
         StencilOptions{ .HostShare = 0.5 }, StencilOptions{ .StepsPerPass = 2 } })
  {
    grid.Fill(0);
    CHECK_ERROR(ErrorExecution, "Reach: The stencil reads a value 2 points away, but its radius is set to 1",
                run(2, options, ones));
  }
}

} // namespace testing
