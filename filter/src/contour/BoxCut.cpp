#include "BoxCut.h"
#include "../Ghosts.h"
#include "../Join.h"
#include "../cut/ClipCell.h"
#include "../cut/Evaluate.h"
#include <vtkmlike/cont/ArrayHandleView.h>

namespace vtkmlike::filter::internal
{

/// Side 2a is the low one along axis a, and side 2a + 1 the high one.
struct BoxPlanes
{
  Vec<Float64, 6> Levels;
  Vec<Float64, 6> Tolerances;

  /// Moves a point onto the planes that it is within rounding of.
  VTKMLIKE_INLINE Vec3f_64 Snap(Vec3f_64 point) const
  {
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Float64 low = Abs(point[axis] - Levels[2 * axis]);
      const Float64 high = Abs(point[axis] - Levels[2 * axis + 1]);
      if (low <= high ? low <= Tolerances[2 * axis] : high <= Tolerances[2 * axis + 1])
      {
        point[axis] = low <= high ? Levels[2 * axis] : Levels[2 * axis + 1];
      }
    }
    return point;
  }
};

namespace
{

/// Bit 6 of Outside says that a point is nowhere, since a coordinate is NaN.
constexpr int Nowhere = 64;

struct FindPlaneSides : WorkletMapField
{
  using ControlSignature = void(AsPoint<FieldIn>, FieldOut);
  using ExecutionSignature = _2(_1);
  BoxPlanes Planes;

  VTKMLIKE_EXEC PlaneSides operator()(const Vec3f_64& given) const
  {
    const Vec3f_64 point = Planes.Snap(given);
    int outside = 0;
    int inside = 0;
    for (IdComponent side = 0; side < 6; ++side)
    {
      const Float64 beyond = (point[side / 2] - Planes.Levels[side]) * (side % 2 == 0 ? -1 : 1);
      outside |= int{ beyond > 0 } << side | (IsNan(point[side / 2]) ? Nowhere : 0);
      inside |= int{ beyond < 0 } << side;
    }
    return { static_cast<UInt8>(outside), static_cast<UInt8>(inside) };
  }
};

struct SortByBox : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, WholeArrayIn, FieldOut isWhole, FieldOut isSplit);
  using ExecutionSignature = _5(InputIndex, _2, _3, _4);
  BoxCut::Part Wanted;

  VTKMLIKE_EXEC bool operator()(Id cell, const auto& corners, const Classes& classes, UInt8& isWhole) const
  {
    int anyOutside = 0;
    int anyInside = 0;
    int allOutside = 63;
    int allInside = 63;
    for (IdComponent i = 0; i < corners.GetNumberOfComponents(); ++i)
    {
      const PlaneSides sides = corners[i];
      anyOutside |= sides.Outside;
      anyInside |= sides.Inside;
      allOutside &= sides.Outside;
      allInside &= sides.Inside;
    }
    const bool exists =
      corners.GetNumberOfComponents() > 0 && (anyOutside & Nowhere) == 0 && !IsHidden(classes, cell);
    const bool isCrossed = (anyOutside & anyInside) != 0;
    const bool isApart = (anyOutside & ~anyInside) != 0;
    if (Wanted == BoxCut::Part::Rim)
    {
      return exists && allOutside == 0 && allInside != 63;
    }
    // Outside, cells far from the box are split too, or they would not meet their neighbours face to face.
    const bool isWanted = exists && (Wanted == BoxCut::Part::Outside ? isCrossed || isApart : !isApart);
    isWhole = isWanted && !isCrossed;
    return isWanted && isCrossed;
  }
};

struct BorrowPoint : WorkletMapField
{
  using ControlSignature = void(FieldIn, AsPoint<WholeArrayIn>, FieldOut);
  BoxPlanes Planes;

  VTKMLIKE_EXEC void operator()(Id id, const auto& points, Vec3f_64& point) const
  {
    point = Planes.Snap(points.Get(id));
  }
};

/// Puts a new point exactly on its plane, unless it is a cell's centre.
struct SettlePoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldInOut);
  BoxPlanes Planes;
  IdComponent Side;

  VTKMLIKE_EXEC void operator()(const EdgePoint& edge, Vec3f_64& point) const
  {
    point = Planes.Snap(point);
    point[Side / 2] = edge.From != edge.To ? Planes.Levels[Side] : point[Side / 2];
  }
};

/// Its rule keeps the box's side of the plane.
struct SplitByPlane : WorkletMapField
{
  using ControlSignature = void(FieldIn, ExecObject, CellsOut);
  BoxCut::Part Wanted;
  /// Whether every hexahedron is a box along the axes.
  bool IsAligned;

