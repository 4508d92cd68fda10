#include "Sketch.h"

#include "../label/Annotations.h"

namespace vtkmlike::rendering::internal
{
namespace
{

/// The active scalars, or else the only field that is neither coordinates, normals, ids nor ghost marks.
const cont::Field* FindUsualField(const DataSet& data, cont::Field::Association association)
{
  std::vector<const cont::Field*> active;
  std::vector<const cont::Field*> others;
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    const bool fits = association == cont::Field::Association::Any
      ? field.IsPointField() || field.IsCellField()
      : field.GetAssociation() == association;
    if (fits && (!field.IsLabel() || field.HasRole(cont::Field::Role::Labels)) && !IsNormals(field) &&
        !(field.IsPointField() && data.HasCoordinateSystem(field.GetName())))
    {
      (field.HasRole(cont::Field::Role::Scalars) ? active : others).push_back(&field);
    }
  }
  if (!active.empty())
  {
    return active.size() == 1 || active[0]->IsPointField() ? active[0] : active[1];
  }
  return others.size() == 1 ? others[0] : nullptr;
}

const cont::Field* ChooseField(const DataSet& data, const Look& look)
{
  if (look.As == Style::Outline || (look.Plain && look.As != Style::Volume) || look.Field == "")
  {
    return nullptr;
  }
  if (!look.Field)
  {
    return FindUsualField(data, look.Association);
  }
  // A filter that finds nothing may leave its fields out.
  return data.GetNumberOfPoints() > 0 || data.HasField(*look.Field, look.Association)
    ? &data.GetField(*look.Field, look.Association)
    : nullptr;
}

std::string NameValues(const cont::Field& field, const Look& look)
{
  if (field.GetData().GetNumberOfComponentsFlat() == 1)
  {
    return field.GetName();
  }
  return field.GetName() + (look.Component ? " [" + std::to_string(*look.Component) + "]" : " (magnitude)");
}

/// Returns whether the values are shown as categories, and if so calls LabelCellsOfRim. A field with the role
/// Labels is shown so however many values it has, and `look.Scale` is then set to say that. Collective.
bool SettleCategories(DataSet& model, const cont::Field* field, Look& look, Peers& peers)
{
  const bool isAsked = look.Scale == ColorScale::Categories;
  if (!isAsked &&
      (look.Scale != ColorScale::Automatic || look.Colors || look.Plain || look.Values.IsNonEmpty()))
  {
    return false;
  }
  Labels own;
  bool hasRole = false;
  if (model.HasField(ValuesName))
  {
    const UnknownArrayHandle& given = field->GetData();
    const bool isOneNumber = given.GetNumberOfComponentsFlat() == 1 || look.Component;
    const bool areWhole = !given.IsBaseComponentType<Float32>() && !given.IsBaseComponentType<Float64>();
    hasRole = isOneNumber && field->HasRole(cont::Field::Role::Labels);
    own.Count = Labels::Most + 1;
    if (isAsked || hasRole || (isOneNumber && areWhole))
    {
      own = SurveyLabels(model.GetField(ValuesName).GetData(), FindOmittedValues(model));
    }
  }
  const Labels labels = peers.Combine(own);
  const bool isMarked = peers.IsTrueOnAny(hasRole);
  if (labels.AreFew())
  {
    for (Int32 at = 0; at < labels.Count; ++at)
    {
      const bool isWhole = labels.Values[at] == Floor(labels.Values[at]);
      if (!isWhole && !isAsked)
      {
        return false;
      }
      Require(isWhole, "A category", labels.Values[at], "a whole number");
    }
    LabelCellsOfRim(model, labels, peers);
  }
  look.Scale = isMarked ? ColorScale::Categories : look.Scale;
  return look.Scale == ColorScale::Categories || labels.AreFew();
}

} // namespace

Sketch::Sketch(const Layer& layer, const RenderOptions& options, Peers& peers)
  : Shown(layer.Shown)
{
  for (const Float64 opacity : Shown.Opacity)
  {
    Require(opacity >= 0 && opacity <= 1, "An opacity", opacity, "from 0 to 1");
  }
  if (!Shown.OpacityAt.empty() &&
      (Shown.OpacityAt.size() != Shown.Opacity.size() || Shown.Opacity.size() < 2 ||
       std::ranges::adjacent_find(Shown.OpacityAt, std::not_fn(std::less())) != Shown.OpacityAt.end()))
  {
    throw cont::ErrorBadValue(
      "Opacities at values need two or more, with one value for each, in ascending order.");
  }
  RequireLineWidth(Shown.LineWidth.value_or(1));
  const cont::Field* const field = ChooseField(layer.Data, Shown);
  DataSet model = MakeModel(layer.Data, field, Shown.Component);
  const bool areCategories = SettleCategories(model, field, Shown, peers);

  Tally own;
  const auto count = [&](const UnknownArrayHandle& values, const Omissions& omitted)
  {
    own.Drawn.Include(SurveyValues(values, omitted));
    own.Shown.Include(areCategories ? SurveyLabels(values, omitted) : Labels());
  };
  const Float64 unit = FindUnit(options.Size);
  Method edges{ .Draws = Method::Edges, .LineWidth = Shown.LineWidth.value_or(Max(1.5 * unit, 1.0)) };
  if (Shown.As == Style::Volume)
  {
    Body.Volume = MakeGrid(model, areCategories, ReduceProduct(options.Size), peers);
    Body.SampleDistance = Shown.SampleDistance;
    if (model.HasField(ValuesName))
    {
      count(model.GetField(ValuesName).GetData(), FindOmittedValues(model));
    }
  }
  else if (Shown.As == Style::Outline)
  {
    if (const Bounds box = peers.Combine(FindModelBounds(model)); box.IsNonEmpty() && peers.Rank == 0)
    {
      Body.Shapes.push_back(MakeOutline(box, Shown.LineWidth.value_or(FindRuleWidth(options.Size))));
    }
  }
  else
  {
    const Method solid{ .Draws = Shown.As == Style::Points ? Method::Points : Method::Surface,
                        .IsLit = Shown.Shading.value_or(true),
                        .LineWidth = Shown.LineWidth.value_or(Max(5 * unit, 1.0)) };
    Body.Shapes = MakeShapes(model, Shown.As == Style::Wireframe ? edges : solid, peers);
  }
  if (Shown.Edges && Shown.As == Style::Surface)
  {
    model.RemoveField(ValuesName,
                      model.HasCellField(ValuesName) ? cont::Field::Association::Cells
                                                     : cont::Field::Association::Points);
    edges.SkipsLines = true;
    Edges = MakeShapes(model, edges, peers);
  }
  for (const Shape& shape : Body.Shapes)
  {
    count(shape.Values, shape.GetOmittedValues());
  }
  if (field != nullptr)
  {
    Title = NameValues(*field, Shown);
    own.Fields = 1;
    own.Categorical = areCategories ? 1 : 0;
  }
  Values = peers.Combine(own);

  // A rank without points may lack the field, and all must give it the same name.
  const std::vector<char> titles =
    peers.Gather(std::span(Title.c_str(), Title.empty() ? 0 : Title.size() + 1));
  Title = Shown.Title.value_or(titles.empty() ? "" : titles.data());
}

void Sketch::ListPoints(std::vector<Cloud>& clouds) const
{
  for (const Shape& shape : Body.Shapes)
  {
    clouds.push_back({ shape.Points, shape.Unused });
  }
  if (Body.Volume)
  {
    clouds.push_back({ cont::make_ArrayHandle(Body.Volume->Corners, CopyFlag::On), {} });
  }
}

} // namespace vtkmlike::rendering::internal
