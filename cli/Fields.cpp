#include "Fields.h"

#include "Facts.h"
#include "Text.h"

#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace vtkmlike::cli
{
namespace
{

using Role = cont::Field::Role;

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
    return components <= 3 && (components > 1 || need == Need::Differentiable) ? averaging : Unsuitable;
  }
  if (choice.Component.value_or(0) >= components)
  {
    return Unsuitable;
  }
  return averaging + ((components > 1) == choice.Component.has_value() ? 0 : 2);
}

/// The field with the lowest is chosen. One without any is not.
std::optional<std::array<int, 3>> RankDefault(const cont::Field& field, const FieldChoice& choice, Need need)
{
  const int work = RankField(field, choice, need);
  if (work == Unsuitable || !Agrees(field, choice) || (field.IsLabel() && !choice.Name))
  {
    return std::nullopt;
  }
  if (choice.Name)
  {
    return std::array{ work, 0, 0 };
  }
  const bool isActive = need == Need::Vectors
    ? field.HasRole(Role::Vectors)
    : field.HasRole(Role::Scalars) && (!choice.Component || CountComponents(field) > 1);
  if (isActive)
  {
    return std::array{ 0, field.IsCellField() ? 1 : 0, 0 };
  }
  const bool isForShading = field.HasRole(Role::Normals) || field.HasRole(Role::TextureCoordinates);
  // Where scalars are needed, the active vectors only win a tie.
  return std::array{ isForShading ? 2 : 1, work, field.HasRole(Role::Vectors) ? 0 : 1 };
}

std::string NameNeed(const FieldChoice& choice, Need need)
{
  if (need == Need::Vectors || need == Need::Differentiable)
  {
    return need == Need::Vectors ? "a field of 2 or 3 components" : "a field of 1 to 3 components";
  }
  return choice.Component
    ? "a field with a component " + std::to_string(*choice.Component) + ", counting from 0"
    : "a point or cell field";
}

/// Has the filter add a field with an unused name, and returns that.
cont::Field Derive(filter::Filter& filter,
                   std::unique_ptr<Subject>& data,
                   const cont::Field& field,
                   const std::string& suffix,
                   cont::Field::Association association)
{
  filter.SetActiveField(field.GetName(), field.GetAssociation());
  filter.SetOutputFieldName(data->Piece.MakeUnusedName(field.GetName() + "_" + suffix, association));
  data = data->Apply(filter);
  return data->Piece.GetField(filter.GetOutputFieldName(), association);
}

} // namespace

std::vector<cont::Field> FindCandidates(const std::vector<cont::Field>& fields,
                                        const FieldChoice& choice,
                                        Need need)
{
  std::vector<cont::Field> found;
  std::optional<std::array<int, 3>> best;
  for (const cont::Field& field : fields)
  {
    const auto rank = RankDefault(field, choice, need);
    if (rank && (!best || *rank < *best))
    {
      best = rank;
      found.clear();
    }
    if (rank && rank == best)
    {
      found.push_back(field);
    }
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
    if (named != fields.end() && !choice.Name &&
        std::ranges::all_of(
          fields, [&](const cont::Field& field) { return field.IsLabel() || !Agrees(field, choice); }))
    {
      throw std::runtime_error("ghost marks and ids are used only if --field names them. " + others);
    }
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

cont::Field ToScalars(std::unique_ptr<Subject>& data, const cont::Field& field, const FieldChoice& choice)
{
  if (CountComponents(field) == 1)
  {
    return field;
  }
  if (!choice.Component)
  {
    filter::vector_analysis::VectorMagnitude magnitude;
    return Derive(magnitude, data, field, "magnitude", field.GetAssociation());
  }
  filter::vector_analysis::VectorComponent component;
  component.SetComponent(*choice.Component);
  return Derive(component, data, field, std::to_string(*choice.Component), field.GetAssociation());
}

cont::Field ToPoints(std::unique_ptr<Subject>& data, const cont::Field& field, Report& report)
{
  if (field.IsPointField())
  {
    return field;
  }
  filter::field_conversion::PointAverage average;
  average.SetIntegersAsDoubles(true);
  cont::Field means = Derive(average, data, field, "at_points", cont::Field::Association::Points);
  report.Warnings.push_back("The cell field " + Quote(field.GetName()) + " is averaged into " +
                            Quote(means.GetName()) + ".");
  return means;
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

} // namespace vtkmlike::cli
