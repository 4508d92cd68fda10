#include "Worklets.h"

#include <vtkmlike/filter/field_transform/FieldToColors.h>
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

namespace vtkmlike::filter::field_transform
{
namespace
{

template <typename Color>
struct TakeSampleOfBin : worklet::WorkletMapField
{
  using ControlSignature = void(worklet::AsScalar<FieldIn>, WholeArrayIn samples, FieldOut);
  using ExecutionSignature = _3(_1, _2);
  using FastTypes = worklet::ImageTypes;

  Range Ends;
  Color Below;
  Color Above;
  Color Missing;

  VTKMLIKE_EXEC Color operator()(Float64 value, const auto& samples) const
  {
    if (!(value >= Ends.Min && value <= Ends.Max))
    {
      return value < Ends.Min ? Below : (value > Ends.Max ? Above : Missing);
    }
    // In halves, since the difference of two doubles can overflow.
    const Float64 span = Ends.Max / 2 - Ends.Min / 2;
    const Float64 share = span > 0 ? (value / 2 - Ends.Min / 2) / span : 0;
    const Id count = samples.GetNumberOfValues();
    return samples.Get(Min(static_cast<Id>(share * static_cast<Float64>(count)), count - 1));
  }
};

template <typename Color>
cont::UnknownArrayHandle LookUpColors(const cont::ColorTable& table,
                                      Int32 count,
                                      const cont::UnknownArrayHandle& values)
{
  cont::ArrayHandle<Color> samples;
  if (count > 1 << 24 || !table.Sample(count, samples))
  {
    throw cont::ErrorFilterExecution(
      "FieldToColors needs a table with points, and from 2 to 2^24 samples. It has " +
      std::to_string(table.GetNumberOfPoints()) + " points and " + std::to_string(count) + " samples.");
  }
  const auto opaque = [](const Vec3f_32& color)
  {
    Color bytes(255);
    for (IdComponent i = 0; i < 3; ++i)
    {
      bytes[i] = exec::internal::Nearest<UInt8>(color[i] * 255);
    }
    return bytes;
  };
  const bool clamps = table.GetClamping();
  const TakeSampleOfBin<Color> take{
    {},
    table.GetRange(),
    clamps ? samples.ReadPortal().Get(0) : opaque(table.GetBelowRangeColor()),
    clamps ? samples.ReadPortal().Get(count - 1) : opaque(table.GetAboveRangeColor()),
    opaque(table.GetNaNColor())
  };
  cont::ArrayHandle<Color> colors;
  rendering::internal::Invoke(take, values, samples, colors);
  return colors;
}

/// The new field that a filter makes of `field`.
cont::UnknownArrayHandle DeriveScalars(Filter& derive, const cont::Field& field)
{
  cont::DataSet alone;
  alone.AddField(field.GetName(), cont::Field::Association::WholeDataSet, field.GetData());
  derive.SetActiveField(field.GetName());
  return derive.Execute(alone).GetField(1).GetData();
}

} // namespace

cont::DataSet FieldToColors::DoExecute(const cont::DataSet& input)
{
  const cont::Field& field = RequireField(input, Association::Any, IsMappingScalar() ? 1 : 0);
  cont::UnknownArrayHandle values = field.GetData();
  if (IsMappingMagnitude())
  {
    vector_analysis::VectorMagnitude magnitude;
    values = DeriveScalars(magnitude, field);
  }
  else if (IsMappingComponent())
  {
    vector_analysis::VectorComponent component;
    component.SetComponent(Component);
    values = DeriveScalars(component, field);
  }
  cont::Field colors(GetOutputFieldName().empty() ? field.GetName() + "_colors" : GetOutputFieldName(),
                     field.GetAssociation(),
                     IsOutputRGB() ? LookUpColors<Vec3ui_8>(Table, Samples, values)
                                   : LookUpColors<Vec4ui_8>(Table, Samples, values));
  colors.SetRole(cont::Field::Role::Colors);
  return CreateResultField(input, colors);
}

} // namespace vtkmlike::filter::field_transform
