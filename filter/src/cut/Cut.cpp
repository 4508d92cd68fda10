#include "Cut.h"
#include "../Ghosts.h"
#include "../Polygons.h"
#include "../TypedBound.h"
#include <vtkmlike/cont/ArrayHandlePermutation.h>

#include <bit>

namespace vtkmlike::filter::internal
{

namespace
{

struct ExcessOver : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, FieldOut);
  TypedBound Bound;

  VTKMLIKE_EXEC void operator()(Id index, const AnyScalars& values, Float64& excess) const
  {
    excess = Bound.GetExcess(values, index);
  }
};

struct HasDimension : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, FieldOut);
  using ExecutionSignature = _2(CellShape);
  IdComponent Wanted;

  VTKMLIKE_EXEC bool operator()(CellShapeTagGeneric shape) const { return DimensionOf(shape.Id) == Wanted; }
};

struct HasNumbersOnly : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AsScalar<FieldInPoint>, FieldOut);
  using ExecutionSignature = _3(_2);

  VTKMLIKE_EXEC bool operator()(const auto& values) const
  {
    bool hasNan = false;
    for (IdComponent i = 0; i < values.GetNumberOfComponents(); ++i)
    {
      hasNan = hasNan || IsNan(values[i]);
    }
    return !hasNan;
  }
};

struct TakeListedPoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn kept, WholeArrayIn added, FieldOut);

  VTKMLIKE_EXEC void operator()(Id index, const auto& kept, const auto& added, EdgePoint& point) const
  {
    point = GetListed(kept, added, index);
  }
};

struct TakeName : WorkletMapField
{
  using ControlSignature = void(FieldIn place, WholeArrayIn ids, FieldOut);

  VTKMLIKE_EXEC void operator()(Id place, const auto& ids, Id& name) const { name = ~ids.Get(place); }
};

struct PlaceOnEdge : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn name, AsScalar<WholeArrayIn>, WholeCellSetIn<>, FieldOut);
  Id Ends;
  Float64 Level;

  VTKMLIKE_EXEC void operator()(Id name, const auto& values, const AnyCells& cells, EdgePoint& point) const
  {
    const Id from = name / Ends;
    const Id to = name - from * Ends;
    point = { from, to,
              from == to ? 0 : WeightOf(Level, GetAtEnd(values, cells, from), GetAtEnd(values, cells, to)) };
  }
};

struct FlagPoint : WorkletMapField
{
  using ControlSignature = void(AsScalar<FieldIn>, ExecObject hasNan, FieldOut);
  Float64 Level;
  bool IsBelow;

  VTKMLIKE_EXEC void operator()(Float64 value, const Flag::Pole& hasNan, UInt8& flag) const
  {
    if (IsNan(value))
    {
      hasNan.Raise();
    }
    flag = (value >= Level) != IsBelow;
  }
};

struct FlagCell : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOut isWhole, FieldOut isCrossed);
  using ExecutionSignature = void(_2, _3, _4);
  using FastCells = List<CellShapeTagTetra>;

  VTKMLIKE_EXEC void operator()(const auto& flags, UInt8& isWhole, UInt8& isCrossed) const
  {
    IdComponent flagged = 0;
    for (IdComponent i = 0; i < flags.GetNumberOfComponents(); ++i)
    {
      flagged += flags[i];
    }
    isWhole = flagged > 0 && flagged == flags.GetNumberOfComponents();
    isCrossed = flagged > 0 && flagged < flags.GetNumberOfComponents();
  }
};

} // namespace

CutInput AtLevel(const DataSet& mesh,
                 const UnknownArrayHandle& coordinates,
                 const UnknownArrayHandle& field,
                 const ExactNumber& level,
                 const ArrayHandle<UInt8>& classes)
{
  const TypedBound bound(level, field.GetErased().Scalar);
  if (!bound.IsWide)
  {
    return { mesh.GetCellSet(), coordinates, GetComponent(field, 0), bound.Value, classes };
  }
  return { mesh.GetCellSet(), coordinates,
           Compute<Float64>(ExcessOver{ {}, bound }, ArrayHandleIndex(field.GetNumberOfValues()), field), 0,
           classes };
}

