#include <vtkmlike/cont/DataSet.h>

#include <algorithm>

namespace vtkmlike::cont
{

namespace
{

/// Whether the cells are those of a grid with so many points along each axis.
bool IsGridOf(const Id3& points, const CellSet& cells)
{
  const internal::CellData& data = cells.GetData();
  // A grid of one point may be a vertex.
  return !data.IsSelected &&
    (data.Rank > 0 ? internal::Squeeze(data.Points) == internal::Squeeze(points)
                   : points == Id3(1) && data.PointCount == 1);
}

bool CountsPoints(const Field& field)
{
  return field.IsPointField() && field.GetNumberOfValues() > 0;
}

std::string Describe(const Id3& extents)
{
  return std::to_string(extents[0]) + " x " + std::to_string(extents[1]) + " x " + std::to_string(extents[2]);
}

/// A grid of as many values but other extents would put them at the wrong places.
void RequireExtents(const Field& field, const internal::CellData& cells)
{
  const bool isOnGrid =
    cells.Rank > 0 && (field.IsPointField() || (field.IsCellField() && !cells.IsSelected));
  if (!isOnGrid || field.GetNumberOfValues() == 0)
  {
    return;
  }
  const Id3 needed = field.IsPointField() ? cells.Points : cells.GetCellDimensions();
  for (const Id3& extents : field.GetData().GetErased().GetGridExtents())
  {
    if (internal::Squeeze(extents) != internal::Squeeze(needed))
    {
      throw ErrorBadValue("The field \"" + field.GetName() + "\" is a grid of " + Describe(extents) +
                          " values, but the mesh has " + Describe(needed) +
                          (field.IsCellField() ? " cells." : " points."));
    }
  }
}

} // namespace

void DataSet::RequireSize(const Field& field, const UnknownCellSet& cells) const
{
  const bool hasPoints = cells.IsValid() || std::any_of(Fields.begin(), Fields.end(), CountsPoints);
  const Id needed = field.IsCellField() ? cells.GetNumberOfCells()
                                        : (cells.IsValid() ? cells.GetNumberOfPoints() : GetNumberOfPoints());
  if (((field.IsPointField() && hasPoints) || (field.IsCellField() && cells.IsValid())) &&
      field.GetNumberOfValues() != needed)
  {
    throw ErrorBadValue("The field \"" + field.GetName() + "\" has " +
                        std::to_string(field.GetNumberOfValues()) + " values, but there are " +
                        std::to_string(needed) + (field.IsCellField() ? " cells." : " points."));
  }
  RequireExtents(field, cells.GetData());
}

void DataSet::AddField(const Field& field)
{
  if (field.GetNumberOfValues() > 0)
  {
    RequireSize(field, Cells);
  }
  const IdComponent system = field.IsPointField() ? GetCoordinateSystemIndex(field.GetName()) : -1;
  Put(system >= 0 ? Field(CoordinateSystem(field)) : field);
  if (system == 0 && Place)
  {
    Place->Image.reset();
  }
}

void DataSet::RemoveField(const std::string& name, Field::Association association)
{
  const Id index = GetFieldIndex(name, association);
  if (index < 0)
  {
    return;
  }
  if (const IdComponent system = GetCoordinateSystemIndex(name);
      system >= 0 && GetField(index).IsPointField())
  {
    CoordinateNames.erase(CoordinateNames.begin() + system);
    if (system == 0 && Place)
    {
      Place->Image.reset();
    }
  }
  Fields.erase(Fields.begin() + index);
}

std::string DataSet::GetGhostCellFieldName() const
{
  const Field* const marks = FindField(Field::Role::Ghosts, Field::Association::Cells);
  return marks != nullptr ? marks->GetName() : Field::GhostsName;
}

void DataSet::SetGhostCellField(const Field& field)
{
  if (!field.IsCellField())
  {
    throw ErrorBadValue("The cells' ghost marks are a cell field, which \"" + field.GetName() + "\" is not.");
  }
  Field marks = field;
  marks.SetRole(Field::Role::Ghosts);
  AddField(marks);
}

std::optional<Float64> DataSet::GetTime() const
{
  const Id index = GetFieldIndex(TimeName, Field::Association::WholeDataSet);
  if (index < 0 || GetField(index).GetNumberOfValues() != 1 ||
      GetField(index).GetData().GetNumberOfComponentsFlat() != 1)
  {
    return {};
  }
  const ArrayHandle<Float64> time;
  internal::Convert(DeviceAdapterTagSerial{}, GetField(index).GetData(), time, false);
  return time.ReadPortal().Get(0);
}

void DataSet::SetTime(Float64 time)
{
  AddField(TimeName, Field::Association::WholeDataSet, make_ArrayHandle<Float64>({ time }));
}

void DataSet::SetGridPlace(const std::optional<GridPlace>& place)
{
  if (place && !IsGridOf(place->Points, Cells))
  {
    internal::ThrowBadValue("A place of {} x {} x {} points needs a structured cell set of as many.",
                            { place->Points[0], place->Points[1], place->Points[2] });
  }
  for (IdComponent axis = 0; place && ReduceProduct(place->Points) > 0 && axis < 3; ++axis)
  {
    const Id before = place->Start[axis] - place->WholeStart[axis];
    if (before < 0 || before + place->Points[axis] > place->WholePoints[axis])
    {
      internal::ThrowBadValue("Along axis {}, the grid's {} points from {} reach outside its whole.",
                              { axis, place->Points[axis], place->Start[axis] });
    }
  }
  Place = place;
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
    if (field.GetNumberOfValues() > 0)
    {
      RequireSize(field, cells);
    }
  }
  Cells = cells;
  if (Place && !IsGridOf(Place->Points, Cells))
  {
    Place.reset();
  }
}

Id DataSet::GetNumberOfPoints() const
{
  const auto first = std::find_if(Fields.begin(), Fields.end(), CountsPoints);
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
  result.Place = source.Place;
  *this = std::move(result);
}

void DataSet::CheckSizes() const
{
  for (const Field& field : Fields)
  {
    RequireSize(field, Cells);
  }
}

} // namespace vtkmlike::cont
