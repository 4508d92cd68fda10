#include "Teams.h"

#include <vtkmlike/cont/ErrorInternal.h>
#include <vtkmlike/cont/ErrorUserAbort.h>
#include <vtkmlike/cont/internal/FaultInjection.h>
#include <vtkmlike/mpi/Environment.h>
#include <vtkmlike/mpi/RunTogether.h>

#include <algorithm>

namespace testing
{

namespace
{

/// Blocks of 12 x 9 x 2 points that no Cartesian grid of ranks gives: each is cut off what is left, along x
/// and y in turn.
mpi::Block BlockOfSpiral(const Team& team)
{
  mpi::Block left{ Id3(0), Id3(12, 9, 2) };
  for (int rank = 0; rank < team.Rank; ++rank)
  {
    left.Start[rank % 2] += 2;
    left.Extents[rank % 2] -= 2;
  }
  left.Extents[team.Rank % 2] = team.IsLast() ? left.Extents[team.Rank % 2] : 2;
  return left;
}

template <typename T, IdComponent Rank>
void CheckGhosts(const mpi::Decomposition& blocks, Id width)
{
  const Id3 whole = blocks.GetExtents();
  CAPTURE(whole, width);
  const List<T> values = RandomValues<T>(ReduceProduct(whole));
  const auto grid = Distribute<Rank>(values, blocks, width);
  grid.ExchangeGhosts();

  mpi::Block held = blocks.GetBlock();
  for (IdComponent axis = 0; axis < Rank && !held.IsEmpty(); ++axis)
  {
    const Id room = blocks.GetPeriodic()[axis] ? width : 0;
    const Id end = Min(held.Start[axis] + held.Extents[axis] + width, whole[axis] + room);
    held.Start[axis] = Max(held.Start[axis] - width, -room);
    held.Extents[axis] = end - held.Start[axis];
  }
  CHECK(grid.GetHeldBlock() == held);
  CHECK_VALUES(grid.GetHeld(), Crop(values, whole, held));
}

} // namespace

TEST_CASE("A decomposition gives each point to one rank, in nearly equal blocks")
{
  ForEachTeam(
    [](const Team& team)
    {
      for (const Id3& whole : { Id3(13, 11, 7), Id3(40, 1, 1), Id3(2, 1, 3), Id3(1) })
      {
        const mpi::Decomposition blocks(team.Ranks, whole, { .Periodic = { true, false, true } });
        Vec<int, 3> counts(0);
        Vec<int, 3> periods(0);
        Vec<int, 3> place(0);
        MPI_Cart_get(blocks.GetCommunicator(), 3, &counts[0], &periods[0], &place[0]);
        CHECK(periods == Vec<int, 3>(1, 0, 1));
        CHECK(blocks.GetBlock() == blocks.GetBlock(team.Rank));
        const Id3 extra = blocks.GetBlock().Extents - whole / Id3(counts);
        CHECK((blocks.GetBlock().IsEmpty() || Clamp(extra, Id3(0), Id3(1)) == extra));

        List<int> owners(static_cast<std::size_t>(ReduceProduct(whole)));
        for (int rank = 0; rank < team.Size; ++rank)
        {
          for (Id index = 0; index < ReduceProduct(blocks.GetBlock(rank).Extents); ++index)
          {
            ++owners[IndexIn(whole, PointIn(blocks.GetBlock(rank), index))];
          }
        }
        CHECK(std::count(owners.begin(), owners.end(), 1) == owners.Size());
      }
      CHECK(mpi::Decomposition(team.Ranks, Id3(512)).GetBlock().Extents[0] == 512);
      CHECK(mpi::Decomposition(team.Ranks, Id3(24), { .Blocks = { 0, 1, 1 } }).GetBlock() ==
            mpi::Block{ Id3(24 / team.Size * team.Rank, 0, 0), Id3(24 / team.Size, 24, 24) });
    });
}

TEST_CASE("Blocks that do not make a grid are refused on every rank")
{
  ForEachTeam(
    [](const Team& team)
    {
      using mpi::Decomposition;
      CHECK_ERROR(ErrorBadValue, "each extent must be at least 1", Decomposition(team.Ranks, Id3(4, 0, 4)));
      CHECK_ERROR(ErrorBadValue, "no extent may be negative", Decomposition(team.Ranks, Id3(4, -1, 4)));
      CHECK_ERROR(ErrorBadValue, "5 x 0 x 0 blocks",
                  Decomposition(team.Ranks, Id3(9), { .Blocks = { 5, 0, 0 } }));
      CHECK_ERROR(ErrorBadValue, "The ranks differ in the extents",
                  Decomposition(team.Ranks, Id3(4 + team.Rank)));
      CHECK_ERROR(ErrorBadValue, "MPI_COMM_NULL", Decomposition(MPI_COMM_NULL, Id3(4)));
      CHECK_ERROR(ErrorBadValue, "There is no rank 8", Decomposition(team.Ranks, Id3(4)).GetBlock(8));

      const auto adopt = [&](Id start, Id layers) {
        Decomposition::Adopt(team.Ranks, { Id3(0, 0, start), Id3(3, 3, layers) });
      };
      CHECK_ERROR(ErrorBadValue, "Ranks 0 and 1 both have the point (0, 0, 2)", adopt(2 * team.Rank, 3));
      CHECK_ERROR(ErrorBadValue, "No rank has the point (0, 0, 2)", adopt(3 * team.Rank, 2));
      CHECK_ERROR(ErrorBadValue, "Rank 0 has a block of 3 x 3 x 1 points from (0, 0, -1)",
                  adopt(team.Rank - 1, 1));
      CHECK_ERROR(ErrorBadValue, "every rank's block is empty", adopt(0, 0));

      const Decomposition blocks(team.Ranks, Id3(4));
      CHECK_ERROR(ErrorBadValue, "The ghost width is -1", mpi::DistributedGrid<float>(blocks, -1));
      CHECK_ERROR(ErrorBadValue, "The ranks differ in the ghost width",
                  mpi::DistributedGrid<float>(blocks, team.Rank));
      CHECK_ERROR(ErrorBadValue, "2 dimensions cannot have 4 x 4 x 4",
                  mpi::DistributedGrid<float, 2>(blocks, 1));
      CHECK_ERROR(ErrorBadValue, "gave an array of 0 values", mpi::DistributedGrid<float>(blocks, 1, {}));
    },
    2);
}

TEST_CASE("Ghosts of any width get their owners' values, at edges and corners too")
{
  ForEachTeam(
    [](const Team& team)
    {
      for (const Id width : { 0, 1, 2, 8 })
      {
        for (const Vec<bool, 3>& periodic :
             { Vec<bool, 3>(false), Vec<bool, 3>(true), Vec<bool, 3>(false, true, false) })
        {
          const int cuts = team.Size % 2 == 0 ? 2 : 1;
          CheckGhosts<Float32, 3>(
            { team.Ranks, Id3(9, 7, 5), { periodic, { cuts, team.Size == 8 ? 2 : 1, 0 } } }, width);
          CheckGhosts<Float32, 3>({ team.Ranks, Id3(4, 3, 2), { periodic, { 1, 1, 0 } } }, width);
          CheckGhosts<Vec<UInt8, 3>, 3>(mpi::Decomposition::Adopt(team.Ranks, BlockOfSpiral(team), periodic),
                                        width);
          CheckGhosts<Float64, 2>({ team.Ranks, Id3(6, 11, 1), { periodic } }, width);
          CheckGhosts<Int16, 1>({ team.Ranks, Id3(5, 1, 1), { periodic } }, width);
        }
      }
    });
}

TEST_CASE("A simulation's own array gets its ghosts, and keeps its outer layers")
{
  ForEachTeam(
    [](const Team& team)
    {
      const mpi::Decomposition blocks =
        mpi::Decomposition::Adopt(team.Ranks, BlockOfSpiral(team), { true, false, false });
      const mpi::Block own = blocks.GetBlock();
      const mpi::Block all{ own.Start - 1, own.Extents + 2 };
      const auto valuesWithin = [&](const Id3& low, const Id3& high)
      {
        return Tabulate(ReduceProduct(all.Extents),
                        [&](Id index)
                        {
                          const Id3 point = PointIn(all, index);
                          return Clamp(point, low, high) == point
                            ? (point[0] + 12) % 12 + 100 * point[1] + 10000 * point[2]
                            : -1;
                        });
      };
      List<Id> memory = valuesWithin(own.Start, own.Start + own.Extents - 1);
      const ArrayHandle<Id> array = cont::make_ArrayHandle(memory, CopyFlag::Off);
      const mpi::DistributedGrid<Id> grid(blocks, 1, array);
      grid.ExchangeGhosts();
      CHECK(array.ReadPortal().GetArray() == memory.data());
      CHECK(memory == valuesWithin(Id3(-1, 0, 0), Id3(12, 8, 1)));

      array.Allocate(team.IsLast() ? 1 : memory.Size(), CopyFlag::On);
      CHECK_ERROR(ErrorBadValue, "has been resized", grid.ExchangeGhosts());
    });
}

TEST_CASE("What one rank throws, all throw")
{
  ForEachTeam(
    [](const Team& team)
    {
      const auto onLast = [&](const std::function<void()>& work)
      { mpi::RunTogether(team.Ranks, [&] { team.IsLast() ? work() : void(); }); };
      CHECK_ERROR(ErrorBadValue, "cannot have -3 values", onLast([] { ArrayHandle<int>().Allocate(-3); }));
      CHECK_ERROR(ErrorBadAllocation, "refused", onLast([] { throw std::bad_alloc(); }));
      CHECK_ERROR(ErrorUserAbort, "asked to stop", onLast([] { throw cont::ErrorUserAbort(); }));
      CHECK_ERROR(ErrorInternal, "ruled out", onLast([] { throw cont::ErrorInternal("ruled out"); }));
      CHECK_ERROR(ErrorExecution, "mine", onLast([] { throw std::runtime_error("mine"); }));
      CHECK_ERROR(ErrorExecution, "not a std::exception", onLast([] { throw 1; }));
      CHECK_ERROR(
        ErrorExecution, "from 0",
        mpi::RunTogether(team.Ranks, [&] { throw std::runtime_error("from " + std::to_string(team.Rank)); }));
    });
}

TEST_CASE("An exchange that finds no memory on one rank fails on all, and can be tried again")
{
  ForEachTeam(
    [](const Team& team)
    {
      using cont::internal::Fault;
      const Fault fault = IsOnCuda() ? Fault::DeviceAllocation : Fault::HostAllocation;
      const List<Float32> values = RandomValues<Float32>(8 * 8 * 8);
      const auto grid = Distribute<3>(values, { team.Ranks, Id3(8) }, 1);
      cont::internal::InjectFaults(fault, 0, team.IsLast() ? 100 : 0);
      CHECK_ERROR(ErrorBadAllocation, "bytes", grid.ExchangeGhosts());
      cont::internal::InjectFaults(fault, 0, 0);
      grid.ExchangeGhosts();
      CHECK_VALUES(grid.GetHeld(), Crop(values, Id3(8), grid.GetHeldBlock()));
    },
    2);
}

TEST_CASE("An Environment leaves running the MPI that it found")
{
  ForEachTeam([](const Team&) {});
  {
    const mpi::Environment second;
  }
  int hasEnded = 1;
  MPI_Finalized(&hasEnded);
  CHECK(hasEnded == 0);
}

} // namespace testing
