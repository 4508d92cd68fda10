#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/internal/CellShapeTable.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace testing
{

namespace
{

/// Each face is a fan round its own centre, which gives a warped one its exact share.
double VolumeOf(const List<Vec3f_64>& corners)
{
  const List<List<Id>> facesBySize[] = {
    { { 0, 2, 1 }, { 0, 1, 3 }, { 1, 2, 3 }, { 2, 0, 3 } },
    { { 3, 2, 1, 0 }, { 0, 1, 4 }, { 1, 2, 4 }, { 2, 3, 4 }, { 3, 0, 4 } },
    { { 2, 1, 0 }, { 3, 4, 5 }, { 0, 1, 4, 3 }, { 1, 2, 5, 4 }, { 2, 0, 3, 5 } },
    {},
    { { 3, 2, 1, 0 }, { 4, 5, 6, 7 }, { 0, 1, 5, 4 }, { 1, 2, 6, 5 }, { 2, 3, 7, 6 }, { 3, 0, 4, 7 } }
  };
  double volume = 0;
  for (const List<Id>& face : facesBySize[corners.size() - 4])
  {
    Vec3f_64 center(0);
    for (const Id corner : face)
    {
      center += (corners[corner] - corners[0]) / static_cast<double>(face.Size());
    }
    for (Id i = 0; i < face.Size(); ++i)
    {
      volume +=
        Dot(center, Cross(corners[face[i]] - corners[0], corners[face[(i + 1) % face.Size()]] - corners[0])) /
        6;
    }
  }
  return volume;
}

} // namespace

DataSet Apply(filter::Filter& filter, const DataSet& input)
{
  DataSet result = filter.Execute(input);
  if (Device() != cont::DeviceAdapterTagSerial{})
  {
    const cont::ScopedRuntimeDeviceTracker scope(cont::DeviceAdapterTagSerial{});
    const DataSet serial = filter.Execute(input);
    CHECK((CellsOf(result.GetCellSet()) == CellsOf(serial.GetCellSet())));
    REQUIRE(result.DescribeFields() == serial.DescribeFields());
    for (IdComponent i = 0; i < result.GetNumberOfFields(); ++i)
    {
      INFO(result.GetField(i).GetName());
      CHECK_VALUES(ToArray(NumbersOf(result.GetField(i))), NumbersOf(serial.GetField(i)));
    }
  }
  return result;
}

DataSet WithField(DataSet data, const std::function<double(const Vec3f_64&)>& function)
{
  const auto points = PointsOf(data);
  data.AddPointField("f", Tabulate(points.Size(), [&](Id i) { return function(points[i]); }));
  return data;
}

DataSet WithVectors(DataSet data, const std::function<Vec3f_64(const Vec3f_64&)>& function)
{
  const auto points = PointsOf(data);
  data.AddPointField("f", Tabulate(points.Size(), [&](Id i) { return function(points[i]); }));
  return data;
}

DataSet WithCellIds(DataSet data)
{
  data.AddCellField("cell", Tabulate(data.GetNumberOfCells(), [](Id i) { return i; }));
  return data;
}

DataSet WithRandomMarks(DataSet data, cont::Field::Association association)
{
  const bool atPoints = association == cont::Field::Association::Points;
  const UInt8 kinds[6] = { 1, static_cast<UInt8>(atPoints ? 2 : 32) };
  Random random(7);
  const auto marks = Tabulate(atPoints ? data.GetNumberOfPoints() : data.GetNumberOfCells(),
                              [&](Id) { return kinds[random.Below(6)]; });
  data.AddField(cont::Field::GhostsName, association, ToArray(marks));
  return data;
}

List<double> NumbersOf(const cont::Field& field)
{
  const ArrayHandle<double> flat;
  cont::UnknownArrayHandle values(flat, field.GetData().GetNumberOfComponentsFlat());
  cont::ArrayCopy(field.GetData(), values);
  return ToList(flat);
}

List<Vec3f_64> VectorsOf(const cont::Field& field)
{
  const auto n = NumbersOf(field);
  return Tabulate(n.Size() / 3, [&](Id i) { return Vec3f_64(n[3 * i], n[3 * i + 1], n[3 * i + 2]); });
}

List<double> MeasuresOf(const DataSet& data)
{
  const auto points = PointsOf(data);
  const auto cells = CellsOf(data.GetCellSet());
  return Tabulate(cells.Size(),
                  [&](Id cell)
                  {
                    const auto corners =
                      Tabulate(cells[cell].Size(), [&](Id i) { return points[cells[cell][i]]; });
                    const IdComponent dimension = internal::DimensionOf(data.GetCellSet().GetCellShape(cell));
                    double length = 0;
                    Vec3f_64 area(0);
                    for (Id i = 1; i < corners.Size(); ++i)
                    {
                      length += Magnitude(corners[i] - corners[i - 1]);
                      area += Cross(corners[i - 1] - corners[0], corners[i] - corners[0]) / 2;
                    }
                    return dimension == 3 ? VolumeOf(corners) : (dimension == 2 ? Magnitude(area) : length);
                  });
}

double MeasureOf(const DataSet& data)
{
  const auto measures = MeasuresOf(data);
  return std::accumulate(measures.begin(), measures.end(), 0.0);
}

double Distance(const List<double>& a, const List<double>& b)
{
  double largest = a.size() == b.size() ? 0 : Infinity64();
  for (Id i = 0; i < Min(a.Size(), b.Size()); ++i)
  {
    largest = Max(largest, IsSame(a[i], b[i]) ? 0 : (IsNan(a[i] - b[i]) ? Infinity64() : Abs(a[i] - b[i])));
  }
  return largest;
}

List<Id2> UnmatchedEdges(const DataSet& surface)
{
  std::map<std::pair<Id, Id>, int> uses;
  for (const List<Id>& cell : CellsOf(surface.GetCellSet()))
  {
    for (Id i = 0; i < cell.Size(); ++i)
    {
      ++uses[{ cell[i], cell[(i + 1) % cell.Size()] }];
    }
  }
  List<Id2> unmatched;
  for (const auto& [edge, count] : uses)
  {
    if (count != 1 || !uses.contains({ edge.second, edge.first }))
    {
      unmatched.emplace_back(edge.first, edge.second);
    }
  }
  return unmatched;
}

DataSet MakeOneCell(UInt8 shape, const List<Vec3f_64>& corners, Id first)
{
  const Id count = corners.Size();
  const auto points = Tabulate(count, [&](Id i) { return corners[(i + count - first) % count]; });
  return cont::DataSetBuilderExplicit::Create(
    ToArray(points), ToArray<UInt8>({ shape }), ToArray<IdComponent>({ static_cast<IdComponent>(count) }),
    ToArray(Tabulate(count, [&](Id i) { return (i + first) % count; })));
}

DataSet MakeSkin(MeshKind kind, Id side)
{
  return filter::entity_extraction::ExternalFaces{}.Execute(MakeBox(kind, Id3(side)));
}

DataSet WithPointNumbers(DataSet data)
{
  data.AddPointField("point", Tabulate(data.GetNumberOfPoints(), [](Id i) { return i; }));
  return data;
}

List<Id> IdsIn(const cont::Field& field)
{
  return ToList(field.GetData().AsArrayHandle<ArrayHandle<Id>>());
}

List<double> Flood(const List<double>& marks, double hidden, const std::function<bool(Id, Id)>& touch)
{
  List<double> numbers(marks.size(), -1);
  double next = 0;
  const std::function<void(Id)> fill = [&](Id item)
  {
    numbers[item] = next;
    for (Id other = 0; other < marks.Size(); ++other)
    {
      if (numbers[other] < 0 && marks[other] != hidden && touch(item, other))
      {
        fill(other);
      }
    }
  };
  for (Id item = 0; item < marks.Size(); ++item)
  {
    if (numbers[item] < 0 && marks[item] != hidden)
    {
      fill(item);
      ++next;
    }
  }
  return numbers;
}

} // namespace testing
