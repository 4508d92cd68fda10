#include "../Elementary.h"
#include "../Labels.h"
#include "../Reals.h"
#include "MapPlaces.h"
#include <vtkmlike/filter/field_transform/CompositeVectors.h>
#include <vtkmlike/filter/field_transform/GenerateIds.h>
#include <vtkmlike/filter/field_transform/LogValues.h>
#include <vtkmlike/filter/field_transform/PointElevation.h>

namespace vtkmlike::filter::field_transform
{

using namespace filter::internal;

namespace
{

/// Writes the first `Count` of its inputs as the components from `First` on.
struct Interleave : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldIn, FieldIn, FieldIn, WholeArrayOut);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4, _5);
  static constexpr IdComponent Inputs = 4;
  IdComponent First;
  IdComponent Count;
  Id Components;

  template <typename Bits, typename All>
  VTKMLIKE_EXEC void operator()(Id index, Bits a, Bits b, Bits c, Bits d, const All& all) const
  {
    const Bits inputs[Inputs] = { a, b, c, d };
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < Inputs; ++i)
    {
      if (i < Count)
      {
        all.Set(index * Components + First + i, inputs[i]);
      }
    }
  }
};

struct TakeLogarithm : WorkletMapField
{
  using ControlSignature = void(AsScalar<FieldIn>, RealOut);
  using ExecutionSignature = _2(_1);
  using FastTypes = ImageTypes;
  static constexpr bool IsComputeBound = true;
  LogValues::LogBase Base;
  Float64 Least;

  VTKMLIKE_EXEC Float64 operator()(Float64 value) const
  {
    value = value < Least ? Least : value;
    // The three share nearly all their work, and a choice between their results leaves a host loop
    // vectorised.
    const Vec3f_64 all(elementary::Log(value), elementary::Log2(value), elementary::Log10(value));
    return Base == LogValues::LogBase::E ? all[0] : (Base == LogValues::LogBase::TWO ? all[1] : all[2]);
  }
};

struct Elevate
{
  static constexpr bool IsDouble = true;
  Vec3f_64 Low;
  Vec3f_64 Way;
  Vec2f_64 Ends;

  VTKMLIKE_INLINE Float64 operator()(const Vec3f_64& point) const
  {
    const Float64 share = Dot(point - Low, Way) / Dot(Way, Way);
    return share <= 0 ? Ends[0] : (share >= 1 ? Ends[1] : Ends[0] + share * (Ends[1] - Ends[0]));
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
  for (IdComponent start = 0; start < count; start += Interleave::Inputs)
  {
    const Interleave interleave{ {}, start, Min(count - start, +Interleave::Inputs), count };
    UnknownArrayHandle parts[Interleave::Inputs];
    for (IdComponent i = 0; i < Interleave::Inputs; ++i)
    {
      parts[i] =
        i < interleave.Count ? StoreAs(type, GetFieldFromDataSet(start + i, input).GetData()) : parts[0];
    }
    WithScalar(type,
               [&]<typename T>(T)
               {
                 const auto view = ViewAs<UnsignedOfSize<sizeof(T)>>;
                 Invoke(interleave, view(parts[0]), view(parts[1]), view(parts[2]), view(parts[3]),
                        view(vectors));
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
    result.AddField(AsLabels(
      cont::make_FieldPoint(PointFieldName, StoreAs(type, CountUp(input.GetNumberOfPoints()))), !UseFloat));
  }
  if (GenerateCellIds)
  {
    result.AddField(AsLabels(
      cont::make_FieldCell(CellFieldName, StoreAs(type, CountUp(input.GetNumberOfCells()))), !UseFloat));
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
  const Elevate elevate{ LowPoint, HighPoint - LowPoint, Ends };
  if (const Float64 squared = Dot(elevate.Way, elevate.Way); !IsFinite(squared) || squared == 0)
  {
    throw cont::ErrorFilterExecution(
      "An elevation needs a low point and a high point that are finite and differ.");
  }
  const cont::Field& field = GetActiveFieldName().empty()
    ? input.GetPointField(input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex()))
    : RequireField(input, Association::Any, 3);
  const ArrayHandle<Float64> elevations;
  MapPlaces(elevate, field.GetData(), elevations);
  return CreateResultField(input, { GetOutputFieldName(), field.GetAssociation(), elevations });
}

} // namespace vtkmlike::filter::field_transform
