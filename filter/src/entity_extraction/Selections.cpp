#include "../Ghosts.h"
#include "../TypedBound.h"
#include "../Vertices.h"
#include "../cut/Evaluate.h"
#include <vtkmlike/filter/entity_extraction/ExtractGeometry.h>
#include <vtkmlike/filter/entity_extraction/ExtractPoints.h>
#include <vtkmlike/filter/entity_extraction/Mask.h>
#include <vtkmlike/filter/entity_extraction/MaskPoints.h>
#include <vtkmlike/filter/entity_extraction/ThresholdPoints.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

struct IsCellOnSide : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOut);
  using ExecutionSignature = _3(_2);
  using FastCells = List<cont::CellSetStructured<3>>;
  bool IsInside;
  bool WithBoundary;
  bool OnlyBoundary;

  VTKMLIKE_EXEC bool operator()(const auto& values) const
  {
    const IdComponent count = values.GetNumberOfComponents();
    IdComponent inside = 0;
    IdComponent outside = 0;
    for (IdComponent i = 0; i < count; ++i)
    {
      const Float64 value = values[i];
      inside += value <= 0;
      outside += value >= 0;
    }
    const bool isBoundary = inside > 0 && outside > 0;
    const bool isWhole = count > 0 && (IsInside ? inside : outside) == count;
    return OnlyBoundary ? isBoundary : isWhole || (WithBoundary && isBoundary);
  }
};

struct IsPointInRange : WorkletMapField
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldOut);
  using FastTypes = ImageTypes;
  static constexpr bool IsComputeBound = true;
  Float64 Low;
  Float64 High;

  VTKMLIKE_EXEC void operator()(Float64 value, UInt8& isIn) const { isIn = value >= Low && value <= High; }
};

struct IsPointInWideRange : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, FieldOut);
  TypedRange Limits;

  VTKMLIKE_EXEC void operator()(Id index, const AnyScalars& values, UInt8& isIn) const
  {
    isIn = Limits.Contains(values, index);
  }
};

ArrayHandle<Id> FindPointsInRange(const UnknownArrayHandle& values,
                                  const ExactNumber& low,
                                  const ExactNumber& high)
{
  const TypedRange limits(low, high, values.GetErased().Scalar);
  return limits.IsWide() ? FindWhere(IsPointInWideRange{ {}, limits },
                                     ArrayHandleIndex(values.GetNumberOfValues()), GetComponent(values, 0))
                         : FindWhere(IsPointInRange{ {}, limits.Low.Value, limits.High.Value }, values);
}

ArrayHandle<Float64> EvaluateAtPoints(const ImplicitFunctionGeneral& function,
                                      const UnknownArrayHandle& coordinates)
{
  return Evaluate(function, coordinates, Rounding(coordinates), 0, nullptr);
}

ArrayHandle<Id> ListEveryNth(Id count, Id stride)
{
  if (stride < 1)
  {
    throw cont::ErrorFilterExecution("A mask needs a stride of at least 1, not " + std::to_string(stride) +
                                     ".");
  }
  return CountUp(count > 0 ? (count - 1) / stride + 1 : 0, 0, stride);
}

MadeCells TakeShownCells(const DataSet& input, Id coordinates, const ArrayHandle<Id>& chosen)
{
  MadeCells cells = TakeCells(input.GetCellSet(), chosen);
  DropHidden(cells, cont::ClassifyCells(input));
  TurnRightWayOut(input.GetCellSet(), FindCoordinates(input, coordinates), cells);
  return cells;
}

VertexFields PlaceOfFields(bool compacts)
{
  return compacts ? VertexFields::AtChosenPoints : VertexFields::AtAllPoints;
}

} // namespace

DataSet ExtractGeometry::DoExecute(const DataSet& input)
{
  const IsCellOnSide test{ {}, ExtractInside, ExtractBoundaryCells, ExtractOnlyBoundaryCells };
  const ArrayHandle<Id> chosen =
    FindWhere(test, input.GetCellSet(), EvaluateAtPoints(ImplicitFunction, GetCoordinates(input)));
  const MadeCells cells = TakeShownCells(input, GetActiveCoordinateSystemIndex(), chosen);
  const MapFields maps{ cells.Sources };
  return CreateResult(input, cells.Over(input.GetNumberOfPoints()), maps);
}

DataSet Mask::DoExecute(const DataSet& input)
{
  MadeCells cells =
    TakeShownCells(input, GetActiveCoordinateSystemIndex(), ListEveryNth(input.GetNumberOfCells(), Stride));
  MapFields maps{ cells.Sources };
  Id points = input.GetNumberOfPoints();
  if (CompactPoints)
  {
    maps.Points = DropUnusedPoints(cells.Data.Connectivity, points);
    points = maps.Points->GetNumberOfValues();
  }
  return CreateResult(input, cells.Over(points), maps);
}

DataSet ExtractPoints::DoExecute(const DataSet& input)
{
  const Float64 low = ExtractInside ? NegativeInfinity64() : std::numeric_limits<Float64>::denorm_min();
  const ArrayHandle<Id> chosen = FindPointsInRange(EvaluateAtPoints(ImplicitFunction, GetCoordinates(input)),
                                                   low, ExtractInside ? 0 : Infinity64());
  return MakeVertices(CreateResult(input), input.GetNumberOfPoints(), chosen, PlaceOfFields(CompactPoints));
}

DataSet MaskPoints::DoExecute(const DataSet& input)
{
  const Id points = input.GetNumberOfPoints();
  return MakeVertices(CreateResult(input), points, ListEveryNth(points, Stride),
                      PlaceOfFields(CompactPoints));
}

DataSet ThresholdPoints::DoExecute(const DataSet& input)
{
  const ArrayHandle<Id> chosen =
    FindPointsInRange(RequireField(input, Association::Points, 1).GetData(), LowerThreshold, UpperThreshold);
  return MakeVertices(CreateResult(input), input.GetNumberOfPoints(), chosen, PlaceOfFields(CompactPoints));
}

} // namespace vtkmlike::filter::entity_extraction
