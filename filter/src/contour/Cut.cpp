#include "Cut.h"
#include "../Ghosts.h"
#include "../Polygons.h"
#include "Rounding.h"
#include <vtkmlike/cont/internal/algorithm/Reduce.h>

#include <bit>

namespace vtkmlike::filter::internal
{

namespace
{

template <typename Implicit>
struct EvaluateAt
{
  Implicit Function;
  AnyPoints Points;
  Rounding Errors;
  Float64 Level;
  /// No point's error is larger.
  Float64 Reach;
  LaunchFlag::Pole Touches;

  VTKMLIKE_INLINE Float64 At(const Vec3f_64& point) const
  {
    const Float64 value = Function.Value(point);
    if (__builtin_expect(Abs(value - Level) <= Reach, 0) &&
        Abs(value - Level) <= Errors.GetError(point, Function.Gradient(point)))
    {
      Touches.Raise();
      return Level;
    }
    return value;
  }

  VTKMLIKE_EXEC Float64 operator()(Id point) const { return At(Points.Get(point)); }
};

template <typename Implicit, bool IsUniform>
struct EvaluateInGrid : EvaluateAt<Implicit>
{
  Float64* Values;

  VTKMLIKE_EXEC void operator()(const Id3& place) const
  {
    const AnyPoints& grid = this->Points;
    Values[Dot(place, DenseStrides(grid.Dimensions))] =
      this->At(IsUniform ? grid.Origin + grid.Spacing * Vec3f_64(place) : grid.GetAt(place));
  }
};

/// The kinds of function and of grid are chosen here, since with the rare path a compiler no longer takes
/// those choices out of the loop.
template <typename Implicit>
AnyScalars EvaluateAll(Launch& launch,
                       const Implicit& function,
                       const UnknownArrayHandle& coordinates,
                       const Snapping& snapping)
{
  EvaluateAt<Implicit> evaluate{
    function, ReadPoints(launch, coordinates), snapping.Errors, snapping.Level, 0, snapping.Touches
  };
  // Each function is convex, and so steepest at a corner.
  const Bounds& box = evaluate.Errors.Box;
  for (IdComponent corner = 0; corner < 8; ++corner)
  {
    const Vec3f_64 point =
      box.MinCorner() + (box.MaxCorner() - box.MinCorner()) * Vec3f_64(CornerOffset(corner));
    evaluate.Reach = Max(evaluate.Reach, evaluate.Errors.Limit * Magnitude(function.Gradient(point)));
  }
  const AnyPoints& points = evaluate.Points;
  const Id count = coordinates.GetNumberOfValues();
  if (points.Layout == AnyPoints::Kind::Explicit)
  {
    return ReadComponents(launch, Tabulate(launch, count, evaluate))[0];
  }
  const ArrayHandle<Float64> values;
  Float64* const out = Write(launch, values, count);
  if (points.Layout == AnyPoints::Kind::Uniform)
  {
    ForEachInGrid(launch, points.Dimensions, EvaluateInGrid<Implicit, true>{ evaluate, out });
  }
  else
  {
    ForEachInGrid(launch, points.Dimensions, EvaluateInGrid<Implicit, false>{ evaluate, out });
  }
  return ReadComponents(launch, values)[0];
}

/// A point's coordinates and their negatives, whose least are the bounds. NaN, which Minimum ignores, stands
/// for an infinite one.
struct BothWays
{
  AnyPoints Points;
  Id Stride;

  VTKMLIKE_EXEC Vec<Float64, 6> operator()(Id index) const
  {
    const Vec3f_64 given = Points.Get(index * Stride);
    const Vec3f_64 point = given + (given - given);
    return { point[0], point[1], point[2], -point[0], -point[1], -point[2] };
  }
};

struct DimensionBit
{
  AnyCells Cells;

  VTKMLIKE_EXEC int operator()(Id cell) const
  {
    return 1 << (DimensionOf(Cells.GetCellShape(cell).Id) + 1) >> 1;
  }
};

struct HasNumbersOnly
{
  AnyCells Cells;
  AnyScalars Values;
  const Id* Sources;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    const AnyIds ids = Cells.GetIndices(Sources[cell]);
    bool hasNan = false;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      hasNan = hasNan || IsNan(Values.Get(ids[i]));
    }
    return !hasNan;
  }
};

struct TakeListedPoint
{
  PointList All;
  const Id* Listed;

