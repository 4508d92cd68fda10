// A grid that does not fit is cut along its last axis into tiles of whole layers. A tile goes to the device
// with ghost layers on both sides, takes several steps there, each over fewer of them, and comes back in
// place.
#include "Job.h"

#include <vtkmlike/cont/cuda/ScopedStream.h>
#include <vtkmlike/cont/internal/Devices.h>
#include <vtkmlike/internal/DivideUp.h>

#include <future>
#include <optional>

namespace vtkmlike::worklet::internal
{

namespace
{

using cont::DeviceAdapterId;
using vtkmlike::internal::DivideUp;

/// Tiles on a host device need be no larger than this to be efficient.
constexpr Id HostTileBytes = Id{ 1 } << 30;

/// Takes one device's share of the layers through its tiles.
class Tiler
{
public:
  /// `depth` is the most layers that a tile may have, with its ghosts.
  Tiler(const StencilJob& job, DeviceAdapterId device, Id first, Id end, Id depth)
    : Job(job)
    , Device(device)
    , First(first)
    , End(end)
    , Depth(depth)
  {
    for (StencilBlocks& states : Tiles)
    {
      for (const StencilBlock& state : job.States)
      {
        states.push_back(Place(state, 0, depth, device));
      }
    }
    for (StencilBlocks& fields : FieldTiles)
    {
      for (const StencilBlock& field : job.Fields)
      {
        fields.push_back(Place(field, 0, depth, device));
      }
    }
  }

  /// Sets aside the layers just outside this share, which will be overwritten before it has read them.
  void Begin(Id steps)
  {
    Steps = steps;
    Ghosts = steps * Job.Scheme.Options.Radius;
    Before.clear();
    After.clear();
    for (const StencilBlock& state : Job.States)
    {
      const auto [low, high] = FindReach(state, First, End);
      Before.push_back(Place(state, low, First, cont::DeviceAdapterTagSerial{}));
      After.push_back(Place(state, End, high, cont::DeviceAdapterTagSerial{}));
      CopyWrapped(state, Before.back());
      CopyWrapped(state, After.back());
    }
  }

  void Run()
  {
    const Id size = Depth - 2 * Ghosts;
    Load(0, First, Min(First + size, End));
    for (Id first = First, tile = 0; first < End; first += size, ++tile)
    {
      // While this tile is computed the next is loaded. That also reads its ghosts before this one is stored.
      const Id end = Min(first + size, End);
      const StencilBlocks results = Compute(tile, first, end);
      if (end < End)
      {
        Load(tile + 1, end, Min(end + size, End));
      }
      const auto [start, extents] = FindBox(first, end);
      for (std::size_t state = 0; state < results.size(); ++state)
      {
        Job.States[state].Cut(start, extents).Values.CopyFrom(results[state].Cut(start, extents).Values);
      }
    }
  }

private:
  struct Layers
  {
    Id First;
    Id End;
  };

  Layers GetLayers(const StencilBlock& block) const
  {
    return { block.Start[Axis], block.Start[Axis] + block.Values.GetExtents()[Axis] };
  }

  StencilBlock Cut(const StencilBlock& block, Id first, Id end) const
  {
    Id3 start = block.Start;
    Id3 extents = block.Values.GetExtents();
    start[Axis] = first;
    extents[Axis] = end - first;
    return block.Cut(start, extents);
  }

  /// The start and extents of some layers, without any ghosts of the grid's own.
  std::pair<Id3, Id3> FindBox(Id first, Id end) const
  {
    std::pair box(Id3(0), Job.Scheme.Whole);
    box.first[Axis] = first;
    box.second[Axis] = end - first;
    return box;
  }

  /// The layers of one of the job's blocks that the present visit reads, for a result from `first` to `end`.
  Layers FindReach(const StencilBlock& block, Id first, Id end) const
  {
    const Layers all = Job.Scheme.Periodic[Axis] ? Layers{ first - Ghosts, end + Ghosts } : GetLayers(block);
    return { Max(first - Ghosts, all.First), Min(end + Ghosts, all.End) };
  }

