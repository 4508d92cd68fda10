#include "../Elementary.h"
#include "../Norm.h"
#include "../Reals.h"
#include "MapPlaces.h"
#include <vtkmlike/Transform3D.h>
#include <vtkmlike/filter/field_transform/CylindricalCoordinateTransform.h>
#include <vtkmlike/filter/field_transform/PointTransform.h>
#include <vtkmlike/filter/field_transform/SphericalCoordinateTransform.h>
#include <vtkmlike/filter/field_transform/Warp.h>

namespace vtkmlike::filter::field_transform
{

using namespace filter::internal;

namespace
{

struct MapAffinely
{
  static constexpr bool IsDouble = false;
  Vec<Vec3f_64, 3> Rows;
  Vec3f_64 Shift;

  VTKMLIKE_INLINE Vec3f_64 operator()(const Vec3f_64& point) const
  {
    return Vec3f_64(Dot(Rows[0], point), Dot(Rows[1], point), Dot(Rows[2], point)) + Shift;
  }
};

/// An empty array stands for a field that is not used.
struct Displace : WorkletMapField
{
  using ControlSignature = void(AsPoint<FieldIn>,
                                AsVector<WholeArrayIn>,
                                AsScalar<WholeArrayIn>,
                                AsVector<FieldOut>);
  using ExecutionSignature = _4(WorkIndex, _1, _2, _3);
  static constexpr bool IsLarge = true;
  Vec3f_64 Direction;
  Float64 Factor;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id index,
                                    const Vec3f_64& point,
                                    const auto& directions,
                                    const auto& scales) const
  {
    const Float64 scale = scales.GetNumberOfValues() > 0 ? Factor * scales.Get(index) : Factor;
    return point + scale * (directions.GetNumberOfValues() > 0 ? directions.Get(index) : Direction);
  }
};

template <bool IsSpherical>
struct FromCartesian
{
  static constexpr bool IsDouble = false;

  VTKMLIKE_INLINE Vec3f_64 operator()(const Vec3f_64& p) const
  {
    // Adding zero leaves no negative zero, which would turn an angle by half a turn or a whole one.
    const Float64 radius = Norm({ p[0], p[1], 0 });
    const Float64 angle = elementary::ATan2(p[1] + 0.0, p[0] + 0.0);
    const Float64 turned = IsSpherical || p[0] < 0 ? angle + 2 * Pi<Float64>() : angle;
    const Float64 azimuth = angle < 0 ? turned : angle;
    return IsSpherical ? Vec3f_64(Norm(p), elementary::ATan2(radius, p[2] + 0.0), azimuth)
                       : Vec3f_64(radius, azimuth, p[2]);
  }
};

struct ToCartesian : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsPoint<FieldIn>, AsVector<FieldOut>);
  using ExecutionSignature = _2(_1);
  bool IsSpherical;

  VTKMLIKE_EXEC Vec3f_64 operator()(const Vec3f_64& p) const
  {
    const Float64 radius = IsSpherical ? p[0] * elementary::Sin(p[1]) : p[0];
    const Float64 azimuth = IsSpherical ? p[2] : p[1];
    return { radius * elementary::Cos(azimuth), radius * elementary::Sin(azimuth),
             IsSpherical ? p[0] * elementary::Cos(p[1]) : p[2] };
  }
};

/// An empty output for the points' new places.
UnknownArrayHandle NewPlaces(const cont::Field& points)
{
  return NewReals(IsDouble(points.GetData()), 3);
}

/// The result is named after the points, unless `name` is set.
template <bool IsSpherical>
cont::Field ChangeSystem(bool isFromCartesian, const cont::Field& points, const std::string& name)
{
  UnknownArrayHandle moved = NewPlaces(points);
  if (isFromCartesian)
  {
    MapPlaces(FromCartesian<IsSpherical>{}, points.GetData(), moved);
  }
  else
  {
    Invoke(ToCartesian{ {}, IsSpherical }, points.GetData(), moved);
  }
  return cont::make_FieldPoint(name.empty() ? points.GetName() : name, moved);
}

} // namespace

