// The tests that launch kernels of their own, and so are compiled by nvcc.
#include "Compose.h"
#include "Halos.h"
#include "Teams.h"

#include <vtkmlike/mpi/IterateStencil.h>
#include <vtkmlike/mpi/Reduce.h>

namespace testing
{

/// Reaches faces, an edge and a corner, one way further than the other, and depends on its place in the
/// whole.
struct Mix : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, FieldInNeighborhood);
  using ExecutionSignature = _3(_2, _4, WorkIndex);
  Id FailingPoint = -1;

  template <typename Field, typename Rates>
  VTKMLIKE_EXEC Float32 operator()(const Field& u, const Rates& rates, Id point) const
  {
    if (point == FailingPoint)
    {
      RaiseError("This point is cursed.");
    }
    return 0.3F * u.Get(-2, 0, 0) + 0.2F * u.Get(1, 1, 0) + 0.1F * u.Get(0, -2, 1) + 0.15F * u.Get(2, 2, 2) +
      0.25F * u.Get(0, 0, -2) * rates.Get(-1, 1, -1) + static_cast<Float32>(point % 7);
  }
};

/// Two time levels of one grid, and the point's place.
struct Ripple : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _4(_2, _3, WorkIndex);

  template <typename Now, typename Before>
  VTKMLIKE_EXEC UInt32 operator()(const Now& u, const Before& before, Id point) const
  {
    return 3 * u.Get(-1, 0, 0) + 5 * u.Get(1, -1, 0) + 7 * u.Get(0, 1, -1) + 9 * u.Get(1, 1, 1) +
      before.Get(-1, -1, 1) + static_cast<UInt32>(point);
  }
};

namespace
{

List<Float32> MixByLoop(List<Float32> values,
                        const List<Float32>& rates,
                        const mpi::Decomposition& blocks,
                        const Float32* outside,
                        Id steps)
{
  const Id3 whole = blocks.GetExtents();
  const auto mix = [&](Id center)
  {
    const auto get = [&](const List<Float32>& field, const Id3& offset)
    {
      const Id3 moved = PointIn({ Id3(0), whole }, center) + offset;
      const Id3 point = moved + (Wrap(moved, whole) - moved) * Id3(blocks.GetPeriodic());
      const Id3 nearest = Clamp(point, Id3(0), whole - 1);
      return nearest != point && outside != nullptr && &field == &values ? *outside
                                                                         : field[IndexIn(whole, nearest)];
    };
    return 0.3F * get(values, { -2, 0, 0 }) + 0.2F * get(values, { 1, 1, 0 }) +
      0.1F * get(values, { 0, -2, 1 }) + 0.15F * get(values, { 2, 2, 2 }) +
      0.25F * get(values, { 0, 0, -2 }) * get(rates, { -1, 1, -1 }) + static_cast<Float32>(center % 7);
  };
  for (Id step = 0; step < steps; ++step)
  {
    values = Tabulate(values.Size(), mix);
  }
  return values;
}

template <typename Halo>
void CheckMix(const mpi::Decomposition& blocks, const Halo& halo, const Float32* outside, Id ghosts)
{
  const Id3 whole = blocks.GetExtents();
  CAPTURE(whole, ghosts);
  const List<Float32> values = RandomValues<Float32>(ReduceProduct(whole));
  const List<Float32> rates = RandomValues<Float32>(values.Size(), 2);
  const auto grid = Distribute<3>(values, blocks, ghosts);
  const auto view = grid.GetOwned();
  for (const Id steps : { 1, 0, 2 })
  {
    mpi::IterateStencil(Mix{}, grid, steps, halo, { .Radius = 2 }, Distribute<3>(rates, blocks, ghosts));
  }
  CHECK_VALUES(view, Crop(MixByLoop(values, rates, blocks, outside, 3), whole, blocks.GetBlock()));
}

} // namespace

