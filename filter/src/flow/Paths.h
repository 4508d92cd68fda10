// The worklets that make the walkers' steps into points and cells. `starts` gives each seed's first point.
#pragma once

#include "../Labels.h"
#include "Walker.h"

namespace vtkmlike::filter::internal
{

/// The name of the coordinates of every result that is made of paths.
inline constexpr const char* PathCoordinates = "coordinates";

/// Adds the cell fields "id" and "ending". `sources` has each cell's seed, `ids` each seed's id, and `ends`
/// each seed's Ending forward and backward.
inline void AddSeedFields(DataSet& paths,
                          const ArrayHandle<Id>& sources,
                          const ArrayHandle<Id>& ids,
                          const ArrayHandle<Vec<UInt8, 2>>& ends)
{
  paths.AddField(AsLabels(cont::make_FieldCell("id", Pick(ids, sources))));
  cont::Field ending = cont::make_FieldCell("ending", Gather(ends, sources));
  ending.SetComponentNames({ "forward", "backward" });
  paths.AddField(AsLabels(ending));
}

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
  using ControlSignature =
    void(FieldIn seed, WholeArrayIn walkers, FieldOut ends, FieldOut behind, FieldOut points);

  VTKMLIKE_EXEC void operator()(
    Id seed, const auto& walkers, Vec<UInt8, 2>& ends, Id& behind, Id& points) const
  {
    const Walker forward = GetWalker(walkers, seed, true);
    const Walker backward = GetWalker(walkers, seed, false);
    ends = { static_cast<UInt8>(forward.End), static_cast<UInt8>(backward.End) };
    behind = backward.Steps;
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

struct WritePath : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn line, WholeArrayIn starts, CellsOut);

  UInt8 Shape;

  VTKMLIKE_EXEC void operator()(Id line, const Ids& starts, exec::CellWriter& writer) const
  {
    if (const Id end = starts.Get(line + 1); starts.Get(line) < end)
    {
      writer.Begin(Shape, line);
      for (Id point = starts.Get(line); point < end; ++point)
      {
        writer.Add(point);
      }
    }
  }
};

/// Joins one of the `drawn` lines to the next. `behind` is how many of a line's points come before its seed.
struct SweepPaths : OneForm<WorkletMapField>
{
  using ControlSignature =
    void(FieldIn index, WholeArrayIn drawn, WholeArrayIn starts, WholeArrayIn behind, CellsOut);

  VTKMLIKE_EXEC void operator()(
    Id index, const Ids& drawn, const Ids& starts, const Ids& behind, exec::CellWriter& writer) const
  {
    const Id2 lines(drawn.Get(index), drawn.Get(index + 1));
    const Id2 first(starts.Get(lines[0]), starts.Get(lines[1]));
    const Id2 last(starts.Get(lines[0] + 1) - 1, starts.Get(lines[1] + 1) - 1);
    const Id2 before(behind.Get(lines[0]), behind.Get(lines[1]));
    const Id2 after = last - first - before;
    Id2 front = first;
    for (Id step = 1 - Max(before[0], before[1]); step <= Max(after[0], after[1]); ++step)
    {
      for (IdComponent side = 0; side < 2; ++side)
      {
        if (step > -before[side] && step <= after[side])
        {
          writer.Begin(CELL_SHAPE_TRIANGLE, lines[0]);
          writer.Add(front[0]);
          writer.Add(front[1]);
          writer.Add(++front[side]);
        }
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