  VTKMLIKE_EXEC void operator()(Id cell, const ClipRule<true>& inside, exec::CellWriter& writer) const
  {
    const AnyIds ids = inside.Cells.GetIndices(cell);
    bool hasInside = false;
    bool hasOutside = false;
    bool touches = false;
    // The planes that the whole cell lies in.
    int within = 63;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const int side = inside.At(ids[i]).Side;
      hasInside = hasInside || side > 0;
      hasOutside = hasOutside || side < 0;
      touches = touches || side == 0;
      within &= ~(inside.AllSides.Get(ids[i]).Outside | inside.AllSides.Get(ids[i]).Inside);
    }
    const bool keepsOutside = Wanted == BoxCut::Part::Outside;
    if (!hasInside || !hasOutside)
    {
      // A cell in a side's plane that only touches that side would add an edge of it.
      if (!hasOutside || keepsOutside || (Wanted == BoxCut::Part::Rim && touches && within == 0))
      {
        writer.Copy(inside.Cells.GetCellShape(cell).Id, cell, ids);
      }
      return;
    }
    ClipRule<true> rule = inside;
    for (int half = 0; half < (keepsOutside ? 2 : 1); ++half)
    {
      if (IsAligned && ids.Count == 8)
      {
        Shorten(rule, cell, ids, writer);
      }
      else
      {
        rule.Clip(cell, writer);
      }
      rule.KeepsBelow = !rule.KeepsBelow;
      rule.KeepsLevel = false;
    }
  }

  /// Each corner that is not kept moves along its one edge that crosses the plane.
  VTKMLIKE_INLINE static void Shorten(const ClipRule<true>& rule,
                                      Id cell,
                                      const AnyIds& ids,
                                      exec::CellWriter& writer)
  {
    writer.Begin(CELL_SHAPE_HEXAHEDRON, cell);
    const IdComponent across = rule.At(ids[0]).Side != rule.At(ids[1]).Side
      ? 1
      : (rule.At(ids[0]).Side != rule.At(ids[3]).Side ? 3 : 4);
    for (IdComponent i = 0; i < 8; ++i)
    {
      const auto corner = rule.At(ids[i]);
      writer.Add(corner.Side > 0 ? corner.Point : rule.Between(corner, rule.At(ids[i ^ across])));
    }
  }
};

struct CompareWithLevel : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldOut);
  Float64 Level;

  VTKMLIKE_EXEC void operator()(Float64 value, UInt8& side) const
  {
    side = value == Level ? OnLevel : UInt8{ value > Level };
  }
};

/// Whether a cell lies outside the box, given that none of the box's planes crosses it.
struct IsOutOfBox : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOut);
  using ExecutionSignature = void(_2, _3);

  VTKMLIKE_EXEC void operator()(const auto& corners, UInt8& isOut) const
  {
    for (IdComponent i = 0; i < corners.GetNumberOfComponents(); ++i)
    {
      isOut |= corners[i].Outside;
    }
  }
};

BoxPlanes MakePlanes(const Box& box, const UnknownArrayHandle& coordinates)
{
  const Rounding rounding(coordinates);
  BoxPlanes planes;
  for (IdComponent side = 0; side < 6; ++side)
  {
    Vec3f_64 normal(0);
    normal[side / 2] = 1;
    planes.Levels[side] = (side % 2 == 0 ? box.GetMinPoint() : box.GetMaxPoint())[side / 2];
    if (IsNan(planes.Levels[side]))
    {
      throw cont::ErrorFilterExecution("A box's bounds must not be NaN.");
    }
    planes.Tolerances[side] =
      IsFinite(planes.Levels[side]) ? rounding.GetError(normal * planes.Levels[side], normal) : 0;
  }
  return planes;
}

ArrayHandle<PlaneSides> FindSides(const BoxPlanes& planes, const UnknownArrayHandle& points)
{
  return Compute<PlaneSides>(FindPlaneSides{ {}, planes }, points);
}

} // namespace

std::optional<Box> FindLevelBox(const ImplicitFunctionGeneral& function, Float64 level)
{
  const Box* const box = function.GetBox();
  if (box == nullptr || !(level <= 0))
  {
    return {};
  }
  return Box(box->GetMinPoint() - level, box->GetMaxPoint() + level);
}