ArrayHandle<EdgePoint> PickPoints(const Cut& cut, const ArrayHandle<Id>& listed)
{
  return Compute<EdgePoint>(TakeListedPoint{}, listed, cut.Kept, cut.Points);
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
    KeepFlagged(cut.Cells,
                Compute<UInt8>(HasNumbersOnly{}, SelectCells(input.Cells, cut.Cells.Sources), input.Values));
  }
  const ArrayHandle<Id> used = DropUnusedPoints(cut.Cells.Data.Connectivity, cut.CountPoints());
  if (cut.Kept.GetNumberOfValues() + cut.Points.GetNumberOfValues() > 0)
  {
    cut.Points = PickPoints(cut, used);
    cut.Kept = {};
  }
  if (cut.Coordinates.IsValid())
  {
    cut.Coordinates = Gather(cut.Coordinates, used);
  }
  return cut;
}

DataSet WithoutConcave(const DataSet& input, const UnknownArrayHandle& coordinates)
{
  const std::optional<MadeCells> convex = SplitConcave(input.GetCellSet(), coordinates);
  return convex ? MapAll(input, convex->Over(input.GetNumberOfPoints()), { convex->Sources }) : input;
}

DataSet KeepDimension(const DataSet& input, IdComponent dimension)
{
  const cont::CellSet& cells = input.GetCellSet();
  if ((FindDimensions(cells) & ~(1 << dimension)) == 0)
  {
    return input;
  }
  const ArrayHandle<Id> kept = FindWhere(HasDimension{ {}, dimension }, cells);
  const bool isEmpty = kept.GetNumberOfValues() == 0;
  // A selection of nothing would still have the shape of the other cells.
  const cont::CellSet chosen = isEmpty
    ? cont::CellSet(cont::internal::SingleTypeData(cells.GetNumberOfPoints(), SimplexShape(dimension),
                                                   dimension + 1, IdArray()))
    : SelectCells(cells, kept);
  return MapAll(input, chosen, { kept });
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

EdgeNames EdgeNames::For(Id ends)
{
  if (ends > 3000000000)
  {
    throw cont::ErrorFilterExecution("This mesh has " + std::to_string(ends) +
                                     " points and cells, but at most 3000000000 can be cut.");
  }
  return { ends };
}

ArrayHandle<EdgePoint> NumberNewPoints(const CutInput& input,
                                       const EdgeNames& names,
                                       const IdArray& ids,
                                       Id first)
{
  const ArrayHandle<Id> places = FindBelow(ids, 0);
  IdArray named = Compute<Id>(TakeName{}, places, ids);
  ArrayHandle<EdgePoint> added = MergeEdges(input, names, named);
  Invoke(Append{ {}, 0, first }, named, cont::make_ArrayHandlePermutation(places, ids));
  return added;
}

ArrayHandle<EdgePoint> MergeEdges(const CutInput& input, const EdgeNames& names, IdArray& named)
{
  return Compute<EdgePoint>(PlaceOnEdge{ {}, names.Ends, input.Level }, NumberKeys(named), input.Values,
                            input.Cells);
}

ArrayHandle<UInt8> FlagPoints(const CutInput& input, bool isBelow, bool& hasNan)
{
  const Flag seesNan;
  ArrayHandle<UInt8> flags = Compute<UInt8>(FlagPoint{ {}, input.Level, isBelow }, input.Values, seesNan);
  hasNan = seesNan.IsRaised();
  return flags;
}

ArrayHandle<Id> FindCrossed(const cont::CellSet& cells,
                            const ArrayHandle<UInt8>& flags,
                            const ArrayHandle<UInt8>& isWhole)
{
  return FindWhere(FlagCell{}, cells, flags, isWhole);
}

} // namespace vtkmlike::filter::internal