TEST_CASE("A stencil across ranks has the bits of a plain loop")
{
  ForEachTeam(
    [](const Team& team)
    {
      const Float32 outside = 1.5F;
      const std::pair<Id3, IdComponent3> layouts[] = {
        { Id3(7, 13, 14), IdComponent3(0) },
        { Id3(75, 5, 3), IdComponent3(team.Size % 2 == 0 ? 2 : team.Size, 0, 0) },
        { Id3(5, 4, 3), IdComponent3(1, 1, 0) }
      };
      for (const auto& [whole, counts] : layouts)
      {
        CheckMix({ team.Ranks, whole, { false, counts } }, worklet::HaloClamp{}, nullptr, 2);
        CheckMix({ team.Ranks, whole, { true, counts } }, worklet::HaloPeriodic{}, nullptr, 2);
        CheckMix({ team.Ranks, whole, { false, counts } }, worklet::HaloConstant{ outside }, &outside, 3);
        CheckMix({ team.Ranks, whole, { { true, false, true }, counts } }, worklet::HaloConstant{ outside },
                 &outside, 2);
      }
    });
}

TEST_CASE("Wide ghosts serve several steps of several grids, with any halos")
{
  ForEachTeam(
    [](const Team& team)
    {
      Random random(7);
      for (Id round = 0; round < 8; ++round)
      {
        const Id3 whole(2 + random.Below(round % 2 == 0 ? 150 : 6), 2 + random.Below(30),
                        2 + random.Below(12));
        const auto halo = MakeRandomHalo<UInt32>(random, 0);
        const Id ghosts = 1 + random.Below(6);
        const Id steps = 1 + random.Below(10);
        const worklet::StencilOptions options{ .StepsPerPass = random.Below(3) * 2 };
        CAPTURE(whole, Spell(halo), ghosts, steps, options.StepsPerPass);
        const Vec<bool, 3> periodic(halo.X.Low.Kind == HaloKind::Periodic,
                                    halo.Y.Low.Kind == HaloKind::Periodic,
                                    halo.Z.Low.Kind == HaloKind::Periodic);
        const mpi::Decomposition blocks(team.Ranks, whole,
                                        { periodic, { round % 4 == 0 ? team.Size : 0, 0, 0 } });
        auto now = PlainGrid<UInt32>::Make(whole, 3, 0, 1);
        auto before = PlainGrid<UInt32>::Make(whole, 3, 0, 2);
        const auto first = Distribute<3>(now.Values, blocks, ghosts);
        const auto second = Distribute<3>(before.Values, blocks, ghosts);
        mpi::IterateStencil(Ripple{}, worklet::Together(worklet::WithHalo(first, halo), second), steps,
                            worklet::HaloClamp{}, options);
        for (Id step = 0; step < steps; ++step)
        {
          before.Values =
            Tabulate(now.Values.Size(),
                     [&](Id index)
                     {
                       const Id3 point = now.GetPoint(index);
                       return Ripple{}(PlainNeighborhood<UInt32>{ &now, &halo, point },
                                       PlainNeighborhood<UInt32>{ &before, &halo, point }, index);
                     });
          std::swap(now, before);
        }
        CHECK_VALUES(first.GetOwned(), Crop(now.Values, whole, blocks.GetBlock()));
        CHECK_VALUES(second.GetOwned(), Crop(before.Values, whole, blocks.GetBlock()));
      }
    });
}

TEST_CASE("A mask advances a simulation's own array as it does one process's grid")
{
  const worklet::StencilMask<Float32> star{ { { 0, -1, 0 }, 0.1F },
                                            { { -1, 0, 0 }, 0.2F },
                                            { { 0, 0, 0 }, 0.25F },
                                            { { 1, 0, 0 }, 0.3F },
                                            { { 0, 1, 0 }, 0.15F } };
  const worklet::StencilMask<Float32> diagonal{ { { -1, -1, 0 }, 0.4F }, { { 1, 1, 0 }, 0.6F } };
  ForEachTeam(
    [&](const Team& team)
    {
      const Id3 whole(17, 23, 1);
      const List<Float32> values = RandomValues<Float32>(ReduceProduct(whole));
      const mpi::Decomposition blocks(team.Ranks, whole);
      const mpi::Block own = blocks.GetBlock();
      const mpi::DistributedGrid<Float32, 2> grid(
        blocks, 1, ToArray(Crop(values, whole, { own.Start - Id3(1, 1, 0), own.Extents + Id3(2, 2, 0) })));
      const cont::Matrix<Float32> single = Distribute<2>(values, { MPI_COMM_SELF, whole }, 0).GetOwned();
      for (const auto& [mask, steps] : { std::pair(star, 3), std::pair(diagonal, 67) })
      {
        mpi::IterateStencil(mask, grid, steps);
        worklet::IterateStencil(mask, single, steps);
        CHECK_VALUES(grid.GetOwned(), Crop(ToList(single), whole, own));
      }
    });
}

