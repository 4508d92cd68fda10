// The worklets of SeriesPathline. A *stretch* is what one interval of a series adds to the lines.
#pragma once

#include "../FieldMaps.h"
#include "Walker.h"

namespace vtkmlike::filter::internal
{

/// How far a seed has come. While it goes on, its Ending is Time.
struct SeedProgress
{
  Vec3f_64 Position;
  Id Steps;
  /// In its last step.
  Float64 Speed;
};

struct StartProgress : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn seed, FieldOut ending, FieldOut);

  VTKMLIKE_EXEC void operator()(const Particle& seed, UInt8& ending, SeedProgress& progress) const
  {
    ending = static_cast<UInt8>(Ending::Time);
    progress = { seed.GetPosition(), 0, 0 };
  }
};

struct HasTimeLeft : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn ending, FieldOut);

  VTKMLIKE_EXEC void operator()(UInt8 ending, UInt8& has) const
  {
    has = ending == static_cast<UInt8>(Ending::Time);
  }
};

/// The particle's id is its seed's index.
struct ResumeSeed : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn seed, WholeArrayIn progress, FieldOut);

  Float64 Time;

  VTKMLIKE_EXEC void operator()(Id seed, const auto& progress, Particle& particle) const
  {
    particle = Particle(progress.Get(seed).Position, seed, progress.Get(seed).Steps, {}, Time);
  }
};

struct PutEnding : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn seed, FieldIn ending, WholeArrayInOut endings);

  VTKMLIKE_EXEC void operator()(Id seed, UInt8 ending, const auto& endings) const
  {
    endings.Set(seed, ending);
  }
};

/// How often the flow would cross a cell in `Duration`.
struct CountCrossings : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn cell, WholeCellSetIn<>, AsPoint<WholeArrayIn>, ExecObject, FieldOut);

  Float64 Duration;

  VTKMLIKE_EXEC void operator()(
    Id cell, const AnyCells& cells, const AnyPoints& points, const Flow& flow, Float32& crossings) const
  {
    const AnyIds ids = cells.GetIndices(cell);
    Vec3f_64 low(Infinity64());
    Vec3f_64 high(NegativeInfinity64());
    Float64 speed = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const Vec3f_64 corner = AnyPoints::GetSlowly(points, ids[i]);
      low = Min(low, corner);
      high = Max(high, corner);
      speed = Max(speed, Norm(flow.Velocities.Get(flow.IsInCells ? cell : ids[i])));
    }
    const Float64 width = Max(Max(high[0] - low[0], high[1] - low[1]), high[2] - low[2]);
    const bool counts = width > 0 && IsFinite(speed) && !flow.Is(cell, CellClassification::Hidden);
    crossings = counts ? static_cast<Float32>(Min(speed * Duration / width, 1e30)) : 0;
  }
};

/// What the points of a stretch are. A point's `Rank` is its place in its seed's line, or -1 if the stretch
/// before has it too.
struct StretchPoint
{
  Id Seed;
  Id Rank;
};

struct FollowStretch : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn line,
                                FieldIn seed,
                                WholeCellSetIn<>,
                                AsPoint<WholeArrayIn>,
                                WholeArrayIn endings,
                                WholeArrayInOut progress,
                                WholeArrayOut times,
                                WholeArrayOut owners);

  Float64 From;
  Float64 To;
  /// Its sign is that of `To - From`.
  Float64 Step;

  VTKMLIKE_EXEC void operator()(Id line,
                                Id seed,
                                const AnyCells& lines,
                                const AnyPoints& points,
                                const auto& endings,
                                const auto& progress,
                                const auto& times,
                                const auto& owners) const
  {
    const AnyIds ids = lines.GetIndices(line);
    const auto ending = static_cast<Ending>(endings.Get(seed));
    SeedProgress own = progress.Get(seed);
    Float64 time = From;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const Vec3f_64 place = AnyPoints::GetSlowly(points, ids[i]);
      const Float64 length = Norm(place - own.Position);
      const bool isLast = i + 1 == ids.Count;
      const Float64 before = time;
      time = isLast && ending == Ending::Time ? To : Clamp(From + i * Step, Min(From, To), Max(From, To));
      if (isLast && ending != Ending::Time && ending != Ending::Steps &&
          length < own.Speed * Abs(time - before))
      {
        time = before + CopySign(length / own.Speed, Step);
      }
      own.Speed = time != before ? length / Abs(time - before) : own.Speed;
      own.Position = place;
      times.Set(ids[i], time);
      owners.Set(ids[i], StretchPoint{ seed, i == 0 && own.Steps > 0 ? -1 : own.Steps + i });
    }
    own.Steps += ids.Count - 1;
    progress.Set(seed, own);
  }
};

/// Where a point lies between its samples of the two steps, of which the later follow all the earlier.
struct WeighSteps : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn point, FieldIn time, FieldIn isOutsideLater, FieldOut);

  Float64 From;
  Float64 To;
  Id Points;

  VTKMLIKE_EXEC void operator()(Id point, Float64 time, UInt8 isOutsideLater, EdgePoint& edge) const
  {
    edge = { point, isOutsideLater != 0 ? point : Points + point, (time - From) / (To - From) };
  }
};

struct MeasureLine : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn progress, FieldIn ending, FieldOut ends, FieldOut points);

  bool IsForward;

  VTKMLIKE_EXEC void operator()(const SeedProgress& progress,
                                UInt8 ending,
                                Vec<UInt8, 2>& ends,
                                Id& points) const
  {
    ends = Vec<UInt8, 2>(0);
    ends[IsForward ? 0 : 1] = ending;
    points = progress.Steps + (progress.Steps > 0 ? 1 : 0);
  }
};

/// Gives each point of the lines its time, and its index among all stretches' points. This stretch's start at
/// `First`.
struct OrderStretch : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn point,
                                FieldIn owner,
                                FieldIn time,
                                WholeArrayIn starts,
                                WholeArrayOut times,
                                WholeArrayOut order);

  Id First;

  VTKMLIKE_EXEC void operator()(Id point,
                                const StretchPoint& owner,
                                Float64 time,
                                const Ids& starts,
                                const auto& times,
                                const auto& order) const
  {
    if (owner.Rank >= 0)
    {
      times.Set(starts.Get(owner.Seed) + owner.Rank, time);
      order.Set(starts.Get(owner.Seed) + owner.Rank, First + point);
    }
  }
};

} // namespace vtkmlike::filter::internal
