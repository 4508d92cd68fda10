// A grid that does not fit is cut along its last axis into tiles of whole layers. A tile goes to the device
// with ghost layers on both sides, takes several steps there, each over fewer of them, and comes back in
// place.
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/cuda/ScopedStream.h>
#include <vtkmlike/cont/internal/Devices.h>
#include <vtkmlike/internal/DivideUp.h>
#include <vtkmlike/worklet/internal/StencilDriver.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <optional>

namespace vtkmlike::worklet::internal
{

namespace
{

using cont::DeviceAdapterId;
using cont::internal::GridCut;
using vtkmlike::internal::DivideUp;

/// Tiles on a host device need be no larger than this to be efficient.
constexpr Id HostTileBytes = Id{ 1 } << 30;

[[noreturn]] void Refuse(const StencilJob& job, const std::string& reason)
{
  throw cont::ErrorBadValue(job.Name + (": " + reason) + ".");
}

IdComponent AxisOf(const GridStorage& grid)
{
  return grid.GetRank() - 1;
}

Id3 WithDepth(const GridStorage& grid, Id depth)
{
  Id3 extents = grid.GetExtents();
  extents[AxisOf(grid)] = depth;
  return extents;
}

Id3 Along(const GridStorage& grid, Id layer)
{
  Id3 point(0);
  point[AxisOf(grid)] = layer;
  return point;
}

GridStorage Layers(const GridStorage& grid, Id first, Id end)
{
  return grid.MakeView(GridCut::Box(Along(grid, first), WithDepth(grid, end - first)), grid.GetRank());
}

/// A grid like `model` with `depth` layers, in the memory of `device`.
GridStorage Place(const GridStorage& model, Id depth, DeviceAdapterId device)
{
  GridStorage grid = model.MakeSimilar();
  cont::Token token;
  grid.Overwrite(WithDepth(model, depth), { device, &token });
  return grid;
}

/// The bytes of `copies` of the grid and `fieldCopies` of each field, at a depth.
Id CountBytes(const StencilJob& job, Id depth, Id copies, Id fieldCopies)
{
  Id bytes = copies * job.Grid.CountBytesFor(WithDepth(job.Grid, depth));
  for (const GridStorage& field : job.Fields)
  {
    bytes += fieldCopies * field.CountBytesFor(WithDepth(field, depth));
  }
  return bytes;
}

void RunInCore(const StencilJob& job)
{
  const GridStorage grids[] = { job.Grid, job.Grid.MakeSimilar() };
  grids[1].Resize(job.Grid.GetExtents(), CopyFlag::Off);
  for (Id step = 0; step < job.Steps; ++step)
  {
    job.RunStep({ job.Options.Device, grids[step % 2], grids[1 - step % 2], job.Fields, Id3(0),
                  job.Grid.GetExtents(), Id3(0) });
  }
  if (job.Steps % 2 == 1)
  {
    job.Grid.IsView() ? job.Grid.CopyFrom(grids[1]) : job.Grid.Memory.MoveFrom(grids[1].Memory);
  }
}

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
    for (int copy = 0; copy < 3; ++copy)
    {
      Tiles.push_back(Place(job.Grid, depth, device));
    }
    for (std::vector<GridStorage>& fields : FieldTiles)
    {
      for (const GridStorage& field : job.Fields)
      {
        fields.push_back(Place(field, depth, device));
      }
    }
  }

  /// Sets aside the layers just outside this share, which will be overwritten before it has read them.
  void Begin(Id steps)
  {
    Steps = steps;
    Ghosts = steps * Job.Options.Radius;
    Low = Job.IsPeriodic ? First - Ghosts : Max(First - Ghosts, Id{ 0 });
    High = Job.IsPeriodic ? End + Ghosts : Min(End + Ghosts, GetGridDepth());
    Before = Place(Job.Grid, First - Low, cont::DeviceAdapterTagSerial{});
    After = Place(Job.Grid, High - End, cont::DeviceAdapterTagSerial{});
    CopyWrapped(Before, Job.Grid, Low);
    CopyWrapped(After, Job.Grid, End);
  }

  void Run()
  {
    const Id size = Depth - 2 * Ghosts;
    Load(0, First, Min(First + size, End));
    for (Id first = First, tile = 0; first < End; first += size, ++tile)
    {
      // While this tile is computed the next is loaded. That also reads its ghosts before this one is stored.
      const Id end = Min(first + size, End);
      Compute(tile, first, end);
      std::swap(Tiles[0], Tiles[2]);
      if (end < End)
      {
        Load(tile + 1, end, Min(end + size, End));
      }
      const Id low = Max(first - Ghosts, Low);
      Layers(Job.Grid, first, end).CopyFrom(Layers(Tiles[2], first - low, end - low));
    }
  }

private:
  Id GetGridDepth() const { return Job.Grid.GetExtents()[AxisOf(Job.Grid)]; }

