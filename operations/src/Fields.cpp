#include <vtkmlike/operations/Fields.h>

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/operations/Text.h>

#include <algorithm>
#include <array>

namespace vtkmlike::operations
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

bool NeedsVectors(Need need)
{
  return need == Need::Vectors || need == Need::PointVectors;
}

bool IsMarkOrId(const cont::Field& field)
{
  return field.IsLabel() && !field.HasRole(Role::Labels);
}

/// How much must be done to the field to meet the need: 1 for averaging it onto the points, plus 2 if its
/// number of components is not the one that the choice suggests. Unsuitable if it cannot be met.
int RankField(const cont::Field& field, const FieldChoice& choice, Need need)
{
  const IdComponent components = CountComponents(field);
  const int averaging = need != Need::Scalars && field.IsCellField() ? 1 : 0;
  if (need == Need::Any || need == Need::Labels)
  {
    return need == Need::Any || components == 1 ? averaging : Unsuitable;
  }
  if (NeedsVectors(need) || need == Need::Differentiable)
  {
    return components <= 3 && (components > 1 || need == Need::Differentiable) ? averaging : Unsuitable;
  }
  if (choice.Component.value_or(0) >= components)
  {
    return Unsuitable;
  }
  return averaging + ((components > 1) == choice.Component.has_value() ? 0 : 2);
}

/// A key by which the candidates are ordered, best first. A field that is no candidate has none.
std::optional<std::array<int, 3>> RankDefault(const cont::Field& field, const FieldChoice& choice, Need need)
{
  const int work = RankField(field, choice, need);
  if (work == Unsuitable || !Agrees(field, choice) || (IsMarkOrId(field) && !choice.Name))
  {
    return std::nullopt;
  }
  if (choice.Name)
  {
    return std::array{ work, 0, 0 };
  }
  if (need == Need::Labels && field.HasRole(Role::Labels))
  {
    return std::array{ -1, work, field.HasRole(Role::Scalars) ? 0 : 1 };
  }
  const bool isActive = NeedsVectors(need)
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
  if (NeedsVectors(need) || need == Need::Differentiable)
  {
    return NeedsVectors(need) ? "a field of 2 or 3 components" : "a field of 1 to 3 components";
  }
  if (need == Need::Labels)
  {
    return "a field of one component";
  }
  return choice.Component
    ? "a field with a component " + std::to_string(*choice.Component) + ", counting from 0"
    : "a point or cell field";
}

} // namespace

Options FieldOptions(Need need)
{
  Options options{ Option("field", Kind::Field,
                          "The field to use (default: the active one, or the only one that suits)"),
                   Option("association", Kind::Word,
                          "Which field is meant, if a point field and a cell field have that name")
                     .Among({ "point", "cell" }) };
  if (need == Need::Scalars || need == Need::PointScalars)
  {
    options.push_back(Option("component", Kind::Integer,
                             "The component of a vector field to use, from 0 (default: its magnitude)")
                        .Within(0, 1e6));
  }
  return options;
}

FieldChoice::FieldChoice(const Arguments& given)
  : Association(given.GetText("association"))
{
  if (given.Has("field"))
  {
    Name = given.GetText("field");
  }
  if (given.Has("component"))
  {
    Component = static_cast<IdComponent>(given.GetInteger("component"));
  }
}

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

cont::Field ChooseField(const cont::DataSet& data,
                        const FieldChoice& choice,
                        Need need,
                        const Arguments& given)
{
  const std::vector<cont::Field> fields = ListFields(data);
  const std::vector<cont::Field> found = FindCandidates(fields, choice, need);
  if (found.size() > 1)
  {
    const bool shareName = found.size() == 2 && found[0].GetName() == found[1].GetName();
    throw cont::ErrorBadValue("choose among " + NameFields(found) + " with " +
                              given.Spell(shareName ? "association" : "field") + ".");
  }
  if (found.empty())
  {
    const std::string others =
      fields.empty() ? "The input has no fields." : "The input has " + NameFields(fields) + ".";
    const auto named = std::find_if(fields.begin(), fields.end(),
                                    [&](const cont::Field& field) { return Agrees(field, choice); });
    if (named != fields.end() && !choice.Name &&
        std::ranges::all_of(
          fields, [&](const cont::Field& field) { return IsMarkOrId(field) || !Agrees(field, choice); }))
    {
      throw cont::ErrorBadValue("ghost marks and ids are used only if " + given.Spell("field") +
                                " names them. " + others);
    }
    const std::string kind = choice.Association.empty() ? "point or cell" : choice.Association;
    if (named == fields.end())
    {
      throw cont::ErrorBadValue("there is no " + kind + " field" +
                                (choice.Name ? " " + Quote(*choice.Name) : "") + ". " + others);
    }
    throw cont::ErrorBadValue(
      "this needs " + NameNeed(choice, need) +
      (choice.Name ? ", but was given " + NameFields({ *named }) + "." : ". " + others));
  }
  return found[0];
}

std::vector<cont::Field> ListFields(const cont::DataSet& data)
{
  std::vector<cont::Field> fields;
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    if (!field.IsPointField() || !data.HasCoordinateSystem(field.GetName()))
    {
      fields.push_back(field);
    }
  }
  return fields;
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

} // namespace vtkmlike::operations
