#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/FieldList.h>

#include <algorithm>

namespace vtkmlike::cont
{

namespace
{

const char* NameOf(Field::Association association)
{
  const char* const names[] = { "any", "whole data set", "points", "cells", "partitions", "global" };
  return names[static_cast<int>(association)];
}

} // namespace

std::vector<Range> Field::ComputeRanges(DeviceAdapterId device) const
{
  internal::Step launch(device, "Field::GetRange");
  return internal::ComputeRanges(launch, Data, false);
}

CoordinateSystem::CoordinateSystem(const Field& field)
  : Field(field)
{
  internal::RequireCoordinates(*this);
}

CoordinateSystem::MultiplexerArrayType CoordinateSystem::GetDataAsMultiplexer() const
{
  internal::RequireCoordinates(*this);
  const internal::ErasedArray& erased = GetData().GetErased();
  internal::PointsMapping mapping{ {}, GetNumberOfPoints() };
  std::vector<internal::ComponentPlace> places = erased.GetAsPoints(mapping.Points);
  if (mapping.Points.Layout == exec::internal::AnyPoints::Kind::Explicit)
  {
    places = erased.GetPlaces();
  }
  ArrayHandle<char> sources[3];
  for (IdComponent axis = 0; axis < std::ssize(places); ++axis)
  {
    const internal::ComponentPlace& place = places[static_cast<std::size_t>(axis)];
    sources[axis] = ArrayHandle<char>(internal::StorageBasic<char>{ place.Memory });
    mapping.Points.Axes[axis] = { nullptr, place.Stride, erased.Scalar };
    mapping.Offsets[axis] = place.Offset;
  }
  return MultiplexerArrayType(mapping, sources[0], sources[1], sources[2]);
}

namespace internal
{

void RequireCoordinates(const Field& field)
{
  if (!field.IsPointField() || field.GetData().GetNumberOfComponentsFlat() != 3)
  {
    throw ErrorBadValue("Coordinates are a point field of three components, but \"" + field.GetName() +
                        "\" is (" + cont::NameOf(field.GetAssociation()) + ", " +
                        field.GetData().GetValueTypeName() + ").");
  }
}

Id FieldList::GetFieldIndex(const std::string& name, Field::Association association) const
{
  const auto found =
    std::find_if(Fields.begin(), Fields.end(),
                 [&](const Field& field)
                 {
                   return field.GetName() == name &&
                     (association == Field::Association::Any || field.GetAssociation() == association);
                 });
  return found != Fields.end() ? found - Fields.begin() : -1;
}

const Field& FieldList::GetField(Id index) const
{
  if (index < 0 || index >= GetNumberOfFields())
  {
    throw ErrorBadValue("There is no field " + std::to_string(index) +
                        ". The fields are: " + DescribeFields() + ".");
  }
  return Fields[static_cast<std::size_t>(index)];
}

const Field& FieldList::GetField(const std::string& name, Field::Association association) const
{
  if (!HasField(name, association))
  {
    const std::string where =
      association == Field::Association::Any ? "" : std::string(" (") + cont::NameOf(association) + ")";
    throw ErrorBadValue("There is no field \"" + name + "\"" + where +
                        ". The fields are: " + DescribeFields() + ".");
  }
  return GetField(GetFieldIndex(name, association));
}

std::string FieldList::DescribeFields() const
{
  std::string text;
  for (const Field& field : Fields)
  {
    text += (text.empty() ? "\"" : ", \"") + field.GetName() + "\" (" + cont::NameOf(field.GetAssociation()) +
      ", " + field.GetData().GetValueTypeName() + ")";
  }
  return text.empty() ? "none" : text;
}

void FieldList::Put(const Field& field)
{
  if (!field.GetData().IsValid() || field.GetAssociation() == Field::Association::Any)
  {
    throw ErrorBadValue("The field \"" + field.GetName() +
                        "\" needs an array, and an association other than Any.");
  }
  const Id index = GetFieldIndex(field.GetName(), field.GetAssociation());
  index < 0 ? Fields.push_back(field) : void(Fields[static_cast<std::size_t>(index)] = field);
}

} // namespace internal

} // namespace vtkmlike::cont