  /// Fills `target` with the layers of `source` from `first`, going round its ends.
  void CopyWrapped(const GridStorage& target, const GridStorage& source, Id first) const
  {
    const Id period = GetGridDepth();
    const Id count = target.GetExtents()[AxisOf(target)];
    for (Id done = 0; done < count;)
    {
      const Id from = ((first + done) % period + period) % period;
      const Id length = Min(count - done, period - from);
      Layers(target, done, done + length).CopyFrom(Layers(source, from, from + length));
      done += length;
    }
  }

  void Load(Id tile, Id first, Id end)
  {
    std::optional<cont::cuda::ScopedStream> beside;
    if (Device == cont::DeviceAdapterTagCuda{})
    {
      beside.emplace();
    }
    const Id low = Max(first - Ghosts, Low);
    const Id high = Min(end + Ghosts, High);
    const auto take = [&](const GridStorage& source, Id origin, Id from, Id to)
    {
      if (from < to)
      {
        Layers(Tiles[0], from - low, to - low).CopyFrom(Layers(source, from - origin, to - origin));
      }
    };
    take(Before, Low, low, First);
    take(Job.Grid, 0, Max(low, First), Min(high, End));
    take(After, End, End, high);
    for (std::size_t field = 0; field < Job.Fields.size(); ++field)
    {
      CopyWrapped(Layers(FieldTiles[tile % 2][field], 0, high - low), Job.Fields[field], low);
    }
  }

  /// From the first of the tiles, and leaves the result there.
  void Compute(Id tile, Id first, Id end)
  {
    const Id low = Max(first - Ghosts, Low);
    const Id high = Min(end + Ghosts, High);
    std::vector<GridStorage> fields;
    for (const GridStorage& field : FieldTiles[tile % 2])
    {
      fields.push_back(Layers(field, 0, high - low));
    }
    for (Id left = Steps - 1; left >= 0; --left)
    {
      const Id from = Max(first - left * Job.Options.Radius, low);
      const Id to = Min(end + left * Job.Options.Radius, high);
      Job.RunStep({ Device, Layers(Tiles[0], 0, high - low), Layers(Tiles[1], 0, high - low), fields,
                    Along(Job.Grid, from - low), WithDepth(Job.Grid, to - from), Along(Job.Grid, low) });
      std::swap(Tiles[0], Tiles[1]);
    }
  }

  const StencilJob& Job;
  DeviceAdapterId Device;
  Id First;
  Id End;
  Id Depth;
  std::vector<GridStorage> Tiles;
  std::vector<GridStorage> FieldTiles[2];

  // Of the present pass: the layers that it may read are those from Low up to High.
  Id Steps = 0;
  Id Ghosts = 0;
  Id Low = 0;
  Id High = 0;
  GridStorage Before = Job.Grid.MakeSimilar();
  GridStorage After = Job.Grid.MakeSimilar();
};

DeviceAdapterId ChooseHostDevice(const StencilJob& job)
{
  if (job.Options.HostDevice == cont::DeviceAdapterTagCuda{})
  {
    Refuse(job, "HostDevice is CUDA, but must be Serial, TBB or OpenMP");
  }
  // The library's own default is the fastest host device. Listing the devices would start CUDA.
  const DeviceAdapterId fastest = cont::VTKMLIKE_JOIN(DeviceAdapterTag, VTKMLIKE_DEFAULT_DEVICE){};
  return job.Options.HostDevice == cont::DeviceAdapterTagAny{}
    ? fastest
    : cont::internal::ResolveDevice(job.Options.HostDevice, fastest, false);
}

/// Tiles are cut from the host's copy, unless the grid borrows GPU memory, which leaving would not free.
void PlaceForTiles(const GridStorage& grid, cont::internal::Access access)
{
  grid.Memory.ReturnToLender();
  if (!grid.Memory.IsBorrowed() || !grid.Memory.IsValidOn(cont::DeviceAdapterTagCuda{}))
  {
    // This brings the grid to the host even if it has only been filled so far.
    grid.Memory.Prepare(access, {});
    grid.Memory.ReleaseResourcesExecution();
  }
}

