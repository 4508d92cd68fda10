#include "../FieldMaps.h"
#include "../Norm.h"
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

namespace vtkmlike::filter::vector_analysis
{

using namespace filter::internal;

namespace
{

struct MeasureVector : WorkletMapField
{
  using ControlSignature = void(AsVector<FieldIn>, RealOut);

  VTKMLIKE_EXEC void operator()(const Vec3f_64& vector, Float64& length) const { length = Norm(vector); }
};

struct MeasureNumber : WorkletMapField
{
  using ControlSignature = void(AsScalar<FieldIn>, RealOut);
  using FastTypes = ImageTypes;

  VTKMLIKE_EXEC void operator()(Float64 number, Float64& length) const { length = Abs(number); }
};

/// It is given all the numbers in a row.
struct MeasureTuple : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, RealOut);
  IdComponent Components;

  VTKMLIKE_EXEC void operator()(Id index, const auto& numbers, Float64& length) const
  {
    length = exec::internal::MeasureLength(
      Components, [&](IdComponent c) { return numbers.Get(index * Components + c); });
  }
};

} // namespace

DataSet VectorComponent::DoExecute(const DataSet& input)
{
  const cont::Field& field = GetFieldFromDataSet(input);
  if (Component < 0 || Component >= field.GetData().GetNumberOfComponentsFlat())
  {
    throw cont::ErrorFilterExecution("The field \"" + field.GetName() + "\" has no component " +
                                     std::to_string(Component) + ".");
  }
  return CreateResultField(input,
                           { GetOutputFieldName(), field.GetAssociation(),
                             filter::internal::GetComponent(field.GetData(), Component) });
}

DataSet VectorMagnitude::DoExecute(const DataSet& input)
{
  const cont::Field& field = GetFieldFromDataSet(input);
  const IdComponent components = field.GetData().GetNumberOfComponentsFlat();
  UnknownArrayHandle lengths;
  if (components == 1)
  {
    Invoke(MeasureNumber{}, field.GetData(), lengths);
  }
  else if (components <= 3)
  {
    Invoke(MeasureVector{}, field.GetData(), lengths);
  }
  else
  {
    const UnknownArrayHandle numbers = FlattenComponents(field.GetData());
    Invoke(MeasureTuple{ {}, components }, ArrayHandleIndex(field.GetNumberOfValues()), numbers, lengths);
  }
  return CreateResultField(input, { GetOutputFieldName(), field.GetAssociation(), lengths });
}

} // namespace vtkmlike::filter::vector_analysis
