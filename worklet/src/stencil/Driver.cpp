// Checks a call of IterateStencil, and runs it in core if it fits.
#include "Job.h"

#include <vtkmlike/cont/ErrorBadValue.h>

#include <algorithm>
#include <cmath>

namespace vtkmlike::worklet::internal
{

namespace
{

using exec::internal::HaloKind;

Id3 GetInnerExtents(const StencilGrid& grid)
{
  return grid.Values.GetExtents() - grid.Ghosts.Before - grid.Ghosts.After;
}

bool Overlaps(const GridStorage& a, const GridStorage& b)
{
  cont::internal::Region regions[2];
  a.GetRegions(regions);
  b.GetRegions(regions + 1);
  return FindOverlap(regions[0], regions[1]) != cont::internal::Overlap::None;
}

void CheckGrids(const StencilScheme& scheme, const std::vector<StencilGrid>& grids, std::size_t states)
{
  const char* const name = scheme.Name;
  const StencilOptions& options = scheme.Options;
  if (!(options.HostShare >= 0 && options.HostShare <= 1))
  {
    RefuseStencil(name, "HostShare is " + std::to_string(options.HostShare) + ", but must be from 0 to 1");
  }
  const Id3 whole = GetInnerExtents(grids.front());
  for (std::size_t index = 0; index < grids.size(); ++index)
  {
    const StencilGrid& grid = grids[index];
    const std::string what = index < states ? "one of the grids" : "a field argument";
    if (index < states && grid.Values.Memory.IsBorrowed() && grid.Values.Memory.IsReadOnly())
    {
      RefuseStencil(name, "the grid is in memory that is read-only, or whose values overlap");
    }
    if (GetInnerExtents(grid) != whole || grid.Values.GetRank() != grids.front().Values.GetRank())
    {
      RefuseStencil(name, what + " does not have the extents of the " + (index < states ? "first" : "grid"));
    }
    for (std::size_t state = 0; state < Min(index, states); ++state)
    {
      if (Overlaps(grids[state].Values, grid.Values))
      {
        RefuseStencil(name, what + " overlaps the grid that is being changed");
      }
    }
    const bool isOlder = index >= scheme.Outputs && index < states;
    for (IdComponent axis = 0; !isOlder && axis < grid.Values.GetRank(); ++axis)
    {
      if ((grid.Kinds[axis][0] == HaloKind::Ghosts && grid.Ghosts.Before[axis] < options.Radius) ||
          (grid.Kinds[axis][1] == HaloKind::Ghosts && grid.Ghosts.After[axis] < options.Radius))
      {
        RefuseStencil(
          name, "the radius is " + std::to_string(options.Radius) + ", but a halo has fewer ghost layers");
      }
    }
  }
}

StencilBlock MakeSimilar(const StencilBlock& model)
{
  const StencilBlock block{ model.Values.MakeSimilar(), model.Start };
  block.Values.Resize(model.Values.GetExtents(), CopyFlag::Off);
  return block;
}

void CopyInner(const Id3& whole, const StencilBlock& from, const StencilBlock& to)
{
  to.Cut(Id3(0), whole).Values.CopyFrom(from.Cut(Id3(0), whole).Values);
}

void RunInCore(const StencilJob& job)
{
  const StencilScheme& scheme = job.Scheme;
  StencilBlocks now = job.States;
  StencilBlocks next;
  for (const StencilBlock& state : now)
  {
    next.push_back(MakeSimilar(state));
    if (job.HasGhosts())
    {
      next.back().Values.CopyFrom(state.Values);
    }
  }
  Advance(scheme, scheme.Options.Device, now, next, job.Fields, Id3(0), scheme.Whole, job.Steps);
  HandBack(scheme.Outputs, job.States, now, next,
           [&](const StencilBlock& from, const StencilBlock& to) { CopyInner(scheme.Whole, from, to); });
}

void RunSteps(const StencilJob& job)
{
  const StencilOptions& options = job.Scheme.Options;
  const Id layers = job.Scheme.Whole[job.GetLastAxis()];
  const auto hostLayers = static_cast<Id>(std::llround(options.HostShare * static_cast<Float64>(layers)));

  // A view needs room for the whole grid that it is cut from. What is on the device already needs no further
  // room.
  Id needed = job.CountBytes(layers, 1, 0);
  Id room = cont::internal::GetRoom(options.Device) / 16 * 15;
  std::vector<cont::internal::Buffer> counted;
  const auto count = [&](const StencilBlock& block)
  {
    const cont::internal::Buffer& memory = block.Values.Memory;
    if (std::ranges::find(counted, memory) == counted.end())
    {
      counted.push_back(memory);
      needed += memory.GetNumberOfBytes();
      room += memory.IsValidOn(options.Device) && options.Device == cont::DeviceAdapterTagCuda{}
        ? memory.GetNumberOfBytes()
        : 0;
    }
  };
  std::ranges::for_each(job.States, count);
  std::ranges::for_each(job.Fields, count);

  const Id limit = options.MemoryLimit > 0 ? Min(options.MemoryLimit, room) : room;
  if (needed <= limit && hostLayers == 0)
  {
    RunInCore(job);
  }
  else
  {
    RunInTiles(job, limit, hostLayers);
  }
}

/// The time levels of a state take turns at the same blocks, so each older one works in a copy that has the
/// ghosts of the newest.
void RunWithGhosts(const StencilJob& given)
{
  StencilJob job = given;
  const std::size_t outputs = job.Scheme.Outputs;
  for (std::size_t state = outputs; state < job.States.size(); ++state)
  {
    job.States[state] = MakeSimilar(given.States[state % outputs]);
    job.States[state].Values.CopyFrom(given.States[state % outputs].Values);
    CopyInner(job.Scheme.Whole, given.States[state], job.States[state]);
  }
  RunSteps(job);
  for (std::size_t state = outputs; state < job.States.size(); ++state)
  {
    CopyInner(job.Scheme.Whole, job.States[state], given.States[state]);
  }
}

} // namespace

bool StencilJob::HasGhosts() const
{
  return std::ranges::any_of(
    States, [&](const StencilBlock& state) { return state.Values.GetExtents() != Scheme.Whole; });
}

Id StencilJob::CountBytes(Id layers, Id copies, Id fieldCopies) const
{
  const auto count = [&](const StencilBlocks& blocks)
  {
    Id bytes = 0;
    for (const StencilBlock& block : blocks)
    {
      Id3 extents = block.Values.GetExtents();
      extents[GetLastAxis()] = layers;
      bytes += block.Values.CountBytesFor(extents);
    }
    return bytes;
  };
  return copies * count(States) + fieldCopies * count(Fields);
}

void RefuseStencil(const char* name, const std::string& reason)
{
  throw cont::ErrorBadValue(name + (": " + reason) + ".");
}

Vec<bool, 3> CheckStencil(const char* name,
                          const std::vector<StencilGrid>& grids,
                          const Id3& whole,
                          Id steps,
                          const StencilOptions& options)
{
  if (steps < 0 || options.Radius < 0 || options.MemoryLimit < 0 || options.StepsPerVisit < 0 ||
      options.StepsPerPass < 0)
  {
    RefuseStencil(
      name, "the number of steps, Radius, MemoryLimit, StepsPerVisit and StepsPerPass cannot be negative");
  }
  Vec<bool, 3> periodic(false);
  for (IdComponent axis = 0; axis < grids.front().Values.GetRank(); ++axis)
  {
    periodic[axis] = grids.front().Kinds[axis][0] == HaloKind::Periodic;
    for (const StencilGrid& grid : grids)
    {
      if (grid.HasHalo && periodic[axis] != (grid.Kinds[axis][0] == HaloKind::Periodic))
      {
        RefuseStencil(name, "axis " + std::to_string(axis) + " is periodic for only some of the grids");
      }
    }
    if (periodic[axis] && whole[axis] > 1 && whole[axis] < options.Radius)
    {
      RefuseStencil(name,
                    "the radius is " + std::to_string(options.Radius) + ", but the grid repeats after " +
                      std::to_string(whole[axis]) + " points");
    }
  }
  return periodic;
}

void RunStencil(StencilScheme scheme, const std::vector<StencilGrid>& grids, std::size_t states, Id steps)
{
  scheme.Whole = GetInnerExtents(grids.front());
  scheme.Periodic = CheckStencil(scheme.Name, grids, scheme.Whole, steps, scheme.Options);
  CheckGrids(scheme, grids, states);

  StencilJob job{ scheme, {}, {}, steps };
  for (const StencilGrid& grid : grids)
  {
    const StencilBlock block{ grid.Values, -grid.Ghosts.Before };
    (job.States.size() < states ? job.States : job.Fields).push_back(block);
  }
  if (steps > 0 && ReduceProduct(scheme.Whole) > 0)
  {
    // A simulation changes its own memory between calls, and tells no one.
    for (const StencilGrid& grid : grids)
    {
      grid.Values.Memory.TrustLender();
    }
    if (job.HasGhosts())
    {
      RunWithGhosts(job);
    }
    else
    {
      RunSteps(job);
    }
  }
  for (std::size_t state = 0; state < states; ++state)
  {
    grids[state].Values.Memory.ReturnToLender();
  }
}

} // namespace vtkmlike::worklet::internal