void RunInTiles(const StencilJob& job, Id limit, Id hostLayers)
{
  const Id layers = job.Grid.GetExtents()[AxisOf(job.Grid)];
  const Id radius = Max(job.Options.Radius, 1);
  const Id layerBytes = CountBytes(job, 1, 3, 2);
  const Id depth = limit / layerBytes;
  if (depth < 3 * radius)
  {
    Refuse(job,
           "the smallest tiles of this grid take " + std::to_string(3 * radius * layerBytes) +
             " bytes, but only " + std::to_string(limit) + " may be used");
  }

  // Ghosts of about 0.29 of a tile move the fewest bytes for each step. They must not outnumber its own
  // layers.
  const Id best = Max(Min(depth * 29 / 100, layers / 8) / radius, Id{ 1 });
  const Id most = Min(job.Options.StepsPerVisit > 0 ? job.Options.StepsPerVisit : best,
                      Min(depth / 3, Max(layers, radius)) / radius);
  const Id visit = DivideUp(job.Steps, DivideUp(job.Steps, most));
  const Id ghosts = 2 * visit * radius;

  for (const GridStorage& field : job.Fields)
  {
    PlaceForTiles(field, cont::internal::Access::Read);
  }
  PlaceForTiles(job.Grid, cont::internal::Access::ReadWrite);

  std::vector<Tiler> tilers;
  const Id split = layers - hostLayers;
  if (split > 0)
  {
    tilers.emplace_back(job, job.Options.Device, 0, split, Min(depth, split + ghosts));
  }
  if (hostLayers > 0)
  {
    tilers.emplace_back(job, ChooseHostDevice(job), split, layers,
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

void Validate(const StencilJob& job)
{
  const StencilOptions& options = job.Options;
  const Id3 extents = job.Grid.GetExtents();
  if (job.Steps < 0 || options.Radius < 0 || options.MemoryLimit < 0 || options.StepsPerVisit < 0)
  {
    Refuse(job, "the number of steps, Radius, MemoryLimit and StepsPerVisit cannot be negative");
  }
  if (!(options.HostShare >= 0 && options.HostShare <= 1))
  {
    Refuse(job, "HostShare is " + std::to_string(options.HostShare) + ", but must be from 0 to 1");
  }
  if (job.Grid.Memory.IsBorrowed() && job.Grid.Memory.IsReadOnly())
  {
    Refuse(job, "the grid is in memory that is read-only, or whose values overlap");
  }
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    if (job.IsPeriodic && extents[axis] > 1 && extents[axis] < options.Radius)
    {
      Refuse(job,
             "the radius is " + std::to_string(options.Radius) + ", but the grid repeats after " +
               std::to_string(extents[axis]) + " points");
    }
  }
  for (const GridStorage& field : job.Fields)
  {
    if (field.GetExtents() != extents || field.GetRank() != job.Grid.GetRank())
    {
      Refuse(job, "a field argument does not have the extents of the grid");
    }
    cont::internal::Region regions[2];
    field.GetRegions(regions);
    job.Grid.GetRegions(regions + 1);
    if (FindOverlap(regions[0], regions[1]) != cont::internal::Overlap::None)
    {
      Refuse(job, "a field argument overlaps the grid that is being changed");
    }
  }
}

void RunSteps(const StencilJob& job)
{
  const StencilOptions& options = job.Options;
  const Id layers = job.Grid.GetExtents()[AxisOf(job.Grid)];
  const auto hostLayers = static_cast<Id>(std::llround(options.HostShare * static_cast<Float64>(layers)));

  // A view brings all of its owner along. What is on the device already takes no more of its room.
  Id needed = CountBytes(job, layers, 1, 0);
  Id room = cont::internal::GetRoom(options.Device) / 16 * 15;
  const auto count = [&](const GridStorage& grid)
  {
    needed += grid.Memory.GetNumberOfBytes();
    room += grid.Memory.IsValidOn(options.Device) && options.Device == cont::DeviceAdapterTagCuda{}
      ? grid.Memory.GetNumberOfBytes()
      : 0;
  };
  count(job.Grid);
  std::for_each(job.Fields.begin(), job.Fields.end(), count);

  const Id limit = options.MemoryLimit > 0 ? Min(options.MemoryLimit, room) : room;
  const bool isInCore = needed <= limit && hostLayers == 0;
  isInCore ? RunInCore(job) : RunInTiles(job, limit, hostLayers);
}

} // namespace

void RunStencil(const StencilJob& job)
{
  Validate(job);
  if (job.Steps > 0 && job.Grid.GetNumberOfValues() > 0)
  {
    // A simulation changes its own memory between calls, and tells no one.
    job.Grid.Memory.TrustLender();
    for (const GridStorage& field : job.Fields)
    {
      field.Memory.TrustLender();
    }
    RunSteps(job);
  }
  job.Grid.Memory.ReturnToLender();
}

} // namespace vtkmlike::worklet::internal
