#include "../Reals.h"
#include <vtkmlike/filter/vector_analysis/CrossProduct.h>
#include <vtkmlike/filter/vector_analysis/DotProduct.h>

namespace vtkmlike::filter::vector_analysis
{

using namespace filter::internal;

namespace
{

struct CrossVectors : WorkletMapField
{
  using ControlSignature = void(AsVector<FieldIn>, AsVector<FieldIn>, AsVector<FieldOut>);

  VTKMLIKE_EXEC void operator()(const Vec3f_64& a, const Vec3f_64& b, Vec3f_64& product) const
  {
    product = Cross(a, b);
  }
};

struct DotVectors : WorkletMapField
{
  using ControlSignature = void(AsVector<FieldIn>, AsVector<FieldIn>, RealOut);

  VTKMLIKE_EXEC void operator()(const Vec3f_64& a, const Vec3f_64& b, Float64& product) const
  {
    product = Dot(a, b);
  }
};

/// It is given all the numbers of each field in a row.
struct DotTuples : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, AsScalar<WholeArrayIn>, RealOut);
  Id Components;

  VTKMLIKE_EXEC void operator()(Id index, const auto& a, const auto& b, Float64& product) const
  {
    for (Id number = index * Components; number < (index + 1) * Components; ++number)
    {
      product += a.Get(number) * b.Get(number);
    }
  }
};

} // namespace

DataSet CrossProduct::DoExecute(const DataSet& input)
{
  const cont::Field& field = RequireField(input, Association::Any, 3);
  const UnknownArrayHandle& other = RequireSecondary(input, field).GetData();
  UnknownArrayHandle products = NewReals(IsDouble(field.GetData()) || IsDouble(other), 3);
  Invoke(CrossVectors{}, field.GetData(), other, products);
  return CreateResultField(input, { GetOutputFieldName(), field.GetAssociation(), products });
}

DataSet DotProduct::DoExecute(const DataSet& input)
{
  const cont::Field& field = GetFieldFromDataSet(input);
  const UnknownArrayHandle& other = RequireSecondary(input, field).GetData();
  UnknownArrayHandle products = NewReals(IsDouble(field.GetData()) || IsDouble(other), 1);
  if (const IdComponent components = other.GetNumberOfComponentsFlat(); components == 2 || components == 3)
  {
    Invoke(DotVectors{}, field.GetData(), other, products);
  }
  else
  {
    Invoke(DotTuples{ {}, components }, ArrayHandleIndex(field.GetNumberOfValues()),
           FlattenComponents(field.GetData()), FlattenComponents(other), products);
  }
  return CreateResultField(input, { GetOutputFieldName(), field.GetAssociation(), products });
}

} // namespace vtkmlike::filter::vector_analysis
