#include "BoxCut.h"
#include "../Join.h"
#include "ClipCell.h"
#include "Rounding.h"
#include <vtkmlike/CellClassification.h>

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

struct FindPlaneSides
{
  BoxPlanes Planes;
  AnyPoints Points;

  VTKMLIKE_EXEC PlaneSides operator()(Id index) const
  {
    const Vec3f_64 point = Planes.Snap(Points.Get(index));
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

/// Says whether a cell is to be split, and whether it stays whole.
struct SortByBox
{
  AnyCells Cells;
  const PlaneSides* Sides;
  /// It may be null.
  const UInt8* Classes;
  BoxCut::Part Wanted;
  UInt8* IsWhole;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    int anyOutside = 0;
    int anyInside = 0;
    int allOutside = 63;
    int allInside = 63;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const PlaneSides sides = Sides[ids[i]];
      anyOutside |= sides.Outside;
      anyInside |= sides.Inside;
      allOutside &= sides.Outside;
      allInside &= sides.Inside;
    }
    const bool exists = ids.Count > 0 && (anyOutside & Nowhere) == 0 &&
      (Classes == nullptr || Classes[cell] != CellClassification::Hidden);
    const bool isCrossed = (anyOutside & anyInside) != 0;
    const bool isApart = (anyOutside & ~anyInside) != 0;
    if (Wanted == BoxCut::Part::Rim)
    {
      IsWhole[cell] = 0;
      return exists && allOutside == 0 && allInside != 63;
    }
    // Outside, cells far from the box are split too, or they would not meet their neighbours face to face.
    const bool isWanted = exists && (Wanted == BoxCut::Part::Outside ? isCrossed || isApart : !isApart);
    IsWhole[cell] = isWanted && !isCrossed;
    return isWanted && isCrossed;
  }
};

struct BorrowPoint
{
  BoxPlanes Planes;
  AnyPoints Points;
  const Id* Borrowed;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id index) const { return Planes.Snap(Points.Get(Borrowed[index])); }
};

/// Puts a new point exactly on its plane, unless it is a cell's centre.
struct SettlePoint
{
  BoxPlanes Planes;
  IdComponent Side;
  const EdgePoint* Edges;
  const Vec3f_64* Points;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id index) const
  {
    Vec3f_64 point = Planes.Snap(Points[index]);
    point[Side / 2] = Edges[index].From != Edges[index].To ? Planes.Levels[Side] : point[Side / 2];
    return point;
  }
};

struct SplitByPlane
{
  /// It keeps the box's side of the plane.
  ClipRule<true> Inside;
  BoxCut::Part Wanted;
  /// Whether every hexahedron is a box along the axes.
  bool IsAligned;

  VTKMLIKE_EXEC void operator()(Id cell, CellWriter& writer) const
  {
    const AnyIds ids = Inside.Cells.GetIndices(cell);
    bool hasInside = false;
    bool hasOutside = false;
    bool touches = false;
    // The planes that the whole cell lies in.
    int within = 63;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const int side = Inside.At(ids[i]).Side;
      hasInside = hasInside || side > 0;
      hasOutside = hasOutside || side < 0;
      touches = touches || side == 0;
      within &= ~(Inside.AllSides[ids[i]].Outside | Inside.AllSides[ids[i]].Inside);
    }
    const bool keepsOutside = Wanted == BoxCut::Part::Outside;
    if (!hasInside || !hasOutside)
    {
      // A cell in a side's plane that only touches that side would add an edge of it.
      if (!hasOutside || keepsOutside || (Wanted == BoxCut::Part::Rim && touches && within == 0))
      {
        writer.Keep(Inside.Cells, cell);
      }
      return;
    }
    ClipRule<true> rule = Inside;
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
                                      CellWriter& writer)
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

struct CompareWithLevel
{
  AnyScalars Values;
  Float64 Level;

