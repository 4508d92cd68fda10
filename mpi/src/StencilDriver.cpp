// Each step starts the exchange of ghosts, computes the points that need none from other ranks while the
// messages travel, and then computes the rest.
#include <vtkmlike/mpi/internal/StencilDriver.h>

#include "Exchange.h"

#include <vtkmlike/cont/ErrorBadValue.h>

#include <optional>

namespace vtkmlike::mpi::internal
{

namespace
{

/// The ranks ask each other this often whether one has failed. Between, each waits only for its neighbours.
constexpr Id StepsBetweenChecks = 64;

/// The host computes its interior in this many parts, and lets the messages advance between them.
constexpr Id InteriorParts = 4;

/// A rim across x is at least this wide, since narrower rows are not vectorised and waste their cache lines.
constexpr Id NarrowestRows = 32;

void Validate(const StencilJob& job)
{
  const auto require = [&](bool holds, const std::string& reason)
  {
    if (!holds)
    {
      throw cont::ErrorBadValue(job.Name + (": " + reason) + ".");
    }
  };
  const worklet::StencilOptions& options = job.Options;
  const GhostedGrid& grid = job.Grid;
  require(job.Steps >= 0 && options.Radius >= 0, "the number of steps and Radius cannot be negative");
  require(options.MemoryLimit == 0 && options.StepsPerVisit == 0 && options.HostShare == 0,
          "a block is not tiled, so MemoryLimit, StepsPerVisit and HostShare cannot be set");
  require(options.Radius <= grid.Ghosts,
          "the radius is " + std::to_string(options.Radius) + ", but the grid's ghost width is " +
            std::to_string(grid.Ghosts));
  for (IdComponent axis = 0; job.IsHaloPeriodic && axis < 3; ++axis)
  {
    require(grid.Blocks.GetPeriodic()[axis] || grid.Blocks.GetExtents()[axis] == 1,
            "the halo is periodic, but axis " + std::to_string(axis) + " of the decomposition is not");
  }
  for (const GhostedGrid* field : job.Fields)
  {
    require(field->Blocks.GetBlock() == grid.Blocks.GetBlock() && field->Held == grid.Held &&
              field->Values.GetRank() == grid.Values.GetRank(),
            "a field argument does not have the blocks and ghosts of the grid");
    require(field->Values.Memory != grid.Values.Memory, "a field argument is the grid that is being changed");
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

/// One rank's steps, from one of its two grids to the other and back.
class Stepper
{
public:
  Exchange& Ghosts;

  Stepper(const StencilJob& job, cont::DeviceAdapterId device)
    : Ghosts(job.Grid.GetExchange(device))
    , Job(job)
    , Device(device)
    , Grids{ job.Grid.GetHeld(), Spare }
  {
    cont::Token token;
    Spare.Overwrite(Grids[0].GetExtents(), { device, &token });
    // A launch over part of a view keeps the rest of it.
    Grids[1] = Spare.MakeView(GridCut::Box(Id3(0), Spare.GetExtents()), Spare.GetRank());
    for (const GhostedGrid* field : job.Fields)
    {
      Fields.push_back(field->GetHeld());
    }

    const Block interior = FindInterior(job.Grid, job.Options.Radius);
    const Id parts = Ghosts.HasMessages() && device != cont::DeviceAdapterTagCuda{} ? InteriorParts : 1;
    const IdComponent axis = Spare.GetRank() - 1;
    const auto border = [&](Id part) { return interior.Start[axis] + interior.Extents[axis] * part / parts; };
    for (Id part = 0; part < parts; ++part)
    {
      Interior.push_back(Restrict(interior, axis, border(part), border(part + 1)));
    }
    std::erase(Interior, Block{});
    Rim = Subtract(Owned, { interior });
  }

  void Advance(Failure& failure)
  {
    const Patch held = Patch::Of(Grids[0]);
    Ghosts.Begin(failure, held.Cut(Owned.Start - Origin, Owned.Extents), { &held, 1 });
    for (const Block& box : Interior)
    {
      Ghosts.Poll();
      Compute(failure, box);
    }
    Ghosts.End(failure, { &held, 1 });
    for (const Block& box : Rim)
    {
      Compute(failure, box);
    }
    std::swap(Grids[0], Grids[1]);
  }

  /// Brings the result into the caller's grid.
  void Finish() const
  {
    if (Grids[0].Memory != Spare.Memory || Owned.IsEmpty())
    {
      return;
    }
    if (!Job.Grid.Values.IsView())
    {
      return Job.Grid.Values.Memory.MoveFrom(Spare.Memory);
    }
    cont::internal::Launch launch(Device, Job.Name);
    CopyPatch(launch, Patch::Of(Spare).Cut(Owned.Start - Origin, Owned.Extents),
              Patch::Of(Job.Grid.GetOwned()), Job.Grid.ValueBytes);
    launch.Finish();
  }

private:
  void Compute(Failure& failure, const Block& box) const
  {
    failure.Attempt(
      [&] {
        Job.RunStep({ Device, Grids[0], Grids[1], Fields, box.Start - Origin, box.Extents, Origin });
      });
  }

  const StencilJob& Job;
  cont::DeviceAdapterId Device;
  Block Owned = Job.Grid.Blocks.GetBlock();
  Id3 Origin = Job.Grid.Held.Start;
  GridStorage Spare = Job.Grid.Values.MakeSimilar();
  /// The first has the present values.
  GridStorage Grids[2];
  std::vector<GridStorage> Fields;
  std::vector<Block> Interior;
  std::vector<Block> Rim;
};

} // namespace

void RunStencil(const StencilJob& job)
{
  MPI_Comm communicator = job.Grid.Blocks.GetCommunicator();
  RequireSame(communicator, "the number of steps or the radius of a stencil",
              { job.Steps, job.Options.Radius });
  std::optional<Stepper> stepper;
  RunTogether(communicator,
              [&]
              {
                Validate(job);
                stepper.emplace(job, job.Device.Resolve());
              });
  for (const GhostedGrid* field : job.Fields)
  {
    field->ExchangeGhosts(job.Device);
  }

  Failure failure;
  for (Id step = 1; step <= job.Steps; ++step)
  {
    stepper->Advance(failure);
    if (step % StepsBetweenChecks == 0)
    {
      failure.Share(communicator);
    }
  }
  failure.Attempt([&] { stepper->Finish(); });
  failure.Share(communicator);
  stepper->Ghosts.Confirm();
}

} // namespace vtkmlike::mpi::internal