  VTKMLIKE_EXEC EdgePoint operator()(Id index) const { return All[Listed[index]]; }
};

struct IsNewPoint
{
  const Id* Ids;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const { return Ids[index] < 0; }
};

struct TakeName
{
  const Id* Ids;
  const Id* Places;

  VTKMLIKE_EXEC Id operator()(Id index) const { return ~Ids[Places[index]]; }
};

struct PutNumber
{
  Id* Ids;
  const Id* Places;
  const Id* Numbers;
  Id First;

  VTKMLIKE_EXEC void operator()(Id index) const { Ids[Places[index]] = First + Numbers[index]; }
};

struct PlaceOnEdge
{
  const Id* Names;
  Id Ends;
  AnyScalars Values;
  AnyCells Cells;
  Id Points;
  Float64 Level;

  VTKMLIKE_EXEC EdgePoint operator()(Id index) const
  {
    const Id from = Names[index] / Ends;
    const Id to = Names[index] - from * Ends;
    const CenteredScalars values{ Values, Cells, Points };
    return { from, to, from == to ? 0 : WeightOf(Level, values.Get(from), values.Get(to)) };
  }
};

struct FlagPoint
{
  AnyScalars Values;
  Float64 Level;
  bool IsBelow;
  LaunchFlag::Pole HasNan;

  VTKMLIKE_EXEC UInt8 operator()(Id point) const
  {
    const Float64 value = Values.Get(point);
    if (IsNan(value))
    {
      HasNan.Raise();
    }
    return (value >= Level) != IsBelow;
  }
};

struct FlagCell
{
  AnyCells Cells;
  const UInt8* Flags;
  UInt8* IsWhole;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    const auto flag = [&](UInt8, const AnyIds& ids)
    {
      IdComponent flagged = 0;
      for (IdComponent i = 0; i < ids.Count; ++i)
      {
        flagged += Flags[ids[i]];
      }
      if (IsWhole != nullptr)
      {
        IsWhole[cell] = flagged > 0 && flagged == ids.Count;
      }
      return flagged > 0 && flagged < ids.Count;
    };
    return Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(cell).Id, Cells.GetIndices(cell), flag);
  }
};

} // namespace

Rounding::Rounding(Launch& launch, const UnknownArrayHandle& coordinates)
  : Relative(coordinates.IsBaseComponentType<Float32>() ? 0x1p-22 : 0)
{
  const AnyPoints points = ReadPoints(launch, coordinates);
  if (points.Layout == AnyPoints::Kind::Explicit)
  {
    // Only the mesh's rough size matters, and a size that is too small only makes the tolerance tighter.
    const Id stride = coordinates.GetNumberOfValues() / 4096 | 1;
    const auto least =
      Reduce(launch,
             cont::make_ArrayHandleImplicit(BothWays{ points, stride },
                                            DivideUp(coordinates.GetNumberOfValues(), stride)),
             Vec<Float64, 6>(Infinity64()), Minimum{});
    Box = { Range(least[0], -least[3]), Range(least[1], -least[4]), Range(least[2], -least[5]) };
  }
  else
  {
    const std::vector<Range> ranges = ComputeRanges(launch, coordinates, true);
    Box = { ranges[0], ranges[1], ranges[2] };
  }
  Box = Box.IsNonEmpty() ? Box : Bounds(Vec3f_64(0), Vec3f_64(0));
  Absolute = 0x1p-49 * Max(Abs(Box.MinCorner()), Abs(Box.MaxCorner())) + Relative * Abs(points.Origin);
  Limit = 1e-6 * Norm(Box.MaxCorner() - Box.MinCorner());
}

Cut Prune(const CutInput& input, Cut cut)
{
  if (!cut.HasNan && input.Classes.GetNumberOfValues() == 0)
  {
    return cut;
  }
  DropHidden(cut.Cells, input.Classes);
  if (cut.HasNan)
  {
    FilterLaunch launch("Prune");
    const HasNumbersOnly isKept{ ReadCells(launch, input.Cells), input.Values,
                                 Read(launch, cut.Cells.Sources) };
    KeepFlagged(launch, cut.Cells, Tabulate(launch, cut.Cells.Data.CellCount, isKept));
  }
  FilterLaunch launch("Prune");
  const ArrayHandle<Id> used = DropUnusedPoints(launch, cut.Cells.Data.Connectivity, cut.CountPoints());
  if (const Id kept = cut.Kept.GetNumberOfValues(); kept + cut.Points.GetNumberOfValues() > 0)
  {
    const PointList all{ Read(launch, cut.Kept), kept, Read(launch, cut.Points) };
    cut.Points = Tabulate(launch, used.GetNumberOfValues(), TakeListedPoint{ all, Read(launch, used) });
    cut.Kept = {};
  }
  if (cut.Coordinates.IsValid())
  {
    cut.Coordinates = Gather(launch, cut.Coordinates, used);
  }
  return cut;
}

