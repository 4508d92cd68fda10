#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/FieldList.h>
#include <vtkmlike/cont/internal/FieldAccess.h>

#include <ostream>

namespace vtkmlike::cont
{

namespace
{

const char* NameOf(Field::Association association)
{
  const char* const names[] = { "any", "whole data set", "points", "cells", "partitions", "global" };
  return names[static_cast<int>(association)];
}

/// The index of the field that suits, or -1. Point fields come first, and then cell fields.
Id FindBest(const std::vector<Field>& fields, Field::Association association, const auto& suits)
{
  const auto rank = [](const Field& field) { return field.IsPointField() ? 2 : int{ field.IsCellField() }; };
  const Field* best = nullptr;
  for (const Field& field : fields)
  {
    if ((association == Field::Association::Any || field.GetAssociation() == association) && suits(field) &&
        (best == nullptr || rank(field) > rank(*best)))
    {
      best = &field;
    }
  }
  return best != nullptr ? best - fields.data() : -1;
}

} // namespace

Field::Field(std::string name, Association association, const UnknownArrayHandle& data)
  : Name(std::move(name))
  , Owner(association)
  , Data(data)
{
  SetRole(Role::Ghosts,
          Name == GhostsName && (IsPointField() || IsCellField()) && Data.GetNumberOfComponentsFlat() == 1);
}

std::vector<Range> Field::ComputeRanges(DeviceAdapterId device) const
{
  internal::Step launch(device, "Field::GetRange");
  return internal::ComputeRanges(launch, Data, false);
}

void Field::PrintSummary(std::ostream& out, bool isFull) const
{
  out << Name << " (" << NameOf(Owner) << "): ";
  Data.PrintSummary(out, isFull);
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

void internal::RequireCoordinates(const Field& field)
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
  return FindBest(Fields, association, [&](const Field& field) { return field.GetName() == name; });
}

const Field* FieldList::FindField(Field::Role role, Field::Association association) const
{
  const Id index = FindBest(Fields, association, [&](const Field& field) { return field.HasRole(role); });
  return index >= 0 ? &GetField(index) : nullptr;
}

std::string FieldList::MakeUnusedName(const std::string& wish, Field::Association association) const
{
  std::string name = wish;
  for (int number = 2; HasField(name, association); ++number)
  {
    name = wish + "_" + std::to_string(number);
  }
  return name;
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
      association == Field::Association::Any ? "" : std::string(" (") + NameOf(association) + ")";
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
    text += (text.empty() ? "\"" : ", \"") + field.GetName() + "\" (" + NameOf(field.GetAssociation()) +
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
  if (field.HasRole(Field::Role::Ghosts) &&
      (!(field.IsPointField() || field.IsCellField()) || field.GetData().GetNumberOfComponentsFlat() != 1))
  {
    throw ErrorBadValue("Ghost marks are a point or cell field of one component, which \"" + field.GetName() +
                        "\" is not.");
  }
  Id index = GetFieldIndex(field.GetName(), field.GetAssociation());
  if (index < 0)
  {
    index = GetNumberOfFields();
    Fields.push_back(field);
  }
  else
  {
    Fields[static_cast<std::size_t>(index)] = field;
  }
  const Field& added = GetField(index);
  for (int number = 0; number <= static_cast<int>(Field::Role::Ghosts); ++number)
  {
    if (const auto role = static_cast<Field::Role>(number);
        role != Field::Role::Colors && role != Field::Role::Labels && added.HasRole(role))
    {
      for (Field& other : Fields)
      {
        if (&other != &added && other.GetAssociation() == added.GetAssociation())
        {
          other.SetRole(role, false);
        }
      }
    }
  }
}

} // namespace vtkmlike::cont