TEST_CASE("A stencil that fails, or cannot start, does so on every rank")
{
  ForEachTeam(
    [](const Team& team)
    {
      const List<Float32> values = RandomValues<Float32>(6 * 6 * 6);
      const mpi::Decomposition blocks(team.Ranks, Id3(6));
      const auto grid = Distribute<3>(values, blocks, 2);
      const auto rates = Distribute<3>(values, blocks, 2);
      const auto run = [&](Id steps, const worklet::StencilOptions& options,
                           const mpi::DistributedGrid<Float32>& field, Id failing = -1) {
        mpi::IterateStencil(Mix{ {}, failing }, grid, steps, worklet::HaloClamp{}, options, field);
      };
      CHECK_ERROR(ErrorBadValue, "the radius is 3, but the grid's ghost width is 2",
                  run(1, { .Radius = 3 }, rates));
      CHECK_ERROR(ErrorBadValue, "cannot be negative", run(-1, { .Radius = 2 }, rates));
      CHECK_ERROR(ErrorBadValue, "The ranks differ in the number of steps",
                  run(team.Rank, { .Radius = 2 }, rates));
      CHECK_ERROR(ErrorBadValue, "is not tiled", run(1, { .Radius = 2, .HostShare = 0.5 }, rates));
      CHECK_ERROR(ErrorBadValue, "is the grid that is being changed", run(1, { .Radius = 2 }, grid));
      CHECK_ERROR(ErrorBadValue, "does not have the blocks and ghosts",
                  run(1, { .Radius = 2 }, { blocks, 0 }));
      CHECK_ERROR(ErrorBadValue, "axis 0 of the decomposition is not",
                  mpi::IterateStencil(Mix{}, grid, 1, worklet::HaloPeriodic{}, { .Radius = 2 }, rates));
      CHECK_VALUES(grid.GetOwned(), Crop(values, Id3(6), blocks.GetBlock()));

      CHECK_ERROR(
        ErrorExecution, "2 points away, but its radius is set to 1",
        mpi::IterateStencil(Mix{}, Distribute<3>(values, blocks, 2), 1, worklet::HaloClamp{}, {}, rates));

      // It would take days to finish.
      CHECK_ERROR(ErrorExecution, "This point is cursed.",
                  run(Id{ 1 } << 40, { .Radius = 2 }, rates, values.Size() - 1));
      rates.ExchangeGhosts();
      CHECK_VALUES(rates.GetHeld(), Crop(values, Id3(6), rates.GetHeldBlock()));
      CheckMix(blocks, worklet::HaloClamp{}, nullptr, 2);
    },
    2);
}

TEST_CASE("A reduction keeps the ranks in order, skips empty ones, and uses its initial value once")
{
  ForEachTeam(
    [](const Team& team)
    {
      using Map = Vec<UInt32, 2>;
      const auto mapsOf = [](int rank)
      {
        return Tabulate(rank % 3 == 1 ? 0 : 300 + rank,
                        [&](Id index)
                        { return Map(static_cast<UInt32>(2 * index + 3), static_cast<UInt32>(rank + 1)); });
      };
      Map expected(5, 7);
      for (int rank = 0; rank < team.Size; ++rank)
      {
        for (const Map& map : mapsOf(rank))
        {
          expected = Compose{}(expected, map);
        }
      }
      CHECK(mpi::Reduce(team.Ranks, ToArray(mapsOf(team.Rank)), Map(5, 7), Compose{}) == expected);

      const auto grid =
        Distribute<3>(Tabulate(5 * 4 * 3, [](Id index) { return index; }), { team.Ranks, Id3(5, 4, 3) }, 1);
      CHECK(mpi::Reduce(team.Ranks, grid.GetOwned(), Id{ 1000 }) == 1000 + 59 * 60 / 2);
    });
}

} // namespace testing
