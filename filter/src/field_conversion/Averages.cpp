#include "../FieldMaps.h"
#include "../Ghosts.h"
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>

namespace vtkmlike::filter::field_conversion
{

using namespace filter::internal;

namespace
{

/// Face by face, so that cells above one another share their sums. Dividing first is exact, and cannot
/// overflow.
struct MeanOfEight : worklet::WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOutCell);

  template <typename Shape, typename Corners, typename T>
  VTKMLIKE_EXEC void operator()(const Shape&, const Corners& c, T& mean) const
  {
    mean = ((c[0] / 8 + c[1] / 8) + (c[2] / 8 + c[3] / 8)) + ((c[4] / 8 + c[5] / 8) + (c[6] / 8 + c[7] / 8));
  }
};

template <typename T>
UnknownArrayHandle AverageVolume(Launch& launch,
                                 const DataSet& input,
                                 const UInt8* classes,
                                 const UnknownArrayHandle& values)
{
  const ArrayHandle<T> means;
  cont::Invoker{}(MeanOfEight{}, input.GetCellSet().AsCellSet<cont::CellSetStructured<3>>(),
                  values.AsArrayHandle<ArrayHandle<T>>(), means);
  ClearHidden(launch, classes, { ToUpdate(launch, means).GetArray(), sizeof(T) == 8 },
              means.GetNumberOfValues());
  return means;
}

void RefuseMarks(const cont::Field& field)
{
  if (field.HasRole(cont::Field::Role::Ghosts))
  {
    throw cont::ErrorFilterExecution("The field \"" + field.GetName() +
                                     "\" holds ghost marks, which cannot be averaged.");
  }
}

} // namespace

DataSet CellAverage::DoExecute(const DataSet& input)
{
  const cont::Field& field = RequireField(input, Association::Points, 0);
  RefuseMarks(field);
  const UnknownArrayHandle& values = field.GetData();
  FilterLaunch launch("CellAverage");
  const UInt8* const classes = ReadHidden(launch, input);
  UnknownArrayHandle means;
  if (IsVolume(input.GetCellSet()) && !field.IsLabel() &&
      (values.IsType<ArrayHandle<Float32>>() || values.IsType<ArrayHandle<Float64>>()))
  {
    means = IsDouble(values) ? AverageVolume<Float64>(launch, input, classes, values)
                             : AverageVolume<Float32>(launch, input, classes, values);
  }
  else
  {
    means = Average(launch, field, ReadCells(launch, input.GetCellSet()), classes);
  }
  return CreateResultField(input, DeriveField(input, field, GetOutputFieldName(), Association::Cells, means));
}

DataSet PointAverage::DoExecute(const DataSet& input)
{
  cont::Field field = RequireField(input, Association::Cells, 0);
  RefuseMarks(field);
  FilterLaunch launch("PointAverage");
  if (const UnknownArrayHandle values = field.GetData();
      IntegersAsDoubles && !values.IsBaseComponentType<Float32>())
  {
    field.SetData(Convert(launch.GetDevice(), values,
                          { {}, ScalarType::Float64, values.GetNumberOfComponentsFlat() }, true));
  }
  const UnknownArrayHandle means =
    Average(launch, field, ReadLinks(launch, input.GetCellSet()), ReadHidden(launch, input));
  return CreateResultField(input,
                           DeriveField(input, field, GetOutputFieldName(), Association::Points, means));
}

} // namespace vtkmlike::filter::field_conversion
