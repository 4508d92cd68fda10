#include "../Reals.h"
#include <vtkmlike/filter/field_transform/CompositeVectors.h>
#include <vtkmlike/filter/field_transform/GenerateIds.h>
#include <vtkmlike/filter/field_transform/LogValues.h>
#include <vtkmlike/filter/field_transform/PointElevation.h>

namespace vtkmlike::filter::field_transform
{

using namespace filter::internal;

namespace
{

struct Interleave : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayOut);
  using ExecutionSignature = void(WorkIndex, _1, _2);
  Id Component;
  Id Components;

  VTKMLIKE_EXEC void operator()(Id index, auto bits, const auto& all) const
  {
    all.Set(index * Components + Component, bits);
  }
};

struct TakeLogarithm : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsScalar<FieldIn>, RealOut);
  using ExecutionSignature = _2(_1);
  LogValues::LogBase Base;
  Float64 Least;

  VTKMLIKE_EXEC Float64 operator()(Float64 value) const
  {
    value = value < Least ? Least : value;
    return Base == LogValues::LogBase::E ? Log(value)
                                         : (Base == LogValues::LogBase::TWO ? Log2(value) : Log10(value));
  }
};

struct Elevate : WorkletMapField
{
  using ControlSignature = void(AsPoint<FieldIn>, FieldOut);
  Vec3f_64 Low;
  Vec3f_64 Way;
  Vec2f_64 Ends;

  VTKMLIKE_EXEC void operator()(const Vec3f_64& point, Float64& elevation) const
  {
    const Float64 share = Dot(point - Low, Way) / Dot(Way, Way);
    elevation = share <= 0 ? Ends[0] : (share >= 1 ? Ends[1] : Ends[0] + share * (Ends[1] - Ends[0]));
  }
};

} // namespace

void CompositeVectors::SetFieldNameList(const std::vector<std::string>& names, Association association)
{
  IdComponent index = 0;
  for (const std::string& name : names)
  {
    SetActiveField(index++, name, association);
  }
  SetActiveField(index, "");
}

IdComponent CompositeVectors::GetNumberOfFields() const
{
  IdComponent count = 0;
  while (count < GetNumberOfActiveFields() &&
         (GetUseCoordinateSystemAsField(count) || !GetActiveFieldName(count).empty()))
  {
    ++count;
  }
  return count;
}

DataSet CompositeVectors::DoExecute(const DataSet& input)
{
  const cont::Field& first = RequireField(input, Association::Any, 1);
  const IdComponent count = Max(GetNumberOfFields(), 1);
  ScalarType type = first.GetData().GetErased().Scalar;
  for (IdComponent index = 1; index < count; ++index)
  {
    const cont::Field& field = GetFieldFromDataSet(index, input);
    if (field.GetAssociation() != first.GetAssociation() ||
        field.GetData().GetNumberOfComponentsFlat() != 1 ||
        field.GetNumberOfValues() != first.GetNumberOfValues())
    {
      throw cont::ErrorFilterExecution(
        "The field \"" + field.GetName() + "\" is not a scalar with the association and length of \"" +
        first.GetName() + "\". The fields are: " + input.DescribeFields() + ".");
    }
    type = field.GetData().GetErased().Scalar == type ? type : ScalarType::Float64;
  }
  const UnknownArrayHandle vectors(cont::internal::Buffer(), type, count);
  vectors.Allocate(first.GetNumberOfValues());
  for (IdComponent index = 0; index < count; ++index)
  {
    const UnknownArrayHandle values = StoreAs(type, GetFieldFromDataSet(index, input).GetData());
    WithScalar(type,
               [&]<typename T>(T)
               {
                 using Bits = UnsignedOfSize<sizeof(T)>;
                 Invoke(Interleave{ {}, index, count }, ViewAs<Bits>(values), ViewAs<Bits>(vectors));
               });
  }
  return CreateResultField(input, { GetOutputFieldName(), first.GetAssociation(), vectors });
}

DataSet GenerateIds::DoExecute(const DataSet& input)
{
  const ScalarType type = UseFloat ? ScalarType::Float32 : ScalarType::Int64;
  DataSet result = CreateResult(input);
  if (GeneratePointIds)
  {
    result.AddPointField(PointFieldName, StoreAs(type, CountUp(input.GetNumberOfPoints())));
  }
  if (GenerateCellIds)
  {
    result.AddCellField(CellFieldName, StoreAs(type, CountUp(input.GetNumberOfCells())));
  }
  return result;
}

DataSet LogValues::DoExecute(const DataSet& input)
{
  const cont::Field& field = RequireField(input, Association::Any, 1);
  const Float64 least =
    !MinValue && IsDouble(field.GetData()) ? std::numeric_limits<Float64>::min() : GetMinValue();
  UnknownArrayHandle logarithms;
  Invoke(TakeLogarithm{ {}, BaseValue, least }, field.GetData(), logarithms);
  return CreateResultField(input, { GetOutputFieldName(), field.GetAssociation(), logarithms });
}

DataSet PointElevation::DoExecute(const DataSet& input)
{
  const Elevate elevate{ {}, LowPoint, HighPoint - LowPoint, Ends };
  if (const Float64 squared = Dot(elevate.Way, elevate.Way); !IsFinite(squared) || squared == 0)
  {
    throw cont::ErrorFilterExecution(
      "An elevation needs a low point and a high point that are finite and differ.");
  }
  const cont::Field& field = GetActiveFieldName().empty()
    ? input.GetPointField(input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex()))
    : RequireField(input, Association::Any, 3);
  const UnknownArrayHandle elevations = Compute<Float64>(elevate, field.GetData());
  return CreateResultField(input, { GetOutputFieldName(), field.GetAssociation(), elevations });
}

} // namespace vtkmlike::filter::field_transform