BoxCut::BoxCut(const CutInput& input, const Box& box, Part part)
  : Coordinates(input.Coordinates)
{
  const BoxPlanes planes = MakePlanes(box, Coordinates);
  const cont::CellSet& cells = input.Cells;
  const ArrayHandle<UInt8> isWhole;
  Cells = TakeCells(
    cells, FindWhere(SortByBox{ {}, part }, cells, FindSides(planes, Coordinates), input.Classes, isWhole));
  Borrowed = DropUnusedPoints(Cells.Data.Connectivity, cells.GetNumberOfPoints());
  Points = Compute<Vec3f_64>(BorrowPoint{ {}, planes }, Borrowed, Coordinates);
  for (IdComponent side = 0; side < 6 && Cells.Data.CellCount > 0; ++side)
  {
    Split(planes, side, part, IsAxisAligned(cells, Coordinates));
  }
  if (part == Part::Outside)
  {
    KeepFlagged(
      Cells, Compute<UInt8>(IsOutOfBox{}, Cells.Over(Points.GetNumberOfValues()), FindSides(planes, Points)));
  }
  if (part == Part::Rim)
  {
    IdArray ids = Cells.Data.Connectivity;
    Used = DropUnusedPoints(ids, Points.GetNumberOfValues());
  }
  JoinWhole(cells, FindFlagged(isWhole));
  TurnRightWayOut(cells, Coordinates, Cells);
}

void BoxCut::Split(const BoxPlanes& planes, IdComponent side, Part part, bool isAligned)
{
  const Id points = Points.GetNumberOfValues();
  const cont::UnknownCellSet cells = Cells.Over(points);
  const CutInput input{ cells, Points, GetComponent(Points, side / 2), planes.Levels[side] };
  const ClipJob<true> job{ {},
                           input,
                           side % 2 == 1,
                           Compute<UInt8>(CompareWithLevel{ {}, input.Level }, input.Values),
                           {},
                           FindSides(planes, Points),
                           planes.Tolerances[side] };
  const MadeCells pieces = MakeCells(AnyNumber, CELL_SHAPE_EMPTY, SplitByPlane{ {}, part, isAligned },
                                     ArrayHandleIndex(cells.GetNumberOfCells()), job);
  const ArrayHandle<EdgePoint> added =
    NumberNewPoints(input, job.GetNames(), pieces.Data.Connectivity, points);
  Cells = { pieces.Data, Pick(Cells.Sources, pieces.Sources) };
  if (added.GetNumberOfValues() > 0)
  {
    const auto places = Interpolate(Points, added, cells).AsArrayHandle<ArrayHandle<Vec3f_64>>();
    Invoke(SettlePoint{ {}, planes, side }, added, places);
    Concatenate({ Points, places }).AsArrayHandle(Points);
    Turns.push_back({ cells, added });
  }
}

void BoxCut::JoinWhole(const cont::CellSet& input, const ArrayHandle<Id>& whole)
{
  // The added points are numbered after all of the input's, and not just after the borrowed ones.
  const Id points = input.GetNumberOfPoints();
  const Id borrowed = Borrowed.GetNumberOfValues();
  const Id all = points + Points.GetNumberOfValues() - borrowed;
  Renumber(Cells.Data.Connectivity,
           Concatenate({ Borrowed, CountUp(all - points, points) }).AsArrayHandle<ArrayHandle<Id>>(), all);
  Cells = { JoinCells({ TakeCells(input, whole).Over(0), Cells.Over(all) }, true),
            Concatenate({ whole, Cells.Sources }).AsArrayHandle<ArrayHandle<Id>>() };
  const ArrayHandle<Id> used = DropUnusedPoints(Cells.Data.Connectivity, all);
  const Id old = FindBelow(used, points).GetNumberOfValues();
  Old = Pick(used, CountUp(old));
  New.Allocate(used.GetNumberOfValues() - old);
  Invoke(Append{ {}, 0, borrowed - points }, cont::make_ArrayHandleView(used, old, New.GetNumberOfValues()),
         New);
}

UnknownArrayHandle BoxCut::GetExactPoints() const
{
  return Gather(Points, Used);
}

void BoxCut::operator()(DataSet& result, const cont::Field& field) const
{
  if (!field.IsPointField())
  {
    return MapFields{ Cells.Sources }(result, field);
  }
  const UnknownArrayHandle& values = field.GetData();
  UnknownArrayHandle added;
  if (&values.GetErased() == &Coordinates.GetErased() && values.GetErased().Scalar >= ScalarType::Float32)
  {
    added = Gather(Points, New);
  }
  else
  {
    added = Gather(values, Borrowed);
    for (const Turn& turn : Turns)
    {
      added = Concatenate({ added, Interpolate(added, turn.Added, turn.Cells, field.IsLabel()) });
    }
    added = Gather(added, New);
  }
  AddInterpolated(result, field, Concatenate({ Gather(values, Old), added }));
}

} // namespace vtkmlike::filter::internal
