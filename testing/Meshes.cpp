#include "Meshes.h"

#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderRectilinear.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>

#include <algorithm>

namespace testing
{

namespace
{

struct CellList
{
  std::vector<UInt8> Shapes;
  std::vector<IdComponent> Sizes;
  std::vector<Id> Ids;

  void Add(UInt8 shape, const std::vector<Id>& ids)
  {
    Shapes.push_back(shape);
    Sizes.push_back(static_cast<IdComponent>(ids.size()));
    Ids.insert(Ids.end(), ids.begin(), ids.end());
  }
};

/// Whole columns are wedges, so that their triangles meet only each other.
void AddMixed(CellList& cells, List<Vec3f_64>& points, const List<Id>& c, Id column, Id layer)
{
  if (column % 3 == 0)
  {
    cells.Add(CELL_SHAPE_WEDGE, { c[0], c[1], c[2], c[4], c[5], c[6] });
    cells.Add(CELL_SHAPE_WEDGE, { c[0], c[2], c[3], c[4], c[6], c[7] });
  }
  else if ((column + layer) % 2 == 0)
  {
    cells.Add(CELL_SHAPE_HEXAHEDRON, c);
  }
  else
  {
    const Id apex = points.Size();
    points.push_back((points[c[0]] + points[c[6]] + points[c[2]] + points[c[4]]) / 4);
    cells.Add(CELL_SHAPE_PYRAMID, { c[0], c[1], c[2], c[3], apex });
    cells.Add(CELL_SHAPE_PYRAMID, { c[7], c[6], c[5], c[4], apex });
    for (Id side = 0; side < 4; ++side)
    {
      cells.Add(CELL_SHAPE_PYRAMID, { c[side], c[side + 4], c[(side + 1) % 4 + 4], c[(side + 1) % 4], apex });
    }
  }
}

} // namespace

cont::DataSet MakeBox(MeshKind kind, const Id3& points, double origin)
{
  const Vec3f_64 spacing = 1 / Vec3f_64(Max(points - 1, Id3(1)));
  cont::DataSet grid = cont::DataSetBuilderUniform::Create(points, Vec3f_64(origin), spacing);
  if (kind == MeshKind::Uniform)
  {
    return grid;
  }
  if (kind == MeshKind::Rectilinear)
  {
    const auto axis = [&](IdComponent a) -> std::vector<double>
    {
      return Tabulate(points[a],
                      [&](Id i)
                      {
                        const double x = static_cast<double>(a == 1 ? points[a] - 1 - i : i) * spacing[a];
                        return origin + x * (1 + x) / 2;
                      });
    };
    return cont::DataSetBuilderRectilinear::Create(axis(0), axis(1), axis(2));
  }

  Random random(4);
  List<Vec3f_64> moved = PointsOf(grid);
  for (Id i = 0; i < moved.Size(); ++i)
  {
    const Id3 place = exec::internal::Unflatten(i, points[0], points[1]);
    moved[i] += random.Next<Vec3f_64>() * spacing * Vec3f_64(Min(place * (points - 1 - place), Id3(1))) / 10;
  }
  if (kind == MeshKind::Curvilinear)
  {
    return cont::DataSetBuilderCurvilinear::Create(ToArray(moved), points);
  }

  CellList cells;
  const Id columns = (points[0] - 1) * (points[1] - 1);
  const auto hexahedra = CellsOf(grid.GetCellSet());
  for (Id cell = 0; cell < hexahedra.Size(); ++cell)
  {
    const List<Id>& c = hexahedra[cell];
    const Id around[] = { 1, 2, 3, 7, 4, 5, 1 };
    for (Id i = 0; i < 6 && kind == MeshKind::Tetrahedra; ++i)
    {
      cells.Add(CELL_SHAPE_TETRA, { c[0], c[around[i]], c[around[i + 1]], c[6] });
    }
    if (kind == MeshKind::Mixed)
    {
      AddMixed(cells, moved, c, cell % columns, cell / columns);
    }
  }
  return kind == MeshKind::Mixed
    ? cont::DataSetBuilderExplicit::Create(moved, cells.Shapes, cells.Sizes, cells.Ids)
    : cont::DataSetBuilderExplicit::Create(ToArray(moved), CellShapeTagTetra{}, 4, cells.Ids);
}

List<Vec3f_64> PointsOf(const cont::DataSet& data)
{
  return ToList(data.GetCoordinateSystem().GetDataAsMultiplexer());
}

List<List<Id>> CellsOf(const cont::CellSet& cells)
{
  return Tabulate(cells.GetNumberOfCells(),
                  [&](Id cell)
                  {
                    List<Id> ids(static_cast<std::size_t>(cells.GetNumberOfPointsInCell(cell)));
                    cells.GetCellPointIds(cell, ids.data());
                    return ids;
                  });
}

} // namespace testing
