// Each ring's direction follows from the one before, so an item walks along each line to place its rings. The
// points and triangles are then made with one item for each side of each ring.
#include "../Ghosts.h"
#include "../Norm.h"
#include "../Reals.h"
#include <vtkmlike/cont/internal/ToText.h>
#include <vtkmlike/filter/geometry_refinement/Tube.h>

namespace vtkmlike::filter::geometry_refinement
{

using namespace filter::internal;

namespace
{

struct TubeRing
{
  /// Unit vectors across the line.
  Vec3f_64 Side;
  Vec3f_64 Up;
  Id Point;
  Id Cell;
};

/// Goes along a line's finite points, past those that repeat the one before.
struct LineWalk
{
  IdComponent Index = -1;
  Vec3f_64 Point{ 0, 0, 0 };
  /// The unit vector from the point before.
  Vec3f_64 Direction{ 0, 0, 0 };

  /// At the end it returns false, and stays.
  VTKMLIKE_EXEC bool Advance(const auto& corners)
  {
    for (IdComponent next = Index + 1; next < corners.GetNumberOfComponents(); ++next)
    {
      const Vec3f_64 point = corners[next];
      if (IsFinite(point[0]) && IsFinite(point[1]) && IsFinite(point[2]) && (Index < 0 || point != Point))
      {
        *this = { next, point, UnitOrZero(point - Point) };
        return true;
      }
    }
    return false;
  }
};

struct CountRings : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature =
    void(CellSetIn, AsPoint<FieldInPoint>, WholeArrayIn classes, FieldOut rings, FieldOut isTube);
  using ExecutionSignature = void(InputIndex, _2, _3, _4, _5);

  VTKMLIKE_EXEC void operator()(
    Id cell, const auto& corners, const Classes& classes, Id& rings, UInt8& isTube) const
  {
    Id count = 0;
    for (LineWalk walk; !IsHidden(classes, cell) && walk.Advance(corners);)
    {
      ++count;
    }
    isTube = count > 1;
    rings = count > 1 ? count : 0;
  }
};

struct PlaceRings : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AsPoint<FieldInPoint>, WholeArrayIn starts, WholeArrayOut rings);
  using ExecutionSignature = void(InputIndex, PointIndices, _2, _3, _4);

  /// The normal of the plane in which the line first bends, or any if it is straight.
  VTKMLIKE_EXEC static Vec3f_64 FindFirstUp(LineWalk walk, const auto& corners)
  {
    const Vec3f_64 way = walk.Direction;
    while (walk.Advance(corners))
    {
      if (const Vec3f_64 normal = Cross(way, walk.Direction); Dot(normal, normal) > 1e-6)
      {
        return UnitOrZero(normal);
      }
    }
    const IdComponent axis = way[0] != 0 ? 0 : (way[1] != 0 ? 1 : 2);
    const IdComponent next = (axis + 1) % 3;
    Vec3f_64 up(0);
    up[axis] = way[axis] > 0 ? -way[next] : way[next];
    up[next] = Abs(way[axis]);
    return UnitOrZero(up);
  }

  VTKMLIKE_EXEC void operator()(
    Id cell, const AnyIds& ids, const auto& corners, const auto& starts, const auto& rings) const
  {
    const Id end = starts.Get(cell + 1);
    if (starts.Get(cell) == end)
    {
      return;
    }
    LineWalk ahead;
    ahead.Advance(corners);
    IdComponent own = ahead.Index;
    ahead.Advance(corners);
    Vec3f_64 before = ahead.Direction;
    Vec3f_64 up = FindFirstUp(ahead, corners);
    for (Id ring = starts.Get(cell); ring < end; ++ring)
    {
      // A ring halves the bend. Mirroring in its plane carries `up` on to the next segment without a twist.
      const Vec3f_64 sum = before + ahead.Direction;
      const Vec3f_64 axis = Dot(sum, sum) > 1e-12 ? UnitOrZero(sum) : before;
      const Vec3f_64 across = up - Dot(up, axis) / (1 + Dot(before, axis)) * (before + axis);
      rings.Set(ring, TubeRing{ Cross(axis, across), across, ids[own], cell });
      up = UnitOrZero(up - 2 * Dot(up, axis) * axis);
      before = ahead.Direction;
      own = ahead.Index;
      ahead.Advance(corners);
    }
  }
};

