// The worklets that make the walkers' steps into points and cells. `starts` gives each seed's first point.
#pragma once

#include "Walker.h"

namespace vtkmlike::filter::internal
{

struct OfPaths : OneForm<WorkletMapField>
{
  /// How many walkers go forward: one for each seed, or none. Any others, after them, go backward.
  Id Forward;
  /// Whether a seed gives a line, or only the point where it ends.
  bool AreLines;

  /// A seed's walker forward and backward. One that is not traced has no steps and no ending.
  VTKMLIKE_INLINE Walker GetWalker(const auto& walkers, Id seed, bool isForward) const
  {
    const bool isTraced = isForward ? Forward > 0 : walkers.GetNumberOfValues() > Forward;
    return isTraced ? walkers.Get(isForward ? seed : Forward + seed) : Walker{ .End = Ending::None };
  }
};

struct MeasurePath : OfPaths
{
  using ControlSignature = void(FieldIn seed, WholeArrayIn walkers, FieldOut ends, FieldOut points);

  VTKMLIKE_EXEC void operator()(Id seed, const auto& walkers, Vec<UInt8, 2>& ends, Id& points) const
  {
    const Walker forward = GetWalker(walkers, seed, true);
    const Walker backward = GetWalker(walkers, seed, false);
    ends = { static_cast<UInt8>(forward.End), static_cast<UInt8>(backward.End) };
    points = AreLines ? forward.Steps + backward.Steps + (forward.Steps + backward.Steps > 0) : 1;
  }
};

/// Moves what a round has recorded to the points. An item is one of its slots.
struct PutStep : OfPaths
{
  using ControlSignature = void(FieldIn slot, ExecObject round, WholeArrayIn starts, WholeArrayOut values);

  template <typename Values>
  VTKMLIKE_EXEC void operator()(Id slot,
                                const Round::OnDevice& round,
                                const Ids& starts,
                                const Values& values) const
  {
    const Id walker = round.Active.Get(slot / round.Room);
    const Id step = round.Done + slot % round.Room + 1;
    const Id seed = walker < Forward ? walker : walker - Forward;
    if (step <= round.Walkers.Get(walker).Steps && starts.Get(seed) < starts.Get(seed + 1))
    {
      const Id point =
        starts.Get(seed) + GetWalker(round.Walkers, seed, false).Steps + (walker < Forward ? step : -step);
      if constexpr (std::is_same_v<typename Values::ValueType, Id>)
      {
        values.Set(point, round.Cells.Get(slot));
      }
      else
      {
        values.Set(point, round.Places.Get(slot));
      }
    }
  }
};

struct WritePath : OfPaths
{
  using ControlSignature = void(FieldIn seed, WholeArrayIn starts, CellsOut);

  VTKMLIKE_EXEC void operator()(Id seed, const Ids& starts, exec::CellWriter& writer) const
  {
    if (const Id end = starts.Get(seed + 1); starts.Get(seed) < end)
    {
      writer.Begin(AreLines ? CELL_SHAPE_POLY_LINE : CELL_SHAPE_VERTEX, seed);
      for (Id point = starts.Get(seed); point < end; ++point)
      {
        writer.Add(point);
      }
    }
  }
};

struct GetSeedId : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(const Particle& seed, Id& id) const { id = seed.GetID(); }
};

} // namespace vtkmlike::filter::internal
