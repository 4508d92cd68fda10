#include "Awkward.h"
#include "Worklets.h"

#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/MemoryUsage.h>
#include <vtkmlike/filter/resampling/Probe.h>

#include <algorithm>

namespace testing::awkward
{

DataSet Mesh(const std::vector<Point>& points, UInt8 shape, IdComponent size, const std::vector<Id>& ids)
{
  const std::size_t cells = ids.size() / static_cast<std::size_t>(size);
  if (shape == CELL_SHAPE_TETRA)
  {
    return cont::DataSetBuilderExplicit::Create(points, CellShapeTagTetra{}, 4, ids);
  }
  return cont::DataSetBuilderExplicit::Create(points, std::vector<UInt8>(cells, shape),
                                              std::vector<IdComponent>(cells, size), ids);
}

Point Turn(const Point& p)
{
  return Point(Dot(Point(2, -1, 2), p), Dot(Point(2, 2, -1), p), Dot(Point(-1, 2, 2), p)) / 3;
}

Point OnCircle(double turns)
{
  return { Cos(TwoPi() * turns), Sin(TwoPi() * turns), 0 };
}

double Share(Id part, Id whole)
{
  return static_cast<double>(part) / static_cast<double>(whole);
}

DataSet MakeLayers(Id count)
{
  return cont::DataSetBuilderCurvilinear::Create(
    ToArray(Tabulate(4 * count + 4,
                     [&](Id i)
                     { return Turn(Point(Id3(i % 2, i / 2 % 2, 0)) + Point(0, 0, Share(i / 4, count))); })),
    Id3(2, 2, count + 1));
}

DataSet MakeHub(Id count, bool isFlat)
{
  std::vector<Point> points{ Point(0), Turn({ 0, 0, 1 }) };
  std::vector<Id> ids;
  for (Id i = 0; i < count; ++i)
  {
    points.push_back(Turn(OnCircle(Share(i, count))));
    ids.insert(ids.end(), { 0, 2 + i, 2 + (i + 1) % count });
    ids.insert(ids.end(), isFlat ? 0 : 1, 1);
  }
  return Mesh(points, isFlat ? CELL_SHAPE_TRIANGLE : CELL_SHAPE_TETRA, isFlat ? 3 : 4, ids);
}

DataSet ProbeAt(const DataSet& data, const List<Point>& points)
{
  filter::resampling::Probe probe;
  probe.SetGeometry(Mesh(points, CELL_SHAPE_VERTEX, 1, Iota(points.Size())));
  return Apply(probe, data);
}

double ProbeError(const DataSet& mesh, const List<Point>& points)
{
  return Distance(NumbersOf(ProbeAt(WithField(mesh, Linear), points).GetField("f")),
                  Tabulate(points.Size(), [&](Id i) { return Linear(points[i]); }));
}

bool FindsNone(const DataSet& mesh, const List<Point>& points)
{
  return std::ranges::count(NumbersOf(ProbeAt(mesh, points).GetPointField("HIDDEN")), 0) == 0;
}

Id BytesOfLocator(const DataSet& data)
{
  cont::Token token;
  data.GetCellSet().PrepareForInput(Device(), TopologyElementTagCell{}, {}, token);
  const Id before = cont::GetMemoryUsage(Device()).BytesHeld;
  cont::CellLocatorGeneral locator;
  locator.SetCellSet(data.GetCellSet());
  locator.SetCoordinates(data.GetCoordinateSystem());
  locator.Update();
  return cont::GetMemoryUsage(Device()).BytesHeld - before;
}

} // namespace testing::awkward