DataSet AbstractTransform::CreateMoved(const DataSet& input,
                                       const cont::Field& moved,
                                       bool asCoordinates) const
{
  DataSet added = CreateResult(input);
  const IdComponent before = added.GetNumberOfFields();
  AddNewField(added, moved);
  if (!asCoordinates)
  {
    return added;
  }
  DataSet result;
  result.SetCellSet(added.GetCellSet());
  for (IdComponent index = 0; index < added.GetNumberOfFields(); ++index)
  {
    result.AddField(added.GetField(index));
  }
  result.AddCoordinateSystem(added.GetNumberOfFields() > before ? added.GetField(before).GetName()
                                                                : moved.GetName());
  CopyCoordinateNames(added, result);
  if (std::optional<cont::GridPlace> place = input.GetGridPlace())
  {
    place->Image.reset();
    result.SetGridPlace(place);
  }
  return result;
}

DataSet CylindricalCoordinateTransform::DoExecute(const DataSet& input)
{
  return CreateMoved(
    input,
    ChangeSystem<false>(IsFromCartesian, RequireField(input, Association::Points, 3), GetOutputFieldName()),
    true);
}

DataSet SphericalCoordinateTransform::DoExecute(const DataSet& input)
{
  return CreateMoved(
    input,
    ChangeSystem<true>(IsFromCartesian, RequireField(input, Association::Points, 3), GetOutputFieldName()),
    true);
}

void PointTransform::SetRotation(Float64 degrees, const Vec3f_64& axis)
{
  const Float64 length = Norm(axis);
  if (!IsFinite(degrees) || !IsFinite(length) || length == 0)
  {
    throw cont::ErrorBadValue("A rotation needs a finite angle, and a finite axis that is not zero.");
  }
  SetTransform(Transform3DRotate(FMod(degrees, 360.0), axis / length));
}

DataSet PointTransform::DoExecute(const DataSet& input)
{
  const cont::Field& points =
    RequireField(input, ChangeCoordinateSystem ? Association::Points : Association::Any, 3);
  UnknownArrayHandle moved = NewPlaces(points);
  MapPlaces(MapAffinely{ Rows, Shift }, points.GetData(), moved);
  return CreateMoved(input, { GetOutputFieldName(), points.GetAssociation(), moved }, ChangeCoordinateSystem);
}

DataSet Warp::DoExecute(const DataSet& input)
{
  const cont::Field& points = RequireField(input, Association::Points, 3);
  const auto find =
    [&](bool isUsed, IdComponent index, IdComponent fewest, IdComponent most, const char* need)
  {
    if (!isUsed)
    {
      return NewReals(IsDouble(points.GetData()), most);
    }
    const std::string& name = GetUseCoordinateSystemAsField(index)
      ? input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex(index))
      : GetActiveFieldName(index);
    const IdComponent components =
      input.HasPointField(name) ? input.GetPointField(name).GetData().GetNumberOfComponentsFlat() : 0;
    if (components < fewest || components > most)
    {
      throw cont::ErrorFilterExecution(std::string("A warp needs a point field of ") + need + ", which \"" +
                                       name + "\" is not. The fields are: " + input.DescribeFields() + ".");
    }
    return input.GetPointField(name).GetData();
  };
  const UnknownArrayHandle directions =
    find(!UseConstantDirection, 1, 2, 3, "2 or 3 components as its direction");
  const UnknownArrayHandle scales = find(UseScaleField, 2, 1, 1, "1 component as its scale");
  UnknownArrayHandle moved =
    NewReals(IsDouble(points.GetData()) || IsDouble(directions) || IsDouble(scales), 3);
  Invoke(Displace{ {}, ConstantDirection, ScaleFactor }, points.GetData(), directions, scales, moved);
  return CreateMoved(input, cont::make_FieldPoint(GetOutputFieldName(), moved), ChangeCoordinateSystem);
}

} // namespace vtkmlike::filter::field_transform
