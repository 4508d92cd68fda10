// Several steps in one pass on the host. A thread marches along a tile, and keeps a ring of the last few
// planes for each step in its scratch, which is small enough for its cache. The halos are written around
// those planes, so the worklet's loop has no test for a face, whatever they are.
#include "CachePass.h"

#include <vtkmlike/cont/RuntimeDeviceInformation.h>

#include <atomic>
#include <cstring>

namespace vtkmlike::worklet::internal
{

namespace
{

Id Modulo(Id index, Id extent)
{
  return index >= 0 && index < extent ? index : (index % extent + extent) % extent;
}

/// Calls `visit(first, count, wrapped)` for pieces of a range, cut where it goes round a period.
void ForEachPiece(Id first, Id end, Id start, Id period, const auto& visit)
{
  while (first < end)
  {
    const Id wrapped = Modulo(first - start, period);
    const Id count = Min(end - first, period - wrapped);
    visit(first, count, wrapped);
    first += count;
  }
}

void CopyValue(std::byte* to, const void* from, Id bytes)
{
  // A constant size spares the usual types a call.
  if (bytes == 4)
  {
    std::memcpy(to, from, 4);
  }
  else if (bytes == 8)
  {
    std::memcpy(to, from, 8);
  }
  else
  {
    std::memcpy(to, from, static_cast<std::size_t>(bytes));
  }
}

/// One thread's march over one tile after another. Level 0 is the values before the first step.
class Marcher
{
public:
  Marcher(const CachePass& pass, std::byte* scratch)
    : Job(pass)
    , Memory(pass.Slots.size() + pass.Outputs)
  {
    for (std::size_t slot = 0; slot < pass.Slots.size(); ++slot)
    {
      const Id rowBytes = pass.GetPitch() * pass.Slots[slot].ValueBytes;
      const Id planeBytes = DivideUp(rowBytes * pass.GetHeight(), 64) * 64;
      Rings.push_back(
        { scratch, rowBytes, planeBytes, pass.GetRingLength(slot), pass.GetDomain(&pass.Slots[slot]) });
      scratch += pass.CountRings(slot) * pass.GetRingLength(slot) * planeBytes;
    }
  }

  void Run(const PassBox& kept)
  {
    const Id steps = Job.Plan.Steps;
    Kept = kept;
    Corner = kept.First - Id3(Job.GetMargin(), steps * Job.Radius[1], steps * Job.Radius[2]);
    for (Id z = Corner[2]; z < kept.End[2] + steps * Job.Radius[2]; ++z)
    {
      for (std::size_t slot = 0; slot < Rings.size(); ++slot)
      {
        Complete(slot, 0, z, {});
      }
      for (Id level = 1; level <= steps; ++level)
      {
        Advance(level, z - level * Job.Radius[2]);
      }
    }
  }

private:
  /// The rings of one slot, which lie one after another in the scratch.
  struct RingSet
  {
    std::byte* Start;
    Id RowBytes;
    Id PlaneBytes;
    Id Length;
    PassBox Domain;
  };

  /// The points of a level that the result depends on.
  PassBox GetCone(Id level) const { return Kept.Grow(Job.Radius * (Job.Plan.Steps - level)); }

  /// Where a point of a level lies in a slot's ring.
  PlaneMemory FindRing(std::size_t slot, Id level, const Id3& point) const
  {
    const RingSet& rings = Rings[slot];
    const Id3 offset = point - Corner;
    return { rings.Start + (slot < Job.States ? level : 0) * rings.Length * rings.PlaneBytes +
               offset[1] * rings.RowBytes + offset[0] * Job.Slots[slot].ValueBytes,
             rings.RowBytes, rings.PlaneBytes,
             static_cast<UInt32>(offset[2]) % static_cast<UInt32>(rings.Length),
             static_cast<UInt32>(rings.Length) };
  }

  /// As FindRing, but `Start` is in the point's own plane. The last level has no ring, and is the pass's
  /// output.
  PlaneMemory FindPlane(std::size_t slot, Id level, const Id3& point) const
  {
    if (level == Job.Plan.Steps)
    {
      const PassBlock& out = Job.Slots[slot].Out;
      const Id bytes = Job.Slots[slot].ValueBytes;
      return { static_cast<std::byte*>(out.Origin) + Dot(point - out.Start, out.Strides) * bytes,
               out.Strides[1] * bytes, 0, 0, 1 };
    }
    PlaneMemory memory = FindRing(slot, level, point);
    memory.Start += memory.Current * memory.PlaneBytes;
    return memory;
  }

