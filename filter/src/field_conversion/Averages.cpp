#include "../FieldMaps.h"
#include "../FieldMeans.h"
#include "../Ghosts.h"
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::filter::field_conversion
{

using namespace filter::internal;

namespace
{

/// Face by face, so that boxes above one another share their sums. Dividing first is exact, and cannot
/// overflow.
template <typename Real>
VTKMLIKE_INLINE auto MeanOfEight(const auto& get)
{
  const auto part = [&](IdComponent i) { return get(i) * Real{ 0.125 }; };
  return ((part(0) + part(1)) + (part(2) + part(3))) + ((part(4) + part(5)) + (part(6) + part(7)));
}

template <typename Real, typename... Types>
struct MeanOfCorners : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, AsComponents<FieldInPoint, Real>, AsComponents<FieldOut, Real>);
  using ExecutionSignature = void(_2, _3);
  using FastTypes = List<Types...>;

  template <typename Corners, typename Value>
  VTKMLIKE_EXEC void operator()(const Corners& corners, Value& mean) const
  {
    mean = MeanOfEight<Real>([&](IdComponent i) { return corners[i]; });
  }
};

/// At a face of the volume, each cell counts for the one beyond it too.
template <bool HasHidden, typename Real, typename... Types>
struct MeanOfCellsAround : WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn,
                                AsComponents<WholeArrayIn, Real>,
                                WholeArrayIn,
                                AsComponents<FieldOut, Real>);
  using ExecutionSignature = void(Boundary, _2, _3, _4);
  using FastTypes = List<Types...>;

  template <typename Field, typename Value>
  VTKMLIKE_EXEC void operator()(const exec::BoundaryState& point,
                                const Field& field,
                                const Classes& classes,
                                Value& mean) const
  {
    const Id3 low = point.NeighborIndexToFullIndexClamp(-1, -1, -1);
    const Id3 high = point.NeighborIndexToFullIndexClamp(1, 1, 1) - 1;
    const Id3 strides = DenseStrides(point.PointDimensions - 1);
    Real shown = 0;
    mean = MeanOfEight<Real>(
      [&](IdComponent i)
      {
        const Id3 place((i & 1) != 0 ? high[0] : low[0], (i & 2) != 0 ? high[1] : low[1],
                        (i & 4) != 0 ? high[2] : low[2]);
        const Id cell = OffsetOf(place, strides, point.GetHints().Narrow);
        const bool isShown = !HasHidden || !IsHidden(classes, cell);
        shown += isShown ? Real{ 0.125 } : 0;
        return isShown ? field.Get(cell) : Value(0);
      });
    mean = HasHidden && shown > 0 ? mean / shown : mean;
  }
};

/// Calls `use` with the type in which to add eight values, and then the integers that are fast with it.
void WithRealFor(const UnknownArrayHandle& values, const auto& use)
{
  return FitsFloats(values.GetErased().Scalar) ? use(Float32{}, UInt8{}, Int16{}, UInt16{}) : use(Float64{});
}

/// Whether the field is averaged by the worklets above.
bool IsBlendedInVolume(const DataSet& input, const cont::Field& field)
{
  if (field.HasRole(cont::Field::Role::Ghosts))
  {
    throw cont::ErrorFilterExecution("The field \"" + field.GetName() +
                                     "\" holds ghost marks, which cannot be averaged.");
  }
  return IsVolume(input.GetCellSet()) && !field.IsLabel() && !HasWideIntegers(field.GetData());
}

} // namespace

DataSet CellAverage::DoExecute(const DataSet& input)
{
  const cont::Field& field = RequireField(input, Association::Points, 0);
  const UnknownArrayHandle& values = field.GetData();
  UnknownArrayHandle means;
  if (!IsBlendedInVolume(input, field))
  {
    means = AverageInCells(field, input.GetCellSet());
  }
  else
  {
    WithRealFor(values,
                [&]<typename Real, typename... Types>(Real, Types...) {
                  Invoke(MeanOfCorners<Real, Real, Types...>{}, AsVolume(input.GetCellSet()), values, means);
                });
  }
  ClearHidden(FindHidden(input), means);
  return CreateResultField(input, DeriveField(input, field, GetOutputFieldName(), Association::Cells, means));
}

DataSet PointAverage::DoExecute(const DataSet& input)
{
  cont::Field field = RequireField(input, Association::Cells, 0);
  if (const UnknownArrayHandle values = field.GetData();
      IntegersAsDoubles && !values.IsBaseComponentType<Float32>())
  {
    field.SetData(StoreAs(ScalarType::Float64, values));
  }
  const ArrayHandle<UInt8> classes = FindHidden(input);
  UnknownArrayHandle means;
  const auto average = [&](const auto& worklet)
  { Invoke(worklet, AsVolume(input.GetCellSet()), field.GetData(), classes, means); };
  if (!IsBlendedInVolume(input, field))
  {
    means = AverageAtPoints(field, input.GetCellSet(), classes);
  }
  else
  {
    WithRealFor(field.GetData(),
                [&]<typename Real, typename... Types>(Real, Types...)
                {
                  return classes.GetNumberOfValues() > 0
                    ? average(MeanOfCellsAround<true, Real>{})
                    : average(MeanOfCellsAround<false, Real, Real, Types...>{});
                });
  }
  return CreateResultField(input,
                           DeriveField(input, field, GetOutputFieldName(), Association::Points, means));
}

} // namespace vtkmlike::filter::field_conversion
