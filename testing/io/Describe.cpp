#include "Describe.h"

#include <charconv>
#include <set>

namespace testing
{

using namespace vtkmlike;

std::string SpellValues(const cont::UnknownArrayHandle& array)
{
  cont::UnknownArrayHandle stored;
  cont::ArrayCopy(array, stored);
  const cont::internal::ErasedArray& erased = stored.GetErased();
  const void* const numbers = erased.GetInterleaved()->Prepare(cont::internal::Access::Read, {}).Data;
  std::string text;
  for (Id index = 0; index < array.GetNumberOfValues() * erased.Components; ++index)
  {
    char digits[32];
    const auto print = [&](auto zero) {
      return std::to_chars(digits, std::end(digits), static_cast<const decltype(zero)*>(numbers)[index]).ptr;
    };
    text += index == 0 ? "" : (index % erased.Components == 0 ? ", " : " ");
    text.append(digits, exec::internal::WithScalar(erased.Scalar, print));
  }
  return text;
}

std::string SpellPoints(const cont::DataSet& data)
{
  return SpellValues(data.GetCoordinateSystem().GetData());
}

std::string SpellCells(const cont::DataSet& data)
{
  cont::Token token;
  const auto cells =
    data.GetCellSet().PrepareForInput(cont::DeviceAdapterTagUndefined{}, TopologyElementTagCell{}, {}, token);
  std::string text;
  for (Id cell = 0; cell < cells.Count; ++cell)
  {
    text.append(cell == 0 ? "" : " ").append(std::to_string(cells.GetCellShape(cell).Id)).append("(");
    const auto ids = cells.GetIndices(cell);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      text.append(i == 0 ? "" : " ").append(std::to_string(ids[i]));
    }
    text += ')';
  }
  return text;
}

std::string OwnerOf(const cont::Field& field)
{
  return field.IsPointField() ? "point" : (field.IsCellField() ? "cell" : "whole");
}

std::string SpellFields(const cont::DataSet& data)
{
  std::string text;
  for (const char* owner : { "whole", "point", "cell" })
  {
    for (Id index = 0; index < data.GetNumberOfFields(); ++index)
    {
      const cont::Field& field = data.GetField(index);
      if (OwnerOf(field) == owner &&
          !(field.IsPointField() && field.GetName() == data.GetCoordinateSystemName()))
      {
        text.append(text.empty() ? "" : "; ").append(owner).append(" ").append(field.GetName()).append(" ");
        text.append(field.GetData().GetBaseComponentTypeName())
          .append(": ")
          .append(SpellValues(field.GetData()));
      }
    }
  }
  return text;
}

std::string SpellRoles(const cont::DataSet& data)
{
  const char* const roles[] = { " Scalars",   " Vectors",     " Normals", " TCoords", " Tensors",
                                " GlobalIds", " PedigreeIds", " Colors",  " Labels",  " Ghosts" };
  std::set<std::string> entries;
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    std::string text;
    for (int role = 0; role < std::ssize(roles); ++role)
    {
      text += field.HasRole(static_cast<cont::Field::Role>(role)) ? roles[role] : "";
    }
    const char* separator = " (";
    for (const std::string& name : field.GetComponentNames())
    {
      text.append(std::exchange(separator, "|")).append(name);
    }
    if (!text.empty())
    {
      entries.insert(OwnerOf(field) + " " + field.GetName() + text +
                     (field.GetComponentNames().empty() ? "; " : "); "));
    }
  }
  std::string all;
  for (const std::string& entry : entries)
  {
    all += entry;
  }
  return all;
}

std::string Spell(const cont::DataSet& data)
{
  return SpellPoints(data) + "\n" + SpellCells(data) + "\n" + SpellFields(data);
}

} // namespace testing