  /// Makes plane `z` of a level from the level before.
  void Advance(Id level, Id z)
  {
    const PassBox box = GetCone(level).Within(Job.GetDomain());
    const bool isComputed = box.Has(2, z);
    if (isComputed)
    {
      for (std::size_t slot = 0; slot < Rings.size(); ++slot)
      {
        for (Id near = z == box.First[2] ? z - Job.Radius[2] : z + Job.Radius[2]; near <= z + Job.Radius[2];
             ++near)
        {
          FillPlane(slot, level - 1, near);
        }
      }
      Compute(level, box, z);
    }
    for (std::size_t slot = 0; level < Job.Plan.Steps && slot < Job.States; ++slot)
    {
      Complete(slot, level, z, isComputed ? box : PassBox{});
    }
  }

  void Compute(Id level, const PassBox& box, Id z)
  {
    const Id3 whole = Job.Plan.Whole;
    const std::size_t slots = Rings.size();
    const auto computeRows = [&](Id y, Id height, Id wrappedY)
    {
      ForEachPiece(box.First[0], box.End[0], 0, whole[0],
                   [&](Id x, Id width, Id wrappedX)
                   {
                     for (std::size_t slot = 0; slot < Memory.size(); ++slot)
                     {
                       Memory[slot] = slot < slots ? FindRing(slot, level - 1, { x, y, z })
                                                   : FindPlane(slot - slots, level, { x, y, z });
                     }
                     Job.Step({ Memory.data(),
                                Memory.data() + slots,
                                { wrappedX, wrappedY, Modulo(z, whole[2]) },
                                width,
                                height });
                   });
    };
    ForEachPiece(box.First[1], box.End[1], 0, whole[1], computeRows);

    const Id3 first(box.First[0], box.First[1], z);
    for (std::size_t slot = Job.Outputs; slot < Job.States; ++slot)
    {
      const PlaneMemory from = FindPlane(slot - Job.Outputs, level - 1, first);
      const PlaneMemory to = FindPlane(slot, level, first);
      for (Id row = 0; row < box.End[1] - box.First[1]; ++row)
      {
        std::memcpy(to.Start + row * to.RowBytes, from.Start + row * from.RowBytes,
                    static_cast<std::size_t>((box.End[0] - box.First[0]) * Job.Slots[slot].ValueBytes));
      }
    }
  }

  /// Gives a plane what it needs besides the `computed` points: the others from the pass's input, and around
  /// them the halos in x and across.
  void Complete(std::size_t slot, Id level, Id z, const PassBox& computed)
  {
    const CacheSlot& source = Job.Slots[slot];
    const PassBox cone = GetCone(level);
    const PassBox box = cone.Within(Rings[slot].Domain);
    if (!box.Has(2, z))
    {
      return;
    }
    const Id bytes = source.ValueBytes;
    const PlaneMemory plane = FindPlane(slot, level, { box.First[0], box.First[1], z });
    const auto find = [&](Id x, Id y)
    { return plane.Start + (y - box.First[1]) * plane.RowBytes + (x - box.First[0]) * bytes; };

    const PassBlock& in = source.In;
    const auto load = [&](Id first, Id end, Id y)
    {
      ForEachPiece(first, end, in.Start[0], in.Extents[0],
                   [&](Id x, Id count, Id wrapped)
                   {
                     const Id3 point(wrapped, Modulo(y - in.Start[1], in.Extents[1]),
                                     Modulo(z - in.Start[2], in.Extents[2]));
                     std::memcpy(find(x, y),
                                 static_cast<const std::byte*>(in.Origin) + Dot(point, in.Strides) * bytes,
                                 static_cast<std::size_t>(count * bytes));
                   });
    };
    for (Id y = box.First[1]; y < box.End[1]; ++y)
    {
      const bool isComputed = computed.Has(1, y);
      load(box.First[0], isComputed ? computed.First[0] : box.End[0], y);
      load(isComputed ? computed.End[0] : box.End[0], box.End[0], y);
    }
    if (!source.IsAround)
    {
      return;
    }

    const PassBox padded = box.Grow(Job.Radius).Within(cone);
    ForEachOutside(source, 0, padded, box,
                   [&](Id x, const CacheSlot::Face& face, Id inside)
                   {
                     for (Id y = box.First[1]; y < box.End[1]; ++y)
                     {
                       CopyValue(find(x, y), face.Kind == HaloKind::Constant ? face.Value : find(inside, y),
                                 bytes);
                     }
                   });
    ForEachOutside(source, 1, padded, box,
                   [&](Id y, const CacheSlot::Face& face, Id inside)
                   {
                     FillRow(find(padded.First[0], y), find(padded.First[0], inside), face,
                             padded.End[0] - padded.First[0], bytes);
                   });
  }

