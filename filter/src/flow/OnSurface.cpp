// Steps over flat cells. A walker moves within one triangle at a time, and at its border picks the next from
// those that touch that place. So cells need share no points, and may meet at any angle.
#include "TriangleTree.h"
#include "Walker.h"

#include <vtkmlike/exec/ParametricCoordinates.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>

namespace vtkmlike::filter::internal
{

namespace
{

/// As a share of a triangle's size, a distance that is only rounding.
constexpr Float64 Negligible = 1e-7;

/// A way on: through a triangle, or along one of its edges.
struct Way
{
  Id Number = -1;
  Vec3f_64 From{ 0, 0, 0 };
  /// The edge's direction, or zero.
  Vec3f_64 Edge{ 0, 0, 0 };
  /// The greater, the better.
  Float64 Merit = 0;
};

/// What the triangles that touch a place offer.
struct Survey
{
  Way Through;
  /// The fastest way along an edge that the flow presses against.
  Way Along;
  /// How many can be walked on, and why another cannot.
  Id Open = 0;
  Ending Bar = Ending::None;
};

struct Surface
{
  TriangleTree Tree;
  /// The input's cells, and which of them each triangle is part of.
  AnyCells Cells;
  Ids Sources;
  Flow Field;
  Rules Limits;

  /// A vector field at a point of a triangle. A little beyond the triangle, it is extrapolated.
  VTKMLIKE_EXEC __attribute__((noinline)) Vec3f_64 Interpolate(const ArrayPortalAny<Vec3f_64>& values,
                                                               Id number,
                                                               const Triangle& triangle,
                                                               const Vec3f_64& point) const
  {
    const Id cell = Sources.Get(number);
    if (Field.IsInCells)
    {
      return values.Get(cell);
    }
    const AnyIds ids = Cells.GetIndices(cell);
    if (Vec3f_64 within(0); ids.Count == 4 &&
        exec::WorldCoordinatesToParametricCoordinates(CellPoints(Tree.Points, ids), point, CELL_SHAPE_QUAD,
                                                      within) == ErrorCode::Success &&
        MagnitudeSquared(within) < 8)
    {
      Vec3f_64 value(0);
      exec::CellInterpolate(AtPoints<AnyPoints>{ values, ids }, within, CELL_SHAPE_QUAD, value);
      return value;
    }
    const AnyIds corners = Tree.Cells.GetIndices(number);
    const Vec3f_64 weights = triangle.Weigh(point);
    const Vec3f_64 first = values.Get(corners[0]);
    return first + weights[1] * (values.Get(corners[1]) - first) +
      weights[2] * (values.Get(corners[2]) - first);
  }

  /// The velocity's part along a triangle or, if given, an edge, when the walker has gone on for `duration`.
  VTKMLIKE_EXEC __attribute__((noinline)) Vec3f_64 FindVelocity(const Walker& walker,
                                                                Id number,
                                                                const Triangle& triangle,
                                                                const Vec3f_64& point,
                                                                const Vec3f_64& edge = Vec3f_64(0),
                                                                Float64 duration = 0) const
  {
    Vec3f_64 velocity = Interpolate(Field.Velocities, number, triangle, point);
    if (Field.Changes)
    {
      velocity =
        Mix(velocity, Interpolate(Field.Later, number, triangle, point), Limits.FindPhase(walker, duration));
    }
    const Vec3f_64 part = edge != Vec3f_64(0) ? edge * Dot(edge, velocity)
                                              : velocity - triangle.Normal * Dot(triangle.Normal, velocity);
    // Of a flow straight through the surface, only rounding is left.
    return Norm(part) < 1e-12 * Norm(velocity) ? Vec3f_64(0) : part;
  }

  /// Gaps up to this width are stepped over.
  VTKMLIKE_INLINE Float64 FindReach(const Triangle& triangle) const
  {
    return Min(1e-5 * triangle.Size + Tree.Precision * Norm(triangle.Corners[0]), 1e-3 * triangle.Size);
  }

