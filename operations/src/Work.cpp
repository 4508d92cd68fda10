#include <vtkmlike/operations/Work.h>

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>
#include <vtkmlike/operations/Text.h>

namespace vtkmlike::operations
{
namespace
{

/// Gives the range of the filter's field or else the input's bounds, from which the user can choose better
/// options.
std::string ExplainEmpty(const Subject& input, const filter::Filter& filter)
{
  const std::string& name = filter.GetActiveFieldName();
  if (name.empty())
  {
    return "The data span " + ToText(input.GetBounds()) + ".";
  }
  const Range values = input.GetRange(input.Piece.GetField(name, filter.GetActiveFieldAssociation()));
  return Quote(name) +
    (values.IsNonEmpty() ? " runs from " + ToText(values) + "." : " has no finite values.");
}

} // namespace

Work::Work(SubjectPointer input, Arguments& given, Record& notes)
  : Data(std::move(input))
  , Notes(notes)
  , Given(given)
{
}

cont::Field Work::ChooseField(Need need)
{
  cont::Field field;
  Data->Together([&] { field = operations::ChooseField(GetPiece(), FieldChoice(Given), need, Given); });
  Notes.Add("field", field.GetName());
  Notes.Add("association", NameAssociation(field));
  Keep("field", field.GetName());
  return field;
}

cont::Field Work::Activate(filter::Filter& filter, Need need)
{
  cont::Field field = ChooseField(need);
  if ((need == Need::Scalars || need == Need::PointScalars) && CountComponents(field) > 1)
  {
    if (const std::optional<IdComponent> index = FieldChoice(Given).Component)
    {
      filter::vector_analysis::VectorComponent component;
      component.SetComponent(*index);
      field = Derive(component, field, std::to_string(*index), field.GetAssociation());
    }
    else
    {
      filter::vector_analysis::VectorMagnitude magnitude;
      field = Derive(magnitude, field, "magnitude", field.GetAssociation());
    }
  }
  if ((need == Need::PointScalars || need == Need::PointVectors || need == Need::Differentiable) &&
      !field.IsPointField())
  {
    filter::field_conversion::PointAverage average;
    average.SetIntegersAsDoubles(true);
    const std::string name = field.GetName();
    field = Derive(average, field, "at_points", cont::Field::Association::Points);
    Notes.Warn("The cell field " + Quote(name) + " is averaged into " + Quote(field.GetName()) + ".");
  }
  filter.SetActiveField(field.GetName(), field.GetAssociation());
  return field;
}

/// Has the filter add a field with an unused name, and returns that.
cont::Field Work::Derive(filter::Filter& filter,
                         const cont::Field& field,
                         const std::string& suffix,
                         cont::Field::Association association)
{
  filter.SetActiveField(field.GetName(), field.GetAssociation());
  filter.SetOutputFieldName(GetPiece().MakeUnusedName(field.GetName() + "_" + suffix, association));
  Apply(filter);
  return GetPiece().GetField(filter.GetOutputFieldName(), association);
}

void Work::Extract(filter::Filter& filter)
{
  const SubjectPointer input = Data;
  Apply(filter);
  if (input->CountCells() == 0)
  {
    Notes.Warn("The input has no cells to work on.");
  }
  else if (Data->CountCells() == 0)
  {
    Notes.Warn("The result is empty. " + ExplainEmpty(*input, filter));
  }
}

void Work::DropUnusedPoints()
{
  filter::clean_grid::CleanGrid clean;
  clean.SetMergePoints(false);
  clean.SetRemoveDegenerateCells(false);
  Apply(clean);
}

std::string Work::NameNewField(const std::string& wish, cont::Field::Association association)
{
  std::string name = GetPiece().MakeUnusedName(wish, association);
  if (name != wish)
  {
    Notes.Warn("The input has a field " + Quote(wish) + ", so the new one is " + Quote(name) + ".");
  }
  return name;
}

} // namespace vtkmlike::operations