/// A tube's points are its first cap's centre, its rings, and its last cap's centre. Its triangles are those
/// of the wall, and then those of each cap.
struct MakeTubeSide : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn rings,
                                WholeArrayIn ringsBefore,
                                WholeArrayIn tubesBefore,
                                WholeArrayIn circle,
                                AsPoint<WholeArrayIn>,
                                WholeArrayOut points,
                                WholeArrayOut origins,
                                WholeArrayOut ids,
                                WholeArrayOut sources);
  /// 1 with caps, and otherwise 0.
  Id Caps;

  template <typename Points>
  VTKMLIKE_EXEC void operator()(Id item,
                                const auto& rings,
                                const auto& ringsBefore,
                                const auto& tubesBefore,
                                const auto& circle,
                                const auto& centers,
                                const Points& points,
                                const auto& origins,
                                const auto& ids,
                                const auto& sources) const
  {
    const Id sides = circle.GetNumberOfValues();
    const Id index = item / sides;
    const Id side = item - index * sides;
    const TubeRing ring = rings.Get(index);
    const Id first = ringsBefore.Get(ring.Cell);
    const Id last = ringsBefore.Get(ring.Cell + 1) - 1;
    const Id tube = tubesBefore.Get(ring.Cell);
    const auto setPoint = [&](Id point, const Vec3f_64& offset)
    {
      points.Set(point, typename Points::ValueType(centers.Get(ring.Point) + offset));
      origins.Set(point, ring.Point);
    };
    const auto setTriangle = [&](Id triangle, Id a, Id b, Id c)
    {
      ids.Set(3 * triangle, a);
      ids.Set(3 * triangle + 1, b);
      ids.Set(3 * triangle + 2, c);
      sources.Set(triangle, ring.Cell);
    };

    const Id own = item + Caps * (2 * tube + 1);
    const Id next = side + 1 < sides ? own + 1 : own - side;
    setPoint(own, circle.Get(side)[0] * ring.Side + circle.Get(side)[1] * ring.Up);
    // An open tube has one band of triangles fewer than it has rings, and its caps make up for that.
    const Id missing = (1 - Caps) * tube * sides;
    if (index < last)
    {
      setTriangle(2 * (item - missing), own, next + sides, next);
      setTriangle(2 * (item - missing) + 1, own, own + sides, next + sides);
    }
    if (Caps > 0 && (index == first || index == last))
    {
      const bool isStart = index == first;
      const Id center = own - side + (isStart ? -1 : sides);
      setTriangle((2 * last + (isStart ? 0 : 1)) * sides + side, center, isStart ? own : next,
                  isStart ? next : own);
      if (side == 0)
      {
        setPoint(center, Vec3f_64(0));
      }
    }
  }
};

/// The host computes it, so that all devices give the same bits.
ArrayHandle<Vec2f_64> MakeCircle(Float64 radius, Id sides)
{
  const ArrayHandle<Vec2f_64> circle;
  circle.Allocate(sides);
  const auto portal = circle.WritePortal();
  for (Id side = 0; side < sides; ++side)
  {
    const Float64 angle = 2 * Pi<Float64>() * static_cast<Float64>(side) / static_cast<Float64>(sides);
    portal.Set(side, radius * Vec2f_64(Cos(angle), Sin(angle)));
  }
  return circle;
}

} // namespace

DataSet Tube::DoExecute(const DataSet& input)
{
  if (NumberOfSides < 3 || NumberOfSides > 65536 || Radius < 0 || !IsFinite(Radius))
  {
    throw cont::ErrorFilterExecution(
      "A tube needs from 3 to 65,536 sides and a finite radius that is not negative, not " +
      std::to_string(NumberOfSides) + " and " + cont::internal::ToText(Radius) + ".");
  }
  const cont::CellSet& lines = input.GetCellSet();
  const UnknownArrayHandle coordinates = GetCoordinates(input);
  RequireDimension(lines, 1, "lines and polylines");

  const ArrayHandle<Id> counts;
  const ArrayHandle<Id> tubesBefore;
  const ArrayHandle<Id> ringsBefore;
  const Id tubes = ToOffsets(
    Compute<UInt8>(CountRings{}, lines, coordinates, cont::ClassifyCells(input), counts), tubesBefore);
  const ArrayHandle<TubeRing> rings;
  rings.Allocate(ToOffsets(counts, ringsBefore));
  Invoke(PlaceRings{}, lines, coordinates, ringsBefore, rings);

  const MakeTubeSide make{ {}, Capping ? 1 : 0 };
  const Id items = rings.GetNumberOfValues() * NumberOfSides;
  const Id count = items + 2 * make.Caps * tubes;
  const ArrayHandle<Id> origins;
  const ArrayHandle<Id> sources;
  const IdArray ids = IdArray::UpTo(count);
  origins.Allocate(count);
  sources.Allocate(2 * (items - (1 - make.Caps) * tubes * NumberOfSides));
  ids.Allocate(3 * sources.GetNumberOfValues());
  const ArrayHandle<Vec2f_64> circle = MakeCircle(Radius, NumberOfSides);
  const UnknownArrayHandle walls =
    MakePoints(IsDouble(coordinates), count,
               [&](const auto& points)
               {
                 Invoke(make, ArrayHandleIndex(items), rings, ringsBefore, tubesBefore, circle, coordinates,
                        points, origins, ids, sources);
               });

  const cont::CoordinateSystem system(input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex()), walls);
  const MapFields maps{ sources };
  const MapCopies copies{ origins, maps };
  return CreateResultCoordinateSystem(
    input, cont::CellSet(cont::internal::SingleTypeData(count, CELL_SHAPE_TRIANGLE, 3, ids)), system, copies);
}

} // namespace vtkmlike::filter::geometry_refinement
