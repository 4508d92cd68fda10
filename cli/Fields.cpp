#include "Fields.h"

#include "Facts.h"
#include "Text.h"

#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

#include <algorithm>
#include <stdexcept>

namespace vtkmlike::cli
{
namespace
{

constexpr int Unsuitable = 4;

bool Agrees(const cont::Field& field, const FieldChoice& choice)
{
  return (field.IsPointField() || field.IsCellField()) && (!choice.Name || *choice.Name == field.GetName()) &&
    (choice.Association.empty() || choice.Association == NameAssociation(field));
}

/// How much must be done to the field to meet the need.
int RankField(const cont::Field& field, const FieldChoice& choice, Need need)
{
  const IdComponent components = CountComponents(field);
  const int averaging = need != Need::Scalars && field.IsCellField() ? 1 : 0;
  if (need == Need::Vectors || need == Need::Differentiable)
  {
    return components == 3 || (components == 1 && need == Need::Differentiable) ? averaging : Unsuitable;
  }
  if (choice.Component.value_or(0) >= components)
  {
    return Unsuitable;
  }
  return averaging + ((components > 1) == choice.Component.has_value() ? 0 : 2);
}

std::string NameNeed(const FieldChoice& choice, Need need)
{
  if (need == Need::Vectors || need == Need::Differentiable)
  {
    return need == Need::Vectors ? "a field of 3 components" : "a field of 1 or 3 components";
  }
  return choice.Component
    ? "a field with a component " + std::to_string(*choice.Component) + ", counting from 0"
    : "a point or cell field";
}

/// Runs a filter that makes one field from another, and returns that.
cont::Field Derive(filter::Filter&& filter,
                   cont::DataSet data,
                   const cont::Field& field,
                   const std::string& name)
{
  data.AddField(field);
  filter.SetActiveField(field.GetName(), field.GetAssociation());
  filter.SetOutputFieldName(name);
  filter.SetFieldsToPass(filter::FieldSelection::Mode::None);
  return filter.Execute(data).GetField(name);
}

} // namespace

std::vector<cont::Field> FindCandidates(const std::vector<cont::Field>& fields,
                                        const FieldChoice& choice,
                                        Need need)
{
  std::vector<cont::Field> found;
  for (int rank = 0; rank < Unsuitable && found.empty(); ++rank)
  {
    std::copy_if(fields.begin(), fields.end(), std::back_inserter(found),
                 [&](const cont::Field& field)
                 { return Agrees(field, choice) && RankField(field, choice, need) == rank; });
  }
  return found;
}

cont::Field ChooseField(const cont::DataSet& data, const FieldChoice& choice, Need need, Report& report)
{
  const std::vector<cont::Field> fields = ListFields(data);
  const std::vector<cont::Field> found = FindCandidates(fields, choice, need);
  if (found.size() > 1)
  {
    const bool shareName = found.size() == 2 && found[0].GetName() == found[1].GetName();
    throw std::runtime_error("choose among " + NameFields(found) + " with " +
                             (shareName ? "--association." : "--field."));
  }
  if (found.empty())
  {
    const std::string others =
      fields.empty() ? "The file has no fields." : "The file has " + NameFields(fields) + ".";
    const auto named = std::find_if(fields.begin(), fields.end(),
                                    [&](const cont::Field& field) { return Agrees(field, choice); });
    const std::string kind = choice.Association.empty() ? "point or cell" : choice.Association;
    if (named == fields.end())
    {
      throw std::runtime_error("there is no " + kind + " field" +
                               (choice.Name ? " " + Quote(*choice.Name) : "") + ". " + others);
    }
    throw std::runtime_error(
      "this needs " + NameNeed(choice, need) +
      (choice.Name ? ", but was given " + NameFields({ *named }) + "." : ". " + others));
  }
  report.Add("field", found[0].GetName());
  report.Add("association", NameAssociation(found[0]));
  return found[0];
}

cont::Field ToScalars(const cont::DataSet& data, const cont::Field& field, const FieldChoice& choice)
{
  if (CountComponents(field) == 1)
  {
    return field;
  }
  const std::string name = FindFreeName(
    data, field.GetName() + "_" + (choice.Component ? std::to_string(*choice.Component) : "magnitude"));
  if (!choice.Component)
  {
    return Derive(filter::vector_analysis::VectorMagnitude(), data, field, name);
  }
  cont::UnknownArrayHandle values;
  field.GetData().CastAndCallWithComponents(
    [&](const auto& components) { values = components[static_cast<std::size_t>(*choice.Component)]; });
  return { name, field.GetAssociation(), values };
}

cont::Field ToPoints(const cont::DataSet& data, const cont::Field& field, Report& report)
{
  if (field.IsPointField())
  {
    return field;
  }
  const std::string name = FindFreeName(data, field.GetName() + "_at_points");
  report.Warnings.push_back("The cell field " + Quote(field.GetName()) + " is averaged into " + Quote(name) +
                            ".");
  return Derive(filter::field_conversion::PointAverage(), data, ToReals(field), name);
}

cont::Field ToReals(const cont::Field& field)
{
  cont::UnknownArrayHandle reals = field.GetData();
  if (!reals.IsBaseComponentType<Float32>() && !reals.IsBaseComponentType<Float64>())
  {
    reals = cont::UnknownArrayHandle(cont::ArrayHandle<Float64>(), CountComponents(field));
    cont::ArrayCopy(field.GetData(), reals);
  }
  return { field.GetName(), field.GetAssociation(), reals };
}

std::string NameFields(const std::vector<cont::Field>& fields)
{
  std::vector<std::string> names;
  for (const cont::Field& field : fields)
  {
    const IdComponent components = CountComponents(field);
    names.push_back(Quote(field.GetName()) + " (" + NameAssociation(field) +
                    (components > 1 ? ", " + std::to_string(components) + " components)" : ")"));
  }
  return Join(names, " and ");
}

std::string FindFreeName(const cont::DataSet& data, std::string name)
{
  while (data.HasField(name))
  {
    name += '_';
  }
  return name;
}

} // namespace vtkmlike::cli
