#include <vtkmlike/cont/PartitionedDataSet.h>

#include <algorithm>

namespace vtkmlike::cont
{

void DataSet::RequireSize(const Field& field, const UnknownCellSet& cells) const
{
  const bool hasPoints = cells.IsValid() ||
    std::any_of(Fields.begin(), Fields.end(), [](const Field& other) { return other.IsPointField(); });
  const Id needed = field.IsCellField() ? cells.GetNumberOfCells()
                                        : (cells.IsValid() ? cells.GetNumberOfPoints() : GetNumberOfPoints());
  if (((field.IsPointField() && hasPoints) || (field.IsCellField() && cells.IsValid())) &&
      field.GetNumberOfValues() != needed)
  {
    throw ErrorBadValue("The field \"" + field.GetName() + "\" has " +
                        std::to_string(field.GetNumberOfValues()) + " values, but there are " +
                        std::to_string(needed) + (field.IsCellField() ? " cells." : " points."));
  }
}

void DataSet::AddField(const Field& field)
{
  RequireSize(field, Cells);
  Put(field.IsPointField() && HasCoordinateSystem(field.GetName()) ? Field(CoordinateSystem(field)) : field);
}

IdComponent DataSet::AddCoordinateSystem(const CoordinateSystem& coordinates)
{
  internal::RequireCoordinates(coordinates);
  AddField(coordinates);
  if (!HasCoordinateSystem(coordinates.GetName()))
  {
    CoordinateNames.push_back(coordinates.GetName());
  }
  return GetCoordinateSystemIndex(coordinates.GetName());
}

IdComponent DataSet::GetCoordinateSystemIndex(const std::string& name) const
{
  const auto found = std::find(CoordinateNames.begin(), CoordinateNames.end(), name);
  return found != CoordinateNames.end() ? static_cast<IdComponent>(found - CoordinateNames.begin()) : -1;
}

const std::string& DataSet::GetCoordinateSystemName(Id index) const
{
  if (index < 0 || index >= GetNumberOfCoordinateSystems())
  {
    internal::ThrowBadValue("There is no coordinate system {}; the data set has {}.",
                            { index, GetNumberOfCoordinateSystems() });
  }
  return CoordinateNames[static_cast<std::size_t>(index)];
}

CoordinateSystem DataSet::GetCoordinateSystem(const std::string& name) const
{
  if (!HasCoordinateSystem(name))
  {
    throw ErrorBadValue("There is no coordinate system \"" + name +
                        "\". The fields are: " + DescribeFields() + ".");
  }
  return GetPointField(name);
}

void DataSet::SetCellSet(const UnknownCellSet& cells)
{
  for (const Field& field : Fields)
  {
    RequireSize(field, cells);
  }
  Cells = cells;
}

Id DataSet::GetNumberOfPoints() const
{
  const auto first =
    std::find_if(Fields.begin(), Fields.end(), [](const Field& field) { return field.IsPointField(); });
  return Cells.IsValid() || first == Fields.end() ? Cells.GetNumberOfPoints() : first->GetNumberOfValues();
}

void DataSet::CopyStructure(const DataSet& source)
{
  DataSet result;
  result.Cells = source.Cells;
  for (const std::string& name : source.CoordinateNames)
  {
    result.AddCoordinateSystem(source.GetCoordinateSystem(name));
  }
  for (const Field& field : Fields)
  {
    if (!field.IsPointField() ||
        !(HasCoordinateSystem(field.GetName()) || source.HasCoordinateSystem(field.GetName())))
    {
      result.AddField(field);
    }
  }
  *this = std::move(result);
}

void DataSet::CheckSizes() const
{
  for (const Field& field : Fields)
  {
    RequireSize(field, Cells);
  }
}

std::size_t PartitionedDataSet::Require(Id index, std::size_t limit) const
{
  if (index < 0 || index >= static_cast<Id>(limit))
  {
    internal::ThrowBadValue("There is no partition {} among {}.", { index, GetNumberOfPartitions() });
  }
  return static_cast<std::size_t>(index);
}

void PartitionedDataSet::InsertPartition(Id index, const DataSet& partition)
{
  Require(index, Partitions.size() + 1);
  Partitions.insert(begin() + index, partition);
}

void PartitionedDataSet::AddField(const Field& field)
{
  const bool fits = field.GetAssociation() == Field::Association::Partitions &&
    field.GetNumberOfValues() == GetNumberOfPartitions();
  if (!fits && field.GetAssociation() != Field::Association::Global)
  {
    throw ErrorBadValue("The field \"" + field.GetName() +
                        "\" must be Global, or have one value for each of the " +
                        std::to_string(GetNumberOfPartitions()) + " partitions.");
  }
  Put(field);
}

} // namespace vtkmlike::cont