  /// A block like `model` with other layers, in the memory of `device`.
  StencilBlock Place(const StencilBlock& model, Id first, Id end, DeviceAdapterId device) const
  {
    StencilBlock block{ model.Values.MakeSimilar(), model.Start };
    Id3 extents = model.Values.GetExtents();
    block.Start[Axis] = first;
    extents[Axis] = end - first;
    cont::Token token;
    block.Values.Overwrite(extents, { device, &token });
    return block;
  }

  /// The parts of `tiles` that hold what is read of `blocks` for a result from `first` to `end`.
  StencilBlocks Fit(StencilBlocks tiles, const StencilBlocks& blocks, Id first, Id end) const
  {
    for (std::size_t index = 0; index < tiles.size(); ++index)
    {
      const Layers layers = FindReach(blocks[index], first, end);
      tiles[index].Start[Axis] = layers.First;
      tiles[index] = Cut(tiles[index], layers.First, layers.End);
    }
    return tiles;
  }

  /// Fills `target` from `source`, going round its ends.
  void CopyWrapped(const StencilBlock& source, const StencilBlock& target) const
  {
    const Layers all = GetLayers(source);
    const Id period = all.End - all.First;
    for (auto [next, end] = GetLayers(target); next < end;)
    {
      const Id from = ((next - all.First) % period + period) % period + all.First;
      const Id length = Min(end - next, all.End - from);
      Cut(target, next, next + length).Values.CopyFrom(Cut(source, from, from + length).Values);
      next += length;
    }
  }

  void Load(Id tile, Id first, Id end)
  {
    std::optional<cont::cuda::ScopedStream> beside;
    if (Device == cont::DeviceAdapterTagCuda{})
    {
      beside.emplace();
    }
    const StencilBlocks states = Fit(Tiles[0], Job.States, first, end);
    for (std::size_t state = 0; state < states.size(); ++state)
    {
      const Layers wanted = GetLayers(states[state]);
      const auto take = [&](const StencilBlock& source, Id from, Id to)
      {
        if (from < to)
        {
          Cut(states[state], from, to).Values.CopyFrom(Cut(source, from, to).Values);
        }
      };
      take(Before[state], wanted.First, First);
      take(Job.States[state], Max(wanted.First, First), Min(wanted.End, End));
      take(After[state], End, wanted.End);
    }
    const StencilBlocks fields = Fit(FieldTiles[tile % 2], Job.Fields, first, end);
    for (std::size_t field = 0; field < fields.size(); ++field)
    {
      CopyWrapped(Job.Fields[field], fields[field]);
    }
  }

  /// Advances the tile that is in `Tiles[0]`. Returns the results, whose blocks are then `Tiles[2]`.
  StencilBlocks Compute(Id tile, Id first, Id end)
  {
    StencilBlocks now = Fit(Tiles[0], Job.States, first, end);
    StencilBlocks next = Fit(Tiles[1], Job.States, first, end);
    for (std::size_t state = 0; Job.HasGhosts() && state < now.size(); ++state)
    {
      next[state].Values.CopyFrom(now[state].Values);
    }
    const auto [start, extents] = FindBox(first, end);
    Advance(Job.Scheme, Device, now, next, Fit(FieldTiles[tile % 2], Job.Fields, first, end), start, extents,
            Steps);

    // The former third set will take the next tile, and the blocks that do not hold these results become its
    // spare ones.
    const StencilBlocks used[] = { Tiles[0], Tiles[1] };
    Tiles[0] = Tiles[2];
    for (const StencilBlocks& tiles : used)
    {
      for (const StencilBlock& block : tiles)
      {
        for (std::size_t state = 0; state < now.size(); ++state)
        {
          Tiles[1][state] = next[state].Values.Memory == block.Values.Memory ? block : Tiles[1][state];
          Tiles[2][state] = now[state].Values.Memory == block.Values.Memory ? block : Tiles[2][state];
        }
      }
    }
    return now;
  }