  /// Surveys the triangles at `place`, each with the flow that it has at the walker's position.
  VTKMLIKE_EXEC __attribute__((noinline)) Survey LookAround(const Walker& walker,
                                                            const Vec3f_64& place,
                                                            Float64 reach) const
  {
    Survey survey;
    const auto visit = [&](Id number, const Triangle& triangle, const Vec3f_64& from)
    {
      // A duplicate lies on its original, and would make a rim seem to have cells on both sides.
      if (Field.Is(Sources.Get(number), CellClassification::Ghost))
      {
        return;
      }
      const Vec3f_64 velocity = FindVelocity(walker, number, triangle, walker.Position);
      const Float64 speed = Norm(velocity);
      if (const bool isHidden = Field.Is(Sources.Get(number), CellClassification::Hidden);
          isHidden || !IsFinite(speed))
      {
        survey.Bar = isHidden ? Ending::Hidden : Ending::NotFinite;
        return;
      }
      ++survey.Open;
      if (speed == 0)
      {
        return;
      }
      const Vec3f_64 direction = velocity / (speed * walker.Sign);
      const Float64 run = triangle.FindExit(from, direction);
      const Float64 gain = run + Min(Dot(from - place, direction), 0.0);
      if (gain > Negligible * triangle.Size && gain > survey.Through.Merit)
      {
        survey.Through = { number, from, Vec3f_64(0), gain };
      }
      const Vec3f_64 weights = triangle.Weigh(from);
      for (IdComponent i = 0; i < 3; ++i)
      {
        const Vec3f_64 edge = triangle.GetEdge(i) / Norm(triangle.GetEdge(i));
        const Float64 along = Dot(edge, direction);
        const Vec3f_64 ahead = along > 0 ? edge : -edge;
        if (triangle.Crosses(i, direction) &&
            weights[i] <= Negligible * triangle.Size * Norm(triangle.Slopes[i]) &&
            Abs(along) > Max(survey.Along.Merit, 1e-6) && triangle.FindExit(from, ahead) > 4 * reach)
        {
          survey.Along = { number, from, ahead, Abs(along) };
        }
      }
    };
    Tree.ForEachNear(place, reach, visit);
    return survey;
  }

  /// Whether the flow at the walker leads over an edge that has a cell on one side only.
  VTKMLIKE_EXEC __attribute__((noinline)) bool IsLeaving(const Walker& walker, Float64 reach) const
  {
    bool isLeaving = false;
    const auto visit = [&](Id number, const Triangle& triangle, const Vec3f_64& from)
    {
      const Vec3f_64 direction = FindVelocity(walker, number, triangle, from) * walker.Sign;
      for (IdComponent i = 0; i < 3 && !Field.Is(Sources.Get(number), CellClassification::Ghost); ++i)
      {
        const Vec3f_64 middle = triangle.Corners[(i + 1) % 3] + triangle.GetEdge(i) / 2.0;
        isLeaving = isLeaving ||
          (triangle.Crosses(i, direction) && triangle.Weigh(from)[i] <= reach * Norm(triangle.Slopes[i]) &&
           LookAround(walker, middle, reach).Open == 1);
      }
    };
    Tree.ForEachNear(walker.Position, reach, visit);
    return isLeaving;
  }

  /// If there is no way on, this ends the walker.
  VTKMLIKE_INLINE Way ChooseWay(Walker& walker) const
  {
    const Triangle here = Tree.Get(walker.Cell);
    const Vec3f_64 weights = here.Weigh(walker.Position);
    if (Min(Min(weights[0], weights[1]), weights[2]) > 1e-3)
    {
      return { walker.Cell, walker.Position };
    }
    const Float64 reach = FindReach(here);
    const Survey survey = LookAround(walker, walker.Position, reach);
    if (survey.Through.Number >= 0)
    {
      return survey.Through;
    }
    // The flow follows an edge if it presses against it from both sides, as in a gutter.
    if (const Way& way = survey.Along; way.Number >= 0)
    {
      const Float64 room = Tree.Get(way.Number).FindExit(way.From, way.Edge);
      const Survey ahead = LookAround(walker, way.From + way.Edge * (room / 2), reach);
      if (ahead.Open > 1 && ahead.Through.Number < 0)
      {
        return way;
      }
    }
    walker.End =
      survey.Bar != Ending::None ? survey.Bar : (IsLeaving(walker, reach) ? Ending::Left : Ending::Stalled);
    return {};
  }

