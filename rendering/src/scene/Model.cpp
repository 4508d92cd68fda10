#include "Model.h"

#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>
#include <vtkmlike/internal/CellShapeTable.h>

#include <cctype>

namespace vtkmlike::rendering::internal
{
namespace
{

DataSet DeriveValues(filter::Filter& filter, const DataSet& model)
{
  filter.SetActiveField(VectorsName);
  filter.SetOutputFieldName(ValuesName);
  return filter.Execute(model);
}

DataSet AddValues(DataSet model, const cont::Field& field, const std::optional<IdComponent>& component)
{
  const IdComponent components = field.GetData().GetNumberOfComponentsFlat();
  if (!field.IsPointField() && !field.IsCellField())
  {
    throw cont::ErrorBadValue(
      "The field \"" + field.GetName() +
      "\" cannot colour a picture, since it belongs to neither the points nor the cells.");
  }
  if (component && (*component < 0 || *component >= components))
  {
    throw cont::ErrorBadValue("The field \"" + field.GetName() + "\" has no component " +
                              std::to_string(*component) + ".");
  }
  model.AddField(components == 1 ? ValuesName : VectorsName, field.GetAssociation(), field.GetData());
  if (components == 1)
  {
    return model;
  }
  filter::vector_analysis::VectorMagnitude magnitude;
  filter::vector_analysis::VectorComponent pick;
  pick.SetComponent(component.value_or(0));
  return DeriveValues(component ? static_cast<filter::Filter&>(pick) : magnitude, model);
}

} // namespace

bool IsNormals(const cont::Field& field)
{
  const auto isAlike = [](unsigned char given, char lower) { return std::tolower(given) == lower; };
  return field.GetData().GetNumberOfComponentsFlat() == 3 &&
    (field.HasRole(cont::Field::Role::Normals) ||
     std::ranges::equal(field.GetName(), std::string_view(NormalsName), isAlike));
}

DataSet MakeModel(const DataSet& data,
                  const cont::Field* field,
                  const std::optional<IdComponent>& component,
                  bool keepsVectors)
{
  DataSet model;
  if (data.GetNumberOfPoints() == 0)
  {
    return model;
  }
  data.CheckSizes();
  model.AddCoordinateSystem(PointsName, data.GetCoordinateSystem().GetData());
  if (data.GetNumberOfCells() > 0)
  {
    model.SetCellSet(data.GetCellSet());
  }
  if (field != nullptr && field->GetNumberOfValues() > 0)
  {
    model = AddValues(model, *field, component);
    if (!keepsVectors)
    {
      model.RemoveField(VectorsName, field->GetAssociation());
    }
  }
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    if (const cont::Field& given = data.GetField(index); given.IsPointField() && IsNormals(given) &&
        (given.HasRole(cont::Field::Role::Normals) || !model.HasPointField(NormalsName)))
    {
      model.AddPointField(NormalsName, given.GetData());
    }
  }
  if (const Omissions classes = cont::ClassifyPoints(data); classes.GetNumberOfValues() > 0)
  {
    model.AddPointField(cont::Field::GhostsName, classes);
  }
  if (const Omissions classes = cont::ClassifyCells(data); classes.GetNumberOfValues() > 0)
  {
    model.SetGhostCellField(classes);
  }
  return model;
}

Omissions FindOmittedValues(const DataSet& model)
{
  return model.HasCellField(ValuesName) ? cont::ClassifyCells(model) : cont::ClassifyPoints(model);
}

Bounds FindModelBounds(const DataSet& model)
{
  if (model.GetNumberOfPoints() == 0)
  {
    return {};
  }
  return SurveyPoints(model.GetCoordinateSystem().GetData(), cont::ClassifyPoints(model)).Box;
}

bool MayHaveSolids(const cont::UnknownCellSet& cells)
{
  using Kind = cont::internal::CellData::Kind;
  const cont::internal::CellData& data = cells.GetData();
  return cells.GetNumberOfCells() > 0 &&
    (data.Layout == Kind::Explicit ||
     (data.Layout == Kind::Structured ? data.Rank : vtkmlike::internal::DimensionOf(data.Shape)) == 3);
}

} // namespace vtkmlike::rendering::internal
