#include "FieldMaps.h"
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

#include <algorithm>

namespace vtkmlike::filter
{

cont::DataSet Filter::Run(cont::DeviceAdapterId device, const cont::DataSet& input)
{
  const cont::ScopedRuntimeDeviceTracker scope(device);
  // It holds the standard floating-point mode between the filter's launches too.
  const cont::internal::Step whole(cont::DeviceAdapterTagSerial{}, typeid(*this).name());
  whole.RequireImmediate("is a filter");
  input.CheckSizes();
  return DoExecute(input);
}

cont::PartitionedDataSet Filter::Run(cont::DeviceAdapterId device, const cont::PartitionedDataSet& input)
{
  const cont::ScopedRuntimeDeviceTracker scope(device);
  const cont::internal::Step whole(cont::DeviceAdapterTagSerial{}, typeid(*this).name());
  whole.RequireImmediate("is a filter");
  std::ranges::for_each(input, &cont::DataSet::CheckSizes);
  return DoExecutePartitions(input);
}

cont::PartitionedDataSet Filter::Execute(cont::DeviceAdapterId device,
                                         const cont::PartitionedDataSet& input,
                                         Peers& peers)
{
  const auto forget = [](Filter* filter) { filter->Others = nullptr; };
  const std::unique_ptr<Filter, decltype(forget)> scope(this, forget);
  Others = &peers;
  return Run(device, input);
}

Peers& Filter::GetPeers() const
{
  static Peers none;
  return Others != nullptr ? *Others : none;
}

cont::PartitionedDataSet Filter::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  cont::PartitionedDataSet result;
  for (const cont::DataSet& partition : input)
  {
    result.AppendPartition(DoExecute(partition));
  }
  return CreateResult(input, result);
}

cont::PartitionedDataSet Filter::CreateResult(const cont::PartitionedDataSet& input,
                                              const cont::PartitionedDataSet& made) const
{
  return CreateResult(
    input, made, [](cont::PartitionedDataSet& result, const cont::Field& field) { result.AddField(field); });
}

Filter::ActiveField& Filter::MakeActive(IdComponent index)
{
  if (index < 0 || index > 1000)
  {
    cont::internal::ThrowBadValue("Active fields are numbered from 0 to 1000, so there is no {}.", { index });
  }
  ActiveFields.resize(Max(ActiveFields.size(), static_cast<std::size_t>(index) + 1));
  return ActiveFields[static_cast<std::size_t>(index)];
}

const Filter::ActiveField& Filter::GetActive(IdComponent index) const
{
  if (index < 0 || index >= std::ssize(ActiveFields))
  {
    cont::internal::ThrowBadValue("Active field {} has not been set.", { index });
  }
  return ActiveFields[static_cast<std::size_t>(index)];
}

const cont::Field& Filter::GetFieldFromDataSet(IdComponent index, const cont::DataSet& input) const
{
  const ActiveField& active = GetActive(index);
  if (active.IsCoordinates)
  {
    return input.GetPointField(input.GetCoordinateSystemName(active.System));
  }
  if (active.Name.empty() && !input.HasField(""))
  {
    throw cont::ErrorBadValue("This filter needs SetActiveField. The fields are: " + input.DescribeFields() +
                              ".");
  }
  return input.GetField(active.Name, active.Owner);
}

const cont::Field& Filter::RequireField(const cont::DataSet& input,
                                        Association association,
                                        IdComponent components) const
{
  // Of two fields with one name, the one that suits.
  const cont::Field& first = GetFieldFromDataSet(input);
  const bool hasChoice = GetActiveFieldAssociation() == Association::Any && association != Association::Any &&
    input.HasField(first.GetName(), association);
  const cont::Field& field = hasChoice ? input.GetField(first.GetName(), association) : first;
  if ((association != Association::Any && field.GetAssociation() != association) ||
      (components > 0 && field.GetData().GetNumberOfComponentsFlat() != components))
  {
    const std::string kind =
      association == Association::Points ? "point " : (association == Association::Cells ? "cell " : "");
    const std::string size = components > 0
      ? " of " + std::to_string(components) + (components > 1 ? " components" : " component")
      : "";
    throw cont::ErrorFilterExecution("This filter needs a " + kind + "field" + size + ", which \"" +
                                     field.GetName() +
                                     "\" is not. The fields are: " + input.DescribeFields() + ".");
  }
  return field;
}

cont::UnknownArrayHandle Filter::ToReals(const cont::UnknownArrayHandle& values,
                                         const std::string& name,
                                         IdComponent components)
{
  using cont::internal::ScalarType;
  const cont::internal::ErasedArray& array = values.GetErased();
  if (array.Components != components)
  {
    throw cont::ErrorFilterExecution((name.empty() ? "The array" : "The field \"" + name + "\"") + " holds " +
                                     values.GetValueTypeName() + ", but " + std::to_string(components) +
                                     " components are needed.");
  }
  const ScalarType real = internal::FitsFloats(array.Scalar) ? ScalarType::Float32 : ScalarType::Float64;
  return internal::StoreAs(real, values);
}

bool Filter::IsPassed(const cont::DataSet& input, const cont::Field& field) const
{
  return FieldsToPass.IsFieldSelected(field) || field.HasRole(cont::Field::Role::Ghosts) ||
    (field.IsWholeDataSetField() && field.GetName() == cont::DataSet::TimeName) ||
    (PassCoordinateSystems && field.IsPointField() && input.HasCoordinateSystem(field.GetName()));
}

cont::DataSet Filter::PassFields(const cont::DataSet& input,
                                 const cont::UnknownCellSet& cells,
                                 const cont::CoordinateSystem* coordinates,
                                 cont::internal::FunctionRef<cont::DataSet&, const cont::Field&> mapper) const
{
  cont::DataSet result;
  result.SetCellSet(cells);
  if (coordinates != nullptr)
  {
    result.AddField(*coordinates);
    // Those that the input has are listed below, in their order.
    if (!input.HasCoordinateSystem(coordinates->GetName()))
    {
      result.AddCoordinateSystem(coordinates->GetName());
    }
  }
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = input.GetField(index);
    if (IsPassed(input, field) && !result.HasField(field.GetName(), field.GetAssociation()))
    {
      mapper(result, field);
    }
  }
  internal::CopyCoordinateNames(input, result);
  return result;
}

cont::DataSet Filter::CreateResult(const cont::DataSet& input) const
{
  cont::DataSet result = CreateResult(
    input, input.GetCellSet(), [](cont::DataSet& data, const cont::Field& field) { data.AddField(field); });
  result.SetGridPlace(input.GetGridPlace());
  return result;
}

void Filter::AddNewField(cont::DataSet& result, const cont::Field& field) const
{
  cont::Field added = field;
  if (!(IsOutputNameChosen && field.GetName() == OutputFieldName) &&
      !(field.IsPointField() && result.HasCoordinateSystem(field.GetName())))
  {
    added.SetName(result.MakeUnusedName(field.GetName(), field.GetAssociation()));
  }
  result.AddField(added);
}

cont::DataSet Filter::CreateResultField(const cont::DataSet& input, const cont::Field& field) const
{
  cont::DataSet result = CreateResult(input);
  AddNewField(result, field);
  return result;
}

} // namespace vtkmlike::filter
