#include "Shells.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/filter/contour/Contour.h>

#include <array>
#include <map>
#include <set>

namespace testing
{

DataSet MakeSurface(const List<Vec3f_64>& points, const List<List<Id>>& cells)
{
  const UInt8 shapeOfSize[] = { CELL_SHAPE_VERTEX, CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE, CELL_SHAPE_QUAD };
  std::vector<UInt8> shapes;
  std::vector<IdComponent> sizes;
  std::vector<Id> ids;
  for (const List<Id>& cell : cells)
  {
    shapes.push_back(cell.Size() <= 4 ? shapeOfSize[cell.Size() - 1] : UInt8{ CELL_SHAPE_POLY_LINE });
    sizes.push_back(static_cast<IdComponent>(cell.Size()));
    ids.insert(ids.end(), cell.begin(), cell.end());
  }
  return cont::DataSetBuilderExplicit::Create(static_cast<const std::vector<Vec3f_64>&>(points), shapes,
                                              sizes, ids);
}

DataSet MakeShell(const DataSet& volume, double level)
{
  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValue(level);
  contour.SetCaps(filter::contour::ContourCaps::Above);
  contour.SetFlipNormals(true);
  return contour.Execute(volume);
}

DataSet MakeBall(Id points)
{
  return MakeShell(WithField(MakeBox(MeshKind::Uniform, Id3(points)),
                             [](const Vec3f_64& point) { return -Magnitude(point - Vec3f_64(0.5)); }),
                   -0.4);
}

double VolumeWithin(const DataSet& surface, const std::optional<Vec3f_64>& apex)
{
  const auto points = PointsOf(surface);
  double volume = 0;
  for (const List<Id>& cell : CellsOf(surface.GetCellSet()))
  {
    const auto corner = [&](Id i) { return points[cell[i]] - apex.value_or(points[0]); };
    for (Id i = 2; i < cell.Size(); ++i)
    {
      volume += Dot(corner(0), Cross(corner(i - 1), corner(i))) / 6;
    }
  }
  return volume;
}

bool IsPrintable(const DataSet& surface)
{
  std::map<std::array<float, 3>, Id> numbers;
  List<Vec3f_64> points = PointsOf(surface);
  List<Id> merged;
  for (Vec3f_64& point : points)
  {
    const Vec3f_32 rounded(point);
    point = Vec3f_64(rounded);
    merged.push_back(numbers.insert({ { rounded[0], rounded[1], rounded[2] }, merged.Size() }).first->second);
  }
  // Round each point: the edge that each triangle has opposite it.
  std::map<Id, std::map<Id, Id>> links;
  for (const List<Id>& cell : CellsOf(surface.GetCellSet()))
  {
    if (cell.Size() != 3 ||
        Cross(points[cell[1]] - points[cell[0]], points[cell[2]] - points[cell[0]]) == Vec3f_64(0))
    {
      return false;
    }
    for (Id i = 0; i < 3; ++i)
    {
      if (!links[merged[cell[i]]].emplace(merged[cell[(i + 1) % 3]], merged[cell[(i + 2) % 3]]).second)
      {
        return false;
      }
    }
  }
  // Those edges must be one loop.
  for (auto& [point, link] : links)
  {
    const Id start = link.begin()->first;
    Id at = start;
    Id steps = 0;
    for (; link.contains(at); ++steps)
    {
      at = link.extract(at).mapped();
    }
    if (at != start || steps < 3 || !link.empty())
    {
      return false;
    }
  }
  return !links.empty();
}

Id FindEulerNumber(const DataSet& surface)
{
  std::set<std::pair<Id, Id>> edges;
  for (const List<Id>& cell : CellsOf(surface.GetCellSet()))
  {
    for (Id corner = 0; corner < cell.Size(); ++corner)
    {
      edges.insert(std::minmax(cell[corner], cell[(corner + 1) % cell.Size()]));
    }
  }
  return surface.GetNumberOfPoints() - std::ssize(edges) + surface.GetNumberOfCells();
}

double CompareNormalsWithWinding(const DataSet& surface)
{
  const auto points = PointsOf(surface);
  List<Vec3f_64> sums(points.size(), Vec3f_64(0));
  for (const List<Id>& cell : CellsOf(surface.GetCellSet()))
  {
    for (const Id point : cell)
    {
      sums[point] += Normal(Cross(points[cell[1]] - points[cell[0]], points[cell[2]] - points[cell[0]]));
    }
  }
  const auto normals = VectorsOf(surface.GetPointField("normals"));
  double least = 1;
  for (Id point = 0; point < points.Size(); ++point)
  {
    const double cosine = Dot(normals[point], Normal(sums[point]));
    least = IsNan(cosine) ? -1 : Min(least, cosine);
  }
  return least;
}

} // namespace testing