DataSet WithoutConcave(const DataSet& input, const UnknownArrayHandle& coordinates)
{
  FilterLaunch launch("WithoutConcave");
  const std::optional<NewCells> convex = SplitConcave(launch, input.GetCellSet(), coordinates);
  return convex ? WithCells(input, convex->Over(input.GetNumberOfPoints()), convex->Sources) : input;
}

int FindDimensions(Launch& launch, const cont::CellSet& cells)
{
  if (cells.GetData().Layout != CellData::Kind::Explicit)
  {
    return 1 << (DimensionOf(cells.GetData().Shape) + 1) >> 1;
  }
  return Reduce(
    launch,
    cont::make_ArrayHandleImplicit(DimensionBit{ ReadCells(launch, cells) }, cells.GetNumberOfCells()), 0,
    BitwiseOr{});
}

UInt8 SimplexOfAll(int dimensions, int fewer)
{
  const auto made = static_cast<unsigned>(dimensions >> fewer);
  if (made == 0)
  {
    return dimensions != 0 ? CELL_SHAPE_VERTEX : CELL_SHAPE_TRIANGLE;
  }
  return std::has_single_bit(made) ? SimplexShape(std::countr_zero(made)) : UInt8{ CELL_SHAPE_EMPTY };
}

AnyScalars Evaluate(Launch& launch,
                    const ImplicitFunctionGeneral& function,
                    const UnknownArrayHandle& coordinates,
                    const Snapping& snapping)
{
  return function.Visit([&](const auto& known) { return EvaluateAll(launch, known, coordinates, snapping); });
}

EdgeNames EdgeNames::For(Id ends)
{
  if (ends > 3000000000)
  {
    throw cont::ErrorFilterExecution("This mesh has " + std::to_string(ends) +
                                     " points and cells, but at most 3000000000 can be cut.");
  }
  return { ends };
}

ArrayHandle<EdgePoint> NumberNewPoints(
  const CutInput& input, const EdgeNames& names, const ArrayHandle<Id>& ids, Id start, Id first)
{
  FilterLaunch launch("NumberNewPoints");
  Id* const own = ToUpdate(launch, ids).GetArray() + start;
  const ArrayHandle<Id> places =
    FindFlagged(launch, Tabulate(launch, ids.GetNumberOfValues() - start, IsNewPoint{ own }));
  const Id count = places.GetNumberOfValues();
  const ArrayHandle<Id> named = Tabulate(launch, count, TakeName{ own, Read(launch, places) });
  const ArrayHandle<EdgePoint> added = MergeEdges(input, names, named);
  ForEach(launch, count, PutNumber{ own, Read(launch, places), Read(launch, named), first });
  return added;
}

ArrayHandle<EdgePoint> MergeEdges(const CutInput& input, const EdgeNames& names, const ArrayHandle<Id>& named)
{
  FilterLaunch launch("MergeEdges");
  const ArrayHandle<Id> unique = NumberKeys(launch, named);
  return Tabulate(launch, unique.GetNumberOfValues(),
                  PlaceOnEdge{ Read(launch, unique), names.Ends, input.Values, ReadCells(launch, input.Cells),
                               input.Cells.GetNumberOfPoints(), input.Level });
}

ArrayHandle<UInt8> FlagPoints(Launch& launch, const CutInput& input, bool isBelow, const LaunchFlag& hasNan)
{
  return Tabulate(launch, input.Cells.GetNumberOfPoints(),
                  FlagPoint{ input.Values, input.Level, isBelow, hasNan.GetPole() });
}

ArrayHandle<Id> FindCrossed(Launch& launch, const AnyCells& cells, const UInt8* flags, UInt8* isWhole)
{
  return FindFlagged(launch, Tabulate(launch, cells.Count, FlagCell{ cells, flags, isWhole }));
}

} // namespace vtkmlike::filter::internal
