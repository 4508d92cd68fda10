// With ghosts for one step, each step starts their exchange, computes the points that need none from other
// ranks while the messages travel, and then computes the rest. Wider ghosts are exchanged once for several
// steps, in which the rank also computes those ghosts that the later steps read.
#include <vtkmlike/mpi/internal/StencilDriver.h>

#include "Exchange.h"

#include <vtkmlike/cont/ErrorBadValue.h>

#include <algorithm>
#include <optional>

namespace vtkmlike::mpi::internal
{

namespace
{

/// The ranks ask each other this often whether one has failed. Between, each waits only for its neighbours.
constexpr Id ExchangesBetweenChecks = 64;

/// The host computes its interior in this many parts, and lets the messages advance between them.
constexpr Id InteriorParts = 4;

/// A rim across x is at least this wide, since narrower rows are not vectorised and waste their cache lines.
constexpr Id NarrowestRows = 32;

/// Beyond this many steps for one exchange, computing the ghosts costs more than the messages did.
constexpr Id MostStepsPerExchange = 16;

using worklet::internal::StencilBlock;
using worklet::internal::StencilBlocks;

void Validate(const StencilJob& job)
{
  const auto require = [&](bool holds, const std::string& reason)
  {
    if (!holds)
    {
      throw cont::ErrorBadValue(job.Scheme.Name + (": " + reason) + ".");
    }
  };
  const worklet::StencilOptions& options = job.Scheme.Options;
  const GhostedGrid& first = *job.Grids.front();
  const Vec<bool, 3> periodic = CheckStencil(job.Scheme.Name, job.Parts, Id3(1), job.Steps, options);
  require(options.MemoryLimit == 0 && options.StepsPerVisit == 0 && options.HostShare == 0,
          "a block is not tiled, so MemoryLimit, StepsPerVisit and HostShare cannot be set");
  require(options.Radius <= first.Ghosts,
          "the radius is " + std::to_string(options.Radius) + ", but the grid's ghost width is " +
            std::to_string(first.Ghosts));
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    require(!periodic[axis] || first.Blocks.GetPeriodic()[axis] || first.Blocks.GetExtents()[axis] == 1,
            "the halo is periodic, but axis " + std::to_string(axis) + " of the decomposition is not");
  }
  for (std::size_t index = 0; index < job.Grids.size(); ++index)
  {
    const GhostedGrid& grid = *job.Grids[index];
    const std::string what = index < job.States ? "one of the grids" : "a field argument";
    require(grid.Blocks.GetBlock() == first.Blocks.GetBlock() && grid.Held == first.Held &&
              grid.Ghosts == first.Ghosts && grid.Values.GetRank() == first.Values.GetRank(),
            what + " does not have the blocks and ghosts of the " + (index < job.States ? "first" : "grid"));
    for (std::size_t state = 0; state < Min(index, job.States); ++state)
    {
      require(grid.Values.Memory != job.Grids[state]->Values.Memory,
              what + " is the grid that is being changed");
    }
    for (const auto& [low, high] : job.Parts[index].Kinds)
    {
      require(low != exec::internal::HaloKind::Ghosts && high != exec::internal::HaloKind::Ghosts,
              "a DistributedGrid has no ghosts past the faces of the whole");
    }
  }
}

/// The owned points that reach no ghosts, or only those that a rank which spans a periodic axis gives itself.
Block FindInterior(const GhostedGrid& grid, Id radius)
{
  const Block owned = grid.Blocks.GetBlock();
  Block interior = owned;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Id rim = axis == 0 ? Max(radius, NarrowestRows) : radius;
    if (owned.Extents[axis] < grid.Blocks.GetExtents()[axis])
    {
      const Id first = owned.Start[axis];
      const Id end = EndOf(owned)[axis];
      interior = Restrict(interior, axis, grid.Held.Start[axis] < first ? first + rim : first,
                          EndOf(grid.Held)[axis] > end ? end - rim : end);
    }
  }
  return interior;
}

/// One rank's steps, from one of its two sets of grids to the other and back.
class Stepper
{
public:
  Stepper(const StencilJob& job, cont::DeviceAdapterId device)
    : Job(job)
    , Device(device)
  {
    const GhostedGrid& first = *job.Grids.front();
    Scheme.Whole = first.Blocks.GetExtents();
    for (IdComponent axis = 0; axis < first.Values.GetRank(); ++axis)
    {
      Scheme.Periodic[axis] = first.Blocks.GetPeriodic()[axis] ||
        job.Parts.front().Kinds[axis][0] == exec::internal::HaloKind::Periodic;
    }
    for (const GhostedGrid* grid : job.Grids)
    {
      const GridStorage held = grid->GetHeld();
      const StencilBlock block{ grid->Values.IsView() ? held : grid->Values, grid->Held.Start };
      (Own.size() < job.States ? Own : Fields).push_back(block);
    }
    Now = Own;
    for (std::size_t state = 0; state < job.States; ++state)
    {
      Exchanges.push_back(&job.Grids[state]->GetExchange(device));
      const StencilBlock spare{ Own[state].Values.MakeSimilar(), Own[state].Start };
      cont::Token token;
      spare.Values.Overwrite(Own[state].Values.GetExtents(), { device, &token });
      Next.push_back(spare);
    }
    Held.resize(job.States);

    const Block interior = FindInterior(first, Scheme.Options.Radius);
    const Id parts =
      Exchanges.front()->HasMessages() && device != cont::DeviceAdapterTagCuda{} ? InteriorParts : 1;
    const IdComponent axis = first.Values.GetRank() - 1;
    const auto border = [&](Id part) { return interior.Start[axis] + interior.Extents[axis] * part / parts; };
    for (Id part = 0; part < parts; ++part)
    {
      Interior.push_back(Restrict(interior, axis, border(part), border(part + 1)));
    }
    std::erase(Interior, Block{});
    Rim = Subtract(Owned, { interior });
  }

