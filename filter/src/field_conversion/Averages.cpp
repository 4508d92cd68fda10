#include "../FieldMaps.h"
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>

namespace vtkmlike::filter::field_conversion
{

using namespace filter::internal;

namespace
{

/// Face by face, so that cells above one another share their sums.
struct MeanOfEight : worklet::WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOutCell);

  template <typename Shape, typename Corners, typename T>
  VTKMLIKE_EXEC void operator()(const Shape&, const Corners& c, T& mean) const
  {
    mean = (((c[0] + c[1]) + (c[2] + c[3])) + ((c[4] + c[5]) + (c[6] + c[7]))) / 8;
  }
};

template <typename T>
UnknownArrayHandle AverageVolume(const DataSet& input, const UnknownArrayHandle& values)
{
  const ArrayHandle<T> means;
  cont::Invoker{}(MeanOfEight{}, input.GetCellSet().AsCellSet<cont::CellSetStructured<3>>(),
                  values.AsArrayHandle<ArrayHandle<T>>(), means);
  return means;
}

} // namespace

DataSet CellAverage::DoExecute(const DataSet& input)
{
  const cont::Field& field = RequireField(input, Association::Points, 0);
  const UnknownArrayHandle& values = field.GetData();
  const std::string& name = GetOutputFieldName().empty() ? field.GetName() : GetOutputFieldName();
  if (IsVolume(input.GetCellSet()) &&
      (values.IsType<ArrayHandle<Float32>>() || values.IsType<ArrayHandle<Float64>>()))
  {
    return CreateResultFieldCell(input, name,
                                 IsDouble(values) ? AverageVolume<Float64>(input, values)
                                                  : AverageVolume<Float32>(input, values));
  }
  FilterLaunch launch("CellAverage");
  return CreateResultFieldCell(input, name, Average(launch, values, ReadCells(launch, input.GetCellSet())));
}

DataSet PointAverage::DoExecute(const DataSet& input)
{
  const cont::Field& field = RequireField(input, Association::Cells, 0);
  FilterLaunch launch("PointAverage");
  return CreateResultFieldPoint(input, GetOutputFieldName().empty() ? field.GetName() : GetOutputFieldName(),
                                Average(launch, field.GetData(), ReadLinks(launch, input.GetCellSet())));
}

} // namespace vtkmlike::filter::field_conversion