  /// Takes one Runge-Kutta step that ends within the way's triangle or on its border, and lasts at most
  /// `time` and goes at most about `distance`. Returns how long it lasts.
  VTKMLIKE_EXEC __attribute__((noinline)) Float64 Follow(Walker& walker,
                                                         const Way& way,
                                                         Float64 time,
                                                         Float64 distance) const
  {
    const Triangle triangle = Tree.Get(way.Number);
    const auto rateAt = [&](const Vec3f_64& point, Float64 duration)
    { return Limits.ToRate(walker, FindVelocity(walker, way.Number, triangle, point, way.Edge, duration)); };
    const Vec3f_64 first = rateAt(way.From, 0);
    const Float64 speed = Norm(first);
    if (!(speed > 0 && IsFinite(speed)))
    {
      walker.End = speed == 0 ? Ending::Stalled : Ending::NotFinite;
      return 0;
    }
    const Float64 full = triangle.Size / 2 / speed;
    Float64 longest = Min(Min(full, time), distance / speed);
    Float64 step = Min(longest, triangle.FindExit(way.From, first));
    Vec3f_64 chord(0);
    for (int attempt = 0; attempt < 16; ++attempt)
    {
      Vec3f_64 fourth = first;
      chord = first * step;
      if (!Limits.IsEuler)
      {
        const Vec3f_64 second = rateAt(way.From + first * (step / 2), step / 2);
        const Vec3f_64 third = rateAt(way.From + second * (step / 2), step / 2);
        fourth = rateAt(way.From + third * step, step);
        chord = (first + 2.0 * (second + third) + fourth) * (step / 6);
      }
      const Float64 exit = triangle.FindExit(way.From, chord);
      const bool isRough = exit < 0.5 || Norm(fourth - first) > MostChange * speed;
      if (isRough && step > full * LeastShare)
      {
        longest = step /= 2;
      }
      else if (isRough || (exit >= 1 && step >= longest))
      {
        break;
      }
      else if (Abs(exit - 1) < 1e-3)
      {
        chord = chord * exit;
        step *= exit;
        break;
      }
      else
      {
        step = Min(longest, step * exit);
      }
    }
    walker.Cell = way.Number;
    walker.Position = triangle.FindNearest(way.From + chord);
    return step;
  }

  /// Takes a walker that is still Outside, if it is beside a triangle by at most half of that one's size.
  VTKMLIKE_INLINE void Start(Walker& walker) const
  {
    Id best = -1;
    Float64 least = Infinity64();
    const auto visit = [&](Id number, const Triangle& triangle, const Vec3f_64& nearest)
    {
      const bool isHidden = Field.Is(Sources.Get(number), CellClassification::Hidden);
      const Float64 distance = Norm(nearest - walker.Position) + (isHidden ? FindReach(triangle) : 0);
      if (distance < least && !Field.Is(Sources.Get(number), CellClassification::Ghost))
      {
        best = number;
        least = distance;
      }
    };
    for (int shift = 22; shift > 0 && best < 0 && walker.End == Ending::Outside; shift -= 3)
    {
      Tree.ForEachNear(walker.Position, Tree.Nodes.Get(1).Size / static_cast<Float64>(1 << shift), visit);
    }
    if (best < 0)
    {
      return;
    }
    const Triangle triangle = Tree.Get(best);
    const Vec3f_64 nearest = triangle.FindNearest(walker.Position);
    const Vec3f_64 miss = walker.Position - nearest;
    // One that is beyond the rim misses along the triangle more than across it.
    if (Norm(miss) > Min(2 * Abs(Dot(miss, triangle.Normal)) + FindReach(triangle), triangle.Size / 2))
    {
      return;
    }
    walker.End =
      Field.Is(Sources.Get(best), CellClassification::Hidden) ? Ending::Hidden : Limits.Admit(walker);
    walker.IsOnSurface = true;
    walker.Position = nearest;
    walker.Cell = best;
    walker.Source = Sources.Get(best);
  }

