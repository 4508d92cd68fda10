#include "Cut.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct EvaluateAt
{
  ImplicitFunctionGeneral Function;
  AnyPoints Points;

  VTKMLIKE_EXEC Float64 operator()(Id point) const { return Function.Value(Points.Get(point)); }
};

struct EvaluateInGrid : EvaluateAt
{
  Float64* Values;

  VTKMLIKE_EXEC void operator()(const Id3& place) const
  {
    Values[Dot(place, DenseStrides(Points.Dimensions))] = Function.Value(Points.GetAt(place));
  }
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

  VTKMLIKE_EXEC UInt8 operator()(Id point) const { return (Values.Get(point) >= Level) != IsBelow; }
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

AnyScalars Evaluate(Launch& launch,
                    const ImplicitFunctionGeneral& function,
                    const UnknownArrayHandle& coordinates)
{
  const EvaluateAt evaluate{ function, ReadPoints(launch, coordinates) };
  const Id count = coordinates.GetNumberOfValues();
  if (evaluate.Points.Layout == AnyPoints::Kind::Explicit)
  {
    return ReadComponents(launch, Tabulate(launch, count, evaluate))[0];
  }
  const ArrayHandle<Float64> values;
  ForEachInGrid(launch, evaluate.Points.Dimensions, EvaluateInGrid{ evaluate, Write(launch, values, count) });
  return ReadComponents(launch, values)[0];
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

ArrayHandle<EdgePoint> MergeEdges(Launch& launch,
                                  const CutInput& input,
                                  const EdgeNames& names,
                                  const ArrayHandle<Id>& named)
{
  const ArrayHandle<Id> unique = NumberKeys(launch, named);
  return Tabulate(launch, unique.GetNumberOfValues(),
                  PlaceOnEdge{ Read(launch, unique), names.Ends, input.Values, ReadCells(launch, input.Cells),
                               input.Cells.GetNumberOfPoints(), input.Level });
}

ArrayHandle<UInt8> FlagPoints(Launch& launch, const CutInput& input, bool isBelow)
{
  return Tabulate(launch, input.Cells.GetNumberOfPoints(), FlagPoint{ input.Values, input.Level, isBelow });
}

ArrayHandle<Id> FindCrossed(Launch& launch, const AnyCells& cells, const UInt8* flags, UInt8* isWhole)
{
  return FindFlagged(launch, Tabulate(launch, cells.Count, FlagCell{ cells, flags, isWhole }));
}

} // namespace vtkmlike::filter::internal