  const StencilJob& Job;
  IdComponent Axis = Job.GetLastAxis();
  DeviceAdapterId Device;
  Id First;
  Id End;
  Id Depth;
  /// Three sets of blocks: the tile's states, their spares, and the previous tile's results on their way
  /// back.
  StencilBlocks Tiles[3];
  StencilBlocks FieldTiles[2];

  // Of the present visit.
  Id Steps = 0;
  Id Ghosts = 0;
  StencilBlocks Before;
  StencilBlocks After;
};

DeviceAdapterId ChooseHostDevice(const StencilScheme& scheme)
{
  if (scheme.Options.HostDevice == cont::DeviceAdapterTagCuda{})
  {
    RefuseStencil(scheme.Name, "HostDevice is CUDA, but must be Serial, TBB or OpenMP");
  }
  // The library's own default is the fastest host device. Listing the devices would start CUDA.
  const DeviceAdapterId fastest = cont::VTKMLIKE_JOIN(DeviceAdapterTag, VTKMLIKE_DEFAULT_DEVICE){};
  return scheme.Options.HostDevice == cont::DeviceAdapterTagAny{}
    ? fastest
    : cont::internal::ResolveDevice(scheme.Options.HostDevice, fastest, false);
}

/// Tiles are cut from the host's copy, unless a grid borrows GPU memory, which leaving would not free.
void PlaceForTiles(const StencilBlocks& blocks, cont::internal::Access access)
{
  for (const StencilBlock& block : blocks)
  {
    const cont::internal::Buffer& memory = block.Values.Memory;
    memory.ReturnToLender();
    if (!memory.IsBorrowed() || !memory.IsValidOn(cont::DeviceAdapterTagCuda{}))
    {
      // This brings the grid to the host even if it has only been filled so far.
      memory.Prepare(access, {});
      memory.ReleaseResourcesExecution();
    }
  }
}

} // namespace

void RunInTiles(const StencilJob& job, Id limit, Id hostLayers)
{
  const StencilOptions& options = job.Scheme.Options;
  const Id layers = job.Scheme.Whole[job.GetLastAxis()];
  const Id radius = options.Radius;
  const Id layerBytes = job.CountBytes(1, 3, 2);
  const Id depth = limit / layerBytes;
  if (depth < 3 * radius)
  {
    RefuseStencil(job.Scheme.Name,
                  "the smallest tiles of this grid take " + std::to_string(3 * radius * layerBytes) +
                    " bytes, but only " + std::to_string(limit) + " may be used");
  }

  // Ghosts of about 0.29 of a tile move the fewest bytes for each step. They must not outnumber its own
  // layers.
  const Id best = Max(Min(depth * 29 / 100, layers / 8) / radius, Id{ 1 });
  const Id most = Min(options.StepsPerVisit > 0 ? options.StepsPerVisit : best,
                      Min(depth / 3, Max(layers, radius)) / radius);
  const Id visit = DivideUp(job.Steps, DivideUp(job.Steps, most));
  const Id ghosts = 2 * visit * radius;

  PlaceForTiles(job.Fields, cont::internal::Access::Read);
  PlaceForTiles(job.States, cont::internal::Access::ReadWrite);

  std::vector<Tiler> tilers;
  const Id split = layers - hostLayers;
  if (split > 0)
  {
    tilers.emplace_back(job, options.Device, 0, split, Min(depth, split + ghosts));
  }
  if (hostLayers > 0)
  {
    tilers.emplace_back(job, ChooseHostDevice(job.Scheme), split, layers,
                        Min(Max(HostTileBytes / layerBytes, 2 * ghosts), hostLayers + ghosts));
  }
  for (Id done = 0; done < job.Steps; done += visit)
  {
    for (Tiler& tiler : tilers)
    {
      tiler.Begin(Min(visit, job.Steps - done));
    }
    std::future<void> beside =
      tilers.size() > 1 ? std::async(std::launch::async, &Tiler::Run, &tilers.back()) : std::future<void>();
    tilers.front().Run();
    if (beside.valid())
    {
      beside.get();
    }
  }
}

} // namespace vtkmlike::worklet::internal