  VTKMLIKE_INLINE void Advance(const Round::OnDevice& round, Id item) const
  {
    // A step of a given time may cross many triangles, and is cut short after this many parts.
    constexpr int mostParts = 1 << 16;
    Walker walker = round.Get(item);
    if (!walker.IsOnSurface)
    {
      return;
    }
    Float64 rest = round.IsSplit() ? round.Strides.Get(item).Step : 0;
    while (round.GoesOn(walker))
    {
      const Vec3f_64 from = walker.Position;
      const Float64 start = walker.Time;
      const Float64 whole =
        Limits.SuitCells() ? Infinity64() : Limits.FitInTime(walker, rest > 0 ? rest : Limits.StepSize);
      Float64 time = whole;
      Float64 distance = Limits.MostLength - walker.Length;
      for (int part = 0; part < (Limits.SuitCells() ? 1 : mostParts) && walker.End == Ending::None &&
           time > 1e-12 * Limits.StepSize && distance > 0;
           ++part)
      {
        const Vec3f_64 before = walker.Position;
        if (const Way way = ChooseWay(walker); way.Number >= 0)
        {
          const Float64 spent = Follow(walker, way, time, distance);
          time -= spent;
          walker.Time += walker.Sign * spent;
        }
        distance = walker.Position != before ? distance - Norm(walker.Position - before) : 0;
      }

      // In an unsteady flow, one that is at rest waits.
      const bool waits = Limits.IsUnsteady() && (walker.End == Ending::None || walker.End == Ending::Stalled);
      if (waits)
      {
        walker.End = Ending::None;
        walker.Time = start;
        Limits.PassTime(walker, whole);
      }
      const Ending end = walker.End;
      rest = end == Ending::Left && !Limits.SuitCells() ? time : 0;
      const Vec3f_64 to = walker.Position;
      if (to == from && !waits)
      {
        walker.End = end != Ending::None ? end : Ending::Stalled;
        break;
      }
      const Vec<Vec3f_64, 3> slopes = Tree.Get(walker.Cell).Slopes;
      walker.Position = from;
      // The rest of this step is taken in the next partition, and is counted there.
      walker.MostSteps += round.IsSplit() && rest > 0 ? 1 : 0;
      Limits.Move(walker, to, 1 / Max(Max(Norm(slopes[0]), Norm(slopes[1])), Norm(slopes[2])));
      walker.End = end != Ending::None ? end : walker.End;
      round.Record(item, walker, Sources.Get(walker.Cell));
    }
    round.Set(item, walker);
    if (round.IsSplit())
    {
      round.Strides.Set(item, Stride{ .Step = rest });
    }
  }
};

/// The ExecObject that gives a Surface.
struct FlatCells : Terrain
{
  SortedTriangles Tree;
  ArrayHandle<Id> Sources;

  Surface PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { Tree.PrepareForExecution(device, token),
             Cells.PrepareForInput(device, TopologyElementTagCell{}, {}, token),
             Sources.PrepareForInput(device, token), Field.PrepareForExecution(device, token), Limits };
  }
};

struct StartOnSurface : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldInOut walker, ExecObject surface);

  VTKMLIKE_EXEC void operator()(Walker& walker, const Surface& surface) const { surface.Start(walker); }
};

struct AdvanceOnSurface : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn item, ExecObject round, ExecObject surface);

  VTKMLIKE_EXEC void operator()(Id item, const Round::OnDevice& round, const Surface& surface) const
  {
    surface.Advance(round, item);
  }
};

} // namespace

Stepper EnterSurface(const Terrain& terrain)
{
  DataSet numbered;
  numbered.SetCellSet(terrain.Cells);
  numbered.AddCoordinateSystem("points", terrain.Coordinates.GetData());
  numbered.AddCellField("source", CountUp(terrain.Cells.GetNumberOfCells()));
  const DataSet triangles = geometry_refinement::Triangulate().Execute(numbered);
  const auto sources = triangles.GetCellField("source").GetData().AsArrayHandle<ArrayHandle<Id>>();
  const FlatCells surface{ terrain, { triangles.GetCellSet(), terrain.Coordinates.GetData() }, sources };
  Stepper stepper;
  stepper.Start = [surface](const ArrayHandle<Walker>& walkers)
  { Invoke(StartOnSurface{}, walkers, surface); };
  stepper.Advance = [surface](const Round& round)
  { Invoke(AdvanceOnSurface{}, ArrayHandleIndex(round.Active.GetNumberOfValues()), round, surface); };
  return stepper;
}

} // namespace vtkmlike::filter::internal
