// The layout of a pass of several steps on the host: its tiles, and the rings of planes in a thread's
// scratch.
#pragma once

#include <vtkmlike/internal/DivideUp.h>
#include <vtkmlike/worklet/internal/PassCall.h>

namespace vtkmlike::worklet::internal
{

using vtkmlike::internal::DivideUp;

/// A row's first kept point is at a multiple of this many points, and so starts a cache line or a vector.
inline constexpr Id RowUnit = 16;

/// The points from `First` up to `End`, in the pass's axes.
struct PassBox
{
  Id3 First;
  Id3 End;

  PassBox Grow(const Id3& layers) const { return { First - layers, End + layers }; }
  PassBox Within(const PassBox& other) const { return { Max(First, other.First), Min(End, other.End) }; }
  bool Has(IdComponent axis, Id index) const { return index >= First[axis] && index < End[axis]; }
};

/// What all the tiles of a pass share.
struct CachePass
{
  const PassPlan& Plan;
  std::span<const CacheSlot> Slots;
  std::size_t States;
  std::size_t Outputs;
  cont::internal::FunctionRef<const PlaneStep&> Step;
  /// The stencil's radius along each of the pass's axes.
  Id3 Radius;
  /// The most points that a tile keeps.
  Id3 Size{};

  /// A state has a ring for each step. A field has one, which is long enough for them all.
  Id CountRings(std::size_t slot) const { return slot < States ? Plan.Steps : 1; }
  Id GetRingLength(std::size_t slot) const { return (slot < States ? 2 : Plan.Steps + 1) * Radius[2] + 1; }

  Id GetMargin() const { return DivideUp(Plan.Steps * Radius[0], RowUnit) * RowUnit; }
  Id GetPitch() const { return DivideUp(Size[0], RowUnit) * RowUnit + 2 * GetMargin(); }
  Id GetHeight() const { return Size[1] + 2 * Plan.Steps * Radius[1]; }

  /// The bytes that one point of a plane takes in all the rings together.
  Id CountBytes() const
  {
    Id bytes = 0;
    for (std::size_t slot = 0; slot < Slots.size(); ++slot)
    {
      bytes += CountRings(slot) * GetRingLength(slot) * Slots[slot].ValueBytes;
    }
    return bytes;
  }

  /// The points that have values: those of the grid, and with a slot also its ghosts.
  PassBox GetDomain(const CacheSlot* slot = nullptr) const
  {
    PassBox box{ Id3(0), Plan.Whole };
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const auto count = [&](int side)
      {
        const bool isGhost =
          slot != nullptr && slot->IsAround && slot->Faces[axis][side].Kind == HaloKind::Ghosts;
        return Plan.Periodic[axis] ? Id{ 1 } << 61 : (isGhost ? Radius[axis] : 0);
      };
      box.First[axis] -= count(0);
      box.End[axis] += count(1);
    }
    return box;
  }
};

/// Chooses how many tiles to cut along each axis. They get long rows, as many as fit the scratch, and there
/// are enough tiles to keep the threads evenly busy. No tile is so small that the points which it shares with
/// others would be most of its work.
Id3 CountTiles(const CachePass& pass, Id threads);

} // namespace vtkmlike::worklet::internal