  /// The steps for each exchange, which is the same on all ranks.
  Id GetDepth() const
  {
    Id reach = Job.Grids.front()->Ghosts;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      // A step's box may reach only one period outside the grid.
      reach = Scheme.Periodic[axis] ? Min(reach, Scheme.Whole[axis] + Scheme.Options.Radius) : reach;
    }
    return Min(reach / Scheme.Options.Radius,
               Scheme.Options.StepsPerPass > 0 ? Scheme.Options.StepsPerPass : MostStepsPerExchange);
  }

  void Advance(Failure& failure, Id steps)
  {
    for (std::size_t state = 0; state < Now.size(); ++state)
    {
      Held[state] = Patch::Of(Now[state].Values);
      Exchanges[state]->Begin(failure, Held[state].Cut(Owned.Start - Now[state].Start, Owned.Extents),
                              { &Held[state], 1 });
    }
    for (std::size_t part = 0; steps == 1 && part < Interior.size(); ++part)
    {
      std::ranges::for_each(Exchanges, &Exchange::Poll);
      Compute(failure, Interior[part]);
    }
    for (std::size_t state = 0; state < Now.size(); ++state)
    {
      Exchanges[state]->End(failure, { &Held[state], 1 });
    }
    if (steps == 1)
    {
      for (const Block& box : Rim)
      {
        Compute(failure, box);
      }
      Rotate(Scheme.Outputs, Now, Next);
    }
    else if (!Owned.IsEmpty())
    {
      failure.Attempt(
        [&] {
          worklet::internal::Advance(Scheme, Device, Now, Next, Fields, Owned.Start, Owned.Extents, steps);
        });
    }
  }

  /// Brings the results into the caller's grids.
  void Finish()
  {
    if (Owned.IsEmpty())
    {
      return;
    }
    HandBack(Scheme.Outputs, Own, Now, Next,
             [&](const StencilBlock& from, const StencilBlock& to)
             {
               cont::internal::Launch launch(Device, Scheme.Name);
               CopyPatch(launch, Patch::Of(from.Cut(Owned.Start, Owned.Extents).Values),
                         Patch::Of(to.Cut(Owned.Start, Owned.Extents).Values), from.Values.GetValueBytes());
               launch.Finish();
             });
  }

  void Confirm() const { std::ranges::for_each(Exchanges, &Exchange::Confirm); }

private:
  void Compute(Failure& failure, const Block& box) const
  {
    failure.Attempt([&] { Scheme.Run(Scheme, { Device, Now, Next, Fields, box.Start, box.Extents }); });
  }

  const StencilJob& Job;
  cont::DeviceAdapterId Device;
  worklet::internal::StencilScheme Scheme = Job.Scheme;
  Block Owned = Job.Grids.front()->Blocks.GetBlock();
  StencilBlocks Own;
  StencilBlocks Now;
  StencilBlocks Next;
  StencilBlocks Fields;
  /// One for each state.
  std::vector<Exchange*> Exchanges;
  std::vector<Patch> Held;
  std::vector<Block> Interior;
  std::vector<Block> Rim;
};

} // namespace

void RunStencil(const StencilJob& job)
{
  MPI_Comm communicator = job.Grids.front()->Blocks.GetCommunicator();
  RequireSame(communicator, "the number of steps, the radius or StepsPerPass of a stencil",
              { job.Steps, job.Scheme.Options.Radius, job.Scheme.Options.StepsPerPass });
  std::optional<Stepper> stepper;
  RunTogether(communicator,
              [&]
              {
                Validate(job);
                stepper.emplace(job, job.Device.Resolve());
              });
  for (std::size_t field = job.States; field < job.Grids.size(); ++field)
  {
    job.Grids[field]->ExchangeGhosts(job.Device);
  }

  Failure failure;
  const Id depth = stepper->GetDepth();
  for (Id left = job.Steps, exchanges = 1; left > 0; left -= Min(depth, left), ++exchanges)
  {
    stepper->Advance(failure, Min(depth, left));
    if (exchanges % ExchangesBetweenChecks == 0)
    {
      failure.Share(communicator);
    }
  }
  failure.Attempt([&] { stepper->Finish(); });
  failure.Share(communicator);
  stepper->Confirm();
}

} // namespace vtkmlike::mpi::internal