  VTKMLIKE_EXEC UInt8 operator()(Id point) const
  {
    const Float64 value = Values.Get(point);
    return value == Level ? OnLevel : UInt8{ value > Level };
  }
};

/// No plane crosses the cell.
struct IsOutOfBox
{
  AnyCells Cells;
  const PlaneSides* Sides;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    int outside = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      outside |= Sides[ids[i]].Outside;
    }
    return outside != 0;
  }
};

/// Numbers the added points after all of the input's, and not just after the borrowed ones.
struct ReturnPoint
{
  const Id* Borrowed;
  Id BorrowedCount;
  Id InputCount;

  VTKMLIKE_EXEC Id operator()(Id id) const
  {
    return id < BorrowedCount ? Borrowed[id] : id - BorrowedCount + InputCount;
  }
};

struct IsAtLeast
{
  const Id* Ids;
  Id Least;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const { return Ids[index] >= Least; }
};

struct SliceOfIds
{
  const Id* Ids;
  Id Shift;

  VTKMLIKE_EXEC Id operator()(Id index) const { return Ids[index] + Shift; }
};

BoxPlanes MakePlanes(const Box& box, const UnknownArrayHandle& coordinates)
{
  FilterLaunch launch("BoxCut");
  const Rounding rounding(launch, coordinates);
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

const PlaneSides* FindSides(Launch& launch, const BoxPlanes& planes, const UnknownArrayHandle& points)
{
  return Read(
    launch,
    Tabulate(launch, points.GetNumberOfValues(), FindPlaneSides{ planes, ReadPoints(launch, points) }));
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
  ArrayHandle<Id> whole;
  {
    FilterLaunch launch("BoxCut");
    const ArrayHandle<UInt8> isWhole;
    const Id count = input.Cells.GetNumberOfCells();
    const SortByBox sort{ ReadCells(launch, input.Cells), FindSides(launch, planes, Coordinates),
                          ReadOrNull(launch, input.Classes), part, Write(launch, isWhole, count) };
    Cells = CopyCells(launch, input.Cells, FindFlagged(launch, Tabulate(launch, count, sort)));
    whole = FindFlagged(launch, isWhole);
    Borrowed = DropUnusedPoints(launch, Cells.Data.Connectivity, input.Cells.GetNumberOfPoints());
    Points = Tabulate(launch, Borrowed.GetNumberOfValues(),
                      BorrowPoint{ planes, ReadPoints(launch, Coordinates), Read(launch, Borrowed) });
  }
  for (IdComponent side = 0; side < 6 && Cells.Data.CellCount > 0; ++side)
  {
    Split(planes, side, part, IsAxisAligned(input.Cells, Coordinates));
  }

  FilterLaunch launch("BoxCut");
  if (part == Part::Outside)
  {
    const IsOutOfBox isOut{ ReadCells(launch, Cells.Over(0)), FindSides(launch, planes, Points) };
    KeepFlagged(launch, Cells, Tabulate(launch, Cells.Data.CellCount, isOut));
  }
  if (part == Part::Rim)
  {
    IdArray ids;
    ids.DeepCopyFrom(Cells.Data.Connectivity);
    Used = DropUnusedPoints(launch, ids, Points.GetNumberOfValues());
  }
  JoinWhole(input.Cells, whole);
  TurnRightWayOut(input.Cells, Coordinates, Cells);
}

void BoxCut::Split(const BoxPlanes& planes, IdComponent side, Part part, bool isAligned)
{
  FilterLaunch launch("BoxCut");
  const Id points = Points.GetNumberOfValues();
  const cont::UnknownCellSet cells = Cells.Over(points);
  const CutInput input{ cells, Points, ReadComponents(launch, Points)[static_cast<std::size_t>(side / 2)],
                        planes.Levels[side] };
  const ClipRule<true> rule{
    .Cells = ReadCells(launch, cells),
    .Sides = Read(launch, Tabulate(launch, points, CompareWithLevel{ input.Values, input.Level })),
    .Name = EdgeNames::For(points + cells.GetNumberOfCells()),
    .Values = input.Values,
    .Level = input.Level,
    .Points = points,
    .KeepsBelow = side % 2 == 1,
    .Tolerance = planes.Tolerances[side],
    .AllSides = FindSides(launch, planes, Points)
  };
  const NewCells pieces = BuildCells(launch, cells.GetNumberOfCells(), SplitByPlane{ rule, part, isAligned });
  const ArrayHandle<EdgePoint> added =
    NumberNewPoints(input, rule.Name, pieces.Data.Connectivity.AsWide(), 0, points);
  Cells = { pieces.Data, Gather(launch, Cells.Sources, pieces.Sources).AsArrayHandle<ArrayHandle<Id>>() };
  if (added.GetNumberOfValues() > 0)
  {
    const auto rough = Interpolate(launch, Points, added, rule.Cells).AsArrayHandle<ArrayHandle<Vec3f_64>>();
    Concatenate({ Points,
                  Tabulate(launch, added.GetNumberOfValues(),
                           SettlePoint{ planes, side, Read(launch, added), Read(launch, rough) }) })
      .AsArrayHandle(Points);
    Turns.push_back({ cells, added });
  }
}

void BoxCut::JoinWhole(const cont::CellSet& input, const ArrayHandle<Id>& whole)
{
  const Id points = input.GetNumberOfPoints();
  const Id borrowed = Borrowed.GetNumberOfValues();
  {
    FilterLaunch launch("BoxCut");
    const IdArray& ids = Cells.Data.Connectivity;
    Map(launch, ReturnPoint{ Read(launch, Borrowed), borrowed, points }, ids, ids);
    Cells = { JoinCells({ CopyCells(launch, input, whole).Over(0), Cells.Over(0) }, true),
              Concatenate({ whole, Cells.Sources }).AsArrayHandle<ArrayHandle<Id>>() };
  }
  FilterLaunch launch("BoxCut");
  const ArrayHandle<Id> used =
    DropUnusedPoints(launch, Cells.Data.Connectivity, points + Points.GetNumberOfValues() - borrowed);
  const Id* const ids = Read(launch, used);
  const Id added = FindFlagged(launch, Tabulate(launch, used.GetNumberOfValues(), IsAtLeast{ ids, points }))
                     .GetNumberOfValues();
  const Id old = used.GetNumberOfValues() - added;
  Old = Tabulate(launch, old, SliceOfIds{ ids, 0 });
  New = Tabulate(launch, added, SliceOfIds{ ids + old, borrowed - points });
}

UnknownArrayHandle BoxCut::GetExactPoints() const
{
  FilterLaunch launch("BoxCut");
  return Gather(launch, Points, Used);
}

void BoxCut::operator()(DataSet& result, const cont::Field& field) const
{
  FilterLaunch launch("BoxCut");
  if (!field.IsPointField())
  {
    return MapFields{ launch, Cells.Sources }(result, field);
  }
  const UnknownArrayHandle& values = field.GetData();
  UnknownArrayHandle added;
  if (&values.GetErased() == &Coordinates.GetErased() && values.GetErased().Scalar >= ScalarType::Float32)
  {
    added = Convert(launch.GetDevice(), Gather(launch, Points, New), values.NewInstanceBasic(), true);
  }
  else
  {
    added = Gather(launch, values, Borrowed);
    for (const Turn& turn : Turns)
    {
      FilterLaunch step("BoxCut");
      added = Concatenate(
        { added, Interpolate(step, added, turn.Added, ReadCells(step, turn.Cells), field.IsLabel()) });
    }
    added = Gather(launch, added, New);
  }
  AddInterpolated(result, field, Concatenate({ Gather(launch, values, Old), added }));
}

} // namespace vtkmlike::filter::internal