  /// Makes a plane that lies past a face from those inside. It does nothing to any other.
  void FillPlane(std::size_t slot, Id level, Id z)
  {
    const CacheSlot& source = Job.Slots[slot];
    const PassBox& domain = Rings[slot].Domain;
    if (domain.Has(2, z) || !source.IsAround)
    {
      return;
    }
    const PassBox box = GetCone(level).Within(domain.Grow(Job.Radius));
    const CacheSlot::Face& face = source.Faces[2][z < 0 ? 0 : 1];
    const PlaneMemory to = FindPlane(slot, level, { box.First[0], box.First[1], z });
    const PlaneMemory from = FindPlane(slot, level, { box.First[0], box.First[1], Fold(source, 2, z) });
    for (Id row = 0; row < box.End[1] - box.First[1]; ++row)
    {
      FillRow(to.Start + row * to.RowBytes, from.Start + row * from.RowBytes, face, box.End[0] - box.First[0],
              source.ValueBytes);
    }
  }

  /// The index that stands for one past a face, as in a HaloPortal.
  Id Fold(const CacheSlot& slot, IdComponent axis, Id index) const
  {
    const Id extent = Job.Plan.Whole[axis];
    const PassBox domain = Job.GetDomain(&slot);
    const bool isLow = index < 0;
    if (slot.Faces[axis][isLow ? 0 : 1].Kind != HaloKind::Mirror)
    {
      return isLow ? 0 : extent - 1;
    }
    return isLow ? Min(-index, domain.End[axis] - 1) : Max(2 * (extent - 1) - index, domain.First[axis]);
  }

  /// Calls `visit(index, face, inside)` for each index along `axis` that is in `padded` but not in `box`.
  template <typename Visit>
  void ForEachOutside(const CacheSlot& slot,
                      IdComponent axis,
                      const PassBox& padded,
                      const PassBox& box,
                      const Visit& visit) const
  {
    for (Id index = padded.First[axis]; index < box.First[axis]; ++index)
    {
      visit(index, slot.Faces[axis][0], Fold(slot, axis, index));
    }
    for (Id index = box.End[axis]; index < padded.End[axis]; ++index)
    {
      visit(index, slot.Faces[axis][1], Fold(slot, axis, index));
    }
  }

  static void FillRow(std::byte* to, const std::byte* from, const CacheSlot::Face& face, Id count, Id bytes)
  {
    if (face.Kind != HaloKind::Constant)
    {
      std::memcpy(to, from, static_cast<std::size_t>(count * bytes));
      return;
    }
    for (Id index = 0; index < count; ++index)
    {
      CopyValue(to + index * bytes, face.Value, bytes);
    }
  }

  const CachePass& Job;
  std::vector<RingSet> Rings;
  /// What a PlaneStep's `In` and `Out` point into.
  std::vector<PlaneMemory> Memory;
  PassBox Kept{};
  /// The first point of the scratch's planes, and the first plane.
  Id3 Corner{};
};

} // namespace

void RunInCache(cont::internal::Launch& launch,
                const PassPlan& plan,
                IdComponent rank,
                std::span<const CacheSlot> slots,
                std::size_t states,
                std::size_t outputs,
                cont::internal::FunctionRef<const PlaneStep&> step)
{
  CachePass pass{ plan,    slots, states,
                  outputs, step,  Id3(plan.Radius, rank == 3 ? plan.Radius : 0, plan.Radius) };
  const Id threads = cont::GetNumberOfThreads(launch.GetDevice());
  const Id3 tiles = CountTiles(pass, threads);
  const Id3 extents = plan.End - plan.First;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    pass.Size[axis] = DivideUp(extents[axis], tiles[axis]);
  }

  const Id workers = Min(threads, ReduceProduct(tiles));
  // Each plane may be rounded up to a cache line.
  const Id bytes = DivideUp((pass.GetPitch() * pass.GetHeight() + 64) * pass.CountBytes(), 64) * 64;
  auto* const scratch = static_cast<std::byte*>(launch.Allocate(workers * bytes));
  const exec::internal::ErrorMessageBuffer errors = launch.GetErrorBuffer();
  std::atomic<Id> next{ 0 };
  launch.RunTiles(
    workers,
    [&](Id worker)
    {
      Marcher marcher(pass, scratch + worker * bytes);
      for (Id tile = next++; tile < ReduceProduct(tiles) && !errors.IsErrorRaised(); tile = next++)
      {
        const Id3 index = exec::internal::Unflatten(tile, tiles[0], tiles[1]);
        marcher.Run({ plan.First + extents * index / tiles, plan.First + extents * (index + 1) / tiles });
      }
    });
}

} // namespace vtkmlike::worklet::internal
