#include "EveryFilter.h"
#include "Filters.h"

#include <vtkmlike/cont/ArrayHandleExtractComponent.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/SurfaceNets.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace testing
{

namespace
{

using filter::contour::SurfaceNets;

/// Labels at random, in runs along x.
List<int> RandomLabels(const Id3& voxels, Id kinds, UInt64 seed, Id run = 1)
{
  Random random(seed);
  int label = 0;
  return Tabulate(ReduceProduct(voxels),
                  [&](Id)
                  { return label = random.Below(run) == 0 ? static_cast<int>(random.Below(kinds)) : label; });
}

/// An image whose voxel (i, j, k) is centred on the position (i, j, k).
DataSet MakeLabelMap(const Id3& voxels, bool isOfCells, const cont::UnknownArrayHandle& labels)
{
  DataSet map = cont::DataSetBuilderUniform::Create(voxels + Id{ isOfCells }, Vec3f_64(isOfCells ? -0.5 : 0),
                                                    Vec3f_64(1));
  map.AddField("f", isOfCells ? cont::Field::Association::Cells : cont::Field::Association::Points, labels);
  return map;
}

SurfaceNets MakeNets(bool smooths)
{
  SurfaceNets nets;
  nets.SetActiveField("f");
  nets.SetSmoothing(smooths);
  return nets;
}

/// A face's centre, its normal and its two labels.
using NetFace = std::array<double, 8>;

std::multiset<NetFace> ListNetFaces(const DataSet& net)
{
  const auto points = PointsOf(net);
  const auto sides = NumbersOf(net.GetCellField("BoundaryLabels"));
  std::multiset<NetFace> faces;
  for (Id index = 0; const List<Id>& quad : CellsOf(net.GetCellSet()))
  {
    const Vec3f_64 center = (points[quad[0]] + points[quad[1]] + points[quad[2]] + points[quad[3]]) / 4.0;
    const Vec3f_64 normal = Cross(points[quad[1]] - points[quad[0]], points[quad[2]] - points[quad[1]]);
    faces.insert(
      { center[0], center[1], center[2], normal[0], normal[1], normal[2], sides[index], sides[index + 1] });
    index += 2;
  }
  return faces;
}

std::multiset<NetFace> ExpectNetFaces(const Id3& voxels, const List<int>& labels, int background)
{
  const auto at = [&](const Id3& v)
  {
    return Clamp(v, Id3(0), voxels - 1) == v ? labels[v[0] + voxels[0] * (v[1] + voxels[1] * v[2])]
                                             : background;
  };
  std::multiset<NetFace> faces;
  for (Id index = 0; index < labels.Size(); ++index)
  {
    const Id3 voxel(index % voxels[0], index / voxels[0] % voxels[1], index / voxels[0] / voxels[1]);
    for (IdComponent way = 0; way < 6 && labels[index] != background; ++way)
    {
      Id3 step(0);
      step[way / 2] = way % 2 * 2 - 1;
      if (const int other = at(voxel + step); other == background || other > labels[index])
      {
        const Vec3f_64 n(step);
        const Vec3f_64 c = Vec3f_64(voxel) + n / 2.0;
        faces.insert({ c[0], c[1], c[2], n[0], n[1], n[2], 1.0 * labels[index], 1.0 * other });
      }
    }
  }
  return faces;
}

/// The volume that each label's faces enclose, which is NaN if they are not closed.
std::map<double, double> MeasureLabels(const DataSet& net)
{
  const auto points = PointsOf(net);
  const auto sides = NumbersOf(net.GetCellField("BoundaryLabels"));
  std::map<double, double> volumes;
  std::map<std::tuple<double, Id, Id>, int> edges;
  for (Id index = 0; const List<Id>& face : CellsOf(net.GetCellSet()))
  {
    Vec3f_64 center(0);
    for (const Id point : face)
    {
      center += points[point] / static_cast<double>(face.Size());
    }
    for (const int sign : { 1, -1 })
    {
      const double label = sides[index++];
      for (Id i = 0; i < face.Size(); ++i)
      {
        const Id a = face[i];
        const Id b = face[(i + 1) % face.Size()];
        volumes[label] += sign * Dot(center, Cross(points[a], points[b])) / 6;
        edges[{ label, Min(a, b), Max(a, b) }] += a < b ? sign : -sign;
      }
    }
  }
  for (const auto& [edge, balance] : edges)
  {
    volumes[std::get<0>(edge)] += balance == 0 ? 0 : Nan64();
  }
  return volumes;
}

/// Whether each edge has two faces, and the faces at each point form one fan.
bool IsNetManifold(const DataSet& net)
{
  List<std::map<Id, Id>> fans(static_cast<std::size_t>(net.GetNumberOfPoints()));
  for (const List<Id>& face : CellsOf(net.GetCellSet()))
  {
    for (Id i = 0; i < face.Size(); ++i)
    {
      fans[face[(i + 1) % face.Size()]][face[i]] = face[(i + 2) % face.Size()];
    }
  }
  const auto isOneFan = [](const std::map<Id, Id>& fan)
  {
    std::set<Id> met;
    for (Id next = fan.empty() ? -1 : fan.begin()->first; fan.contains(next) && met.insert(next).second;)
    {
      next = fan.at(next);
    }
    return !fan.empty() && met.size() == fan.size();
  };
  return UnmatchedEdges(net).empty() && std::ranges::all_of(fans, isOneFan);
}

template <typename T>
void CheckLabelsOfType(T low, T high)
{
  const DataSet map = MakeLabelMap({ 3, 1, 1 }, true, ToArray<T>({ high, low, T{ 0 } }));
  SurfaceNets nets = MakeNets(false);
  const auto sidesOf = [&]
  {
    return ToList(
      Apply(nets, map).GetField("BoundaryLabels").GetData().template AsArrayHandle<ArrayHandle<Vec<T, 2>>>());
  };
  const auto sides = sidesOf();
  CHECK(sides.Size() == 11);
  CHECK(std::ranges::count(sides, Vec<T, 2>(low, high)) == 1);
  CHECK(std::ranges::count(sides, Vec<T, 2>(low, T{ 0 })) == 5);
  nets.SetLabels({ high });
  CHECK((sidesOf() == List<Vec<T, 2>>(6, Vec<T, 2>(high, T{ 0 }))));
}

} // namespace

TEST_CASE("A net has one face between any two voxels of different labels, and each label is closed")
{
  UInt64 seed = 0;
  for (const Id3& voxels :
       { Id3(2, 2, 2), Id3(6, 5, 4), Id3(31, 2, 3), Id3(32, 3, 2), Id3(65, 2, 2), Id3(300, 2, 2) })
  {
    for (const bool isOfCells : { false, true })
    {
      CAPTURE(voxels, isOfCells);
      const List<int> labels = RandomLabels(voxels, isOfCells ? 5 : 3, ++seed, voxels[0] > 60 ? 25 : 1);
      const DataSet map = MakeLabelMap(voxels, isOfCells, ToArray(labels));
      SurfaceNets nets = MakeNets(false);
      const int background = isOfCells ? 1 : 0;
      nets.SetBackgroundLabel(background);
      const DataSet net = Apply(nets, map);
      CHECK((ListNetFaces(net) == ExpectNetFaces(voxels, labels, background)));
      for (const auto& [label, volume] : MeasureLabels(net))
      {
        const auto count = static_cast<double>(std::ranges::count(labels, static_cast<int>(label)));
        CHECK(Abs(volume - (label == background ? count - static_cast<double>(labels.Size()) : count)) <
              1e-9);
      }

      nets.SetLabels({ 4, 2, 1e30, 0.5 });
      const auto chosen = Tabulate(
        labels.Size(), [&](Id i) { return labels[i] == 2 || labels[i] == 4 ? labels[i] : background; });
      CHECK((ListNetFaces(Apply(nets, map)) == ExpectNetFaces(voxels, chosen, background)));
    }
  }
}

TEST_CASE(
  "One label's surface is manifold and faces outwards, also where its voxels touch only at edges or corners")
{
  SurfaceNets nets = MakeNets(true);
  nets.SetLabels({ 1 });
  nets.SetNumberOfIterations(1);
  // Each way to fill 2 x 2 x 2 voxels, side by side with gaps.
  const auto cases = Tabulate(
    768 * 4,
    [](Id i) { return i % 3 == 2 ? 0 : static_cast<int>(i % 768 / 3 >> (i % 3 + i / 768 * 2) & 1); });
  CHECK(IsNetManifold(Apply(nets, MakeLabelMap({ 768, 2, 2 }, true, ToArray(cases)))));
  for (const Id kinds : { 2, 3, 4 })
  {
    // With 4, three quarters are filled, so that diagonal voxels are often connected round both ends.
    List<int> labels = RandomLabels(Id3(9), kinds, 5);
    std::ranges::for_each(labels, [&](int& label) { label = kinds == 4 ? int{ label > 0 } : label; });
    const DataSet net = Apply(nets, MakeLabelMap(Id3(9), false, ToArray(labels)));
    CHECK(IsNetManifold(net));
    CHECK(MeasureLabels(net).at(1) > 0);
  }
}

TEST_CASE("Labels of every type are compared exactly, and keep their type and order")
{
  CheckLabelsOfType<Int8>(-3, 2);
  CheckLabelsOfType<UInt8>(1, 255);
  CheckLabelsOfType<Int16>(-300, -2);
  CheckLabelsOfType<UInt32>(7, 4000000000U);
  CheckLabelsOfType<Int64>(-(Int64{ 1 } << 60) - 1, -(Int64{ 1 } << 60));
  CheckLabelsOfType<UInt64>(~UInt64{ 1 }, ~UInt64{ 0 });
  CheckLabelsOfType<Float32>(-2.5F, -0.3F);
  CheckLabelsOfType<Float64>(1e-300, Infinity64());

  SurfaceNets nets = MakeNets(false);
  const auto facesOf = [&](const cont::UnknownArrayHandle& labels) {
    return ListNetFaces(Apply(nets, MakeLabelMap({ 4, 1, 1 }, true, labels)));
  };
  const auto expected = ExpectNetFaces({ 4, 1, 1 }, { 0, 0, 0, 3 }, 0);
  CHECK((facesOf(ToArray<float>({ 0, -0.0F, Nan32(), 3 })) == expected));
  CHECK((facesOf(cont::make_ArrayHandleExtractComponent(
           ToArray<Id2>({ { 1, 0 }, { 2, 0 }, { 3, 0 }, { 4, 3 } }), 1)) == expected));
  nets.SetBackgroundLabel(-1);
  CHECK((facesOf(ToArray<UInt8>({ 0, 0, 255, 3 })) == ExpectNetFaces({ 4, 1, 1 }, { 0, 0, 255, 3 }, -1)));
}

TEST_CASE("A net follows the cells of rectilinear, curvilinear, turned and mirrored volumes")
{
  const Id3 points(5, 4, 4);
  const List<int> labels = RandomLabels(points - 1, 3, 2);
  for (int kind = 0; kind < 4; ++kind)
  {
    CAPTURE(kind);
    DataSet map = MakeBox(kind < 3 ? AllMeshKinds[kind] : MeshKind::Uniform, points);
    const ImagePlacement place{ { 1, 2, 3 },
                                { 0.5, 2, 1 },
                                { { 0.6, 0.8, 0 }, { 0.8, -0.6, 0 }, { 0, 0, 1 } } };
    if (kind == 3)
    {
      map.AddPointField(map.GetCoordinateSystemName(), cont::ArrayHandleImagePointCoordinates(points, place));
    }
    map.AddCellField("f", labels);
    map.AddPointField("place", PointsOf(map));
    std::map<double, double> expected;
    const auto sizes = NumbersOf(filter::mesh_info::CellMeasures().Execute(map).GetField("measure"));
    for (Id cell = 0; cell < labels.Size(); ++cell)
    {
      expected[labels[cell]] += sizes[cell];
    }
    SurfaceNets nets = MakeNets(false);
    const DataSet net = Apply(nets, map);
    const auto volumes = MeasureLabels(net);
    CHECK(Distance({ volumes.at(1), volumes.at(2) }, { expected[1], expected[2] }) < 1e-12);
    CHECK(Distance(NumbersOf(net.GetPointField("place")), NumbersOf(net.GetCoordinateSystem())) < 1e-14);

    // The same grid with its points listed gives the same smooth net of point labels.
    map.RemoveField("f", cont::Field::Association::Cells);
    map.AddPointField("f", RandomLabels(points, 3, 3));
    nets.SetSmoothing(true);
    const auto smooth = NumbersOf(Apply(nets, map).GetCoordinateSystem());
    map.AddPointField(map.GetCoordinateSystemName(), PointsOf(map));
    CHECK(Distance(NumbersOf(Apply(nets, map).GetCoordinateSystem()), smooth) < 1e-13);
  }
}

TEST_CASE("Smoothing rounds a ball of two labels within its limit, and keeps the wall between them flat")
{
  const Id3 voxels(16);
  const Vec3f_64 center(7.5);
  const auto labelAt = [&](Id i) {
    return Magnitude(Vec3f_64(Id3(i % 16, i / 16 % 16, i / 256)) - center) > 6.5 ? 0 : (i % 16 < 8 ? 1 : 2);
  };
  const DataSet map = MakeLabelMap(voxels, false, ToArray(Tabulate(ReduceProduct(voxels), labelAt)));
  SurfaceNets nets = MakeNets(false);
  nets.SetOutputMeshType(SurfaceNets::MeshType::Triangles);
  const DataSet rough = Apply(nets, map);
  nets = MakeNets(true);
  const DataSet smooth = Apply(nets, map);
  REQUIRE(smooth.GetNumberOfCells() == rough.GetNumberOfCells());
  CHECK(Abs(Distance(NumbersOf(smooth.GetCoordinateSystem()), NumbersOf(rough.GetCoordinateSystem())) - 0.3) <
        1e-6);
  CHECK(Abs(MeasureLabels(smooth).at(2) / MeasureLabels(rough).at(2) - 1) < 0.03);
  // The smooth net has the area of the sphere, 4 pi r^2, plus the disc between the two labels, pi r^2.
  // Without smoothing, the voxels' faces would give the sphere 1.5 times its area.
  CHECK(Abs(MeasureOf(smooth) / (5 * Pi() * 6.5 * 6.5) - 1) < 0.05);
  const auto before = PointsOf(rough);
  const auto after = PointsOf(smooth);
  Id onWall = 0;
  for (Id point = 0; point < before.Size(); ++point)
  {
    onWall += before[point][0] == 7.5 && after[point][0] == 7.5 ? 1 : 0;
  }
  CHECK(onWall == std::ranges::count(before, 7.5, [](const Vec3f_64& place) { return place[0]; }));

  // Each corner of one voxel has three neighbours, whose mean is a third of its side further in. An iteration
  // moves it 0.63 of the way to that mean, and then 0.65 of the way in the opposite direction.
  nets.SetNumberOfIterations(1);
  nets.SetOutputMeshType(SurfaceNets::MeshType::Quads);
  const DataSet voxel = MakeLabelMap(Id3(1), true, ToArray<int>({ 9 }));
  const double side = (1 - 0.63 * 2 / 3) * (1 + 0.65 * 2 / 3);
  CHECK(Distance(MeasuresOf(Apply(nets, voxel)), List<double>(6, side * side)) < 1e-6);
  // The default number of iterations does not shrink a lone voxel to nothing: each corner moves at most 0.3
  // along each axis, which leaves a cube of side 0.4.
  nets.SetNumberOfIterations(SurfaceNets().GetNumberOfIterations());
  CHECK(Distance(MeasuresOf(Apply(nets, voxel)), List<double>(6, 0.4 * 0.4)) < 1e-6);
}

TEST_CASE("Hidden voxels are background, and a face has the fields and the duplicate mark of its first voxel")
{
  const Id3 voxels(5, 4, 4);
  const List<int> labels = RandomLabels(voxels, 3, 4);
  DataSet map = WithRandomMarks(WithCellIds(MakeLabelMap(voxels, true, ToArray(labels))),
                                cont::Field::Association::Cells);
  const auto marks = NumbersOf(map.GetGhostCellField());
  SurfaceNets nets = MakeNets(false);
  const auto shown = Tabulate(labels.Size(), [&](Id i) { return marks[i] == 32 ? 0 : labels[i]; });
  CHECK((ListNetFaces(Apply(nets, map)) == ExpectNetFaces(voxels, shown, 0)));

  nets.SetSmoothing(true);
  const DataSet net = Apply(nets, map);
  const auto sources = NumbersOf(net.GetField("cell"));
  const auto sides = NumbersOf(net.GetField("BoundaryLabels"));
  const auto pick = [&](const auto& values)
  { return Tabulate(sources.Size(), [&](Id i) { return 1.0 * values[static_cast<Id>(sources[i])]; }); };
  CHECK(NumbersOf(net.GetGhostCellField()) == pick(marks));
  CHECK(NumbersOf(net.GetField("f")) == pick(labels));
  CHECK(Tabulate(sources.Size(), [&](Id i) { return sides[2 * i]; }) == pick(labels));
  CHECK(net.GetField("f").HasRole(cont::Field::Role::Labels));

  map = MakeLabelMap(voxels, false, ToArray(labels));
  map.AddPointField("twice", Tabulate(labels.Size(), [&](Id i) { return 2 * labels[i]; }));
  map.AddPointField(
    cont::Field::GhostsName,
    Tabulate(labels.Size(), [](Id i) { return static_cast<UInt8>(i % 5 == 0 ? 2 : i % 5 == 4); }));
  nets.SetSmoothing(false);
  const DataSet ofPoints = Apply(nets, map);
  CHECK(
    (ListNetFaces(ofPoints) ==
     ExpectNetFaces(voxels, Tabulate(labels.Size(), [&](Id i) { return i % 5 == 0 ? 0 : labels[i]; }), 0)));
  const auto firsts = NumbersOf(ofPoints.GetCellField("f"));
  CHECK(NumbersOf(ofPoints.GetCellField("twice")) ==
        Tabulate(firsts.Size(), [&](Id i) { return 2 * firsts[i]; }));
  const auto duplicates = NumbersOf(ofPoints.GetGhostCellField());
  CHECK(std::set(duplicates.begin(), duplicates.end()) == std::set{ 0.0, 1.0 });
}

TEST_CASE("Surface nets refuse what they cannot do, and say why")
{
  const DataSet map = MakeLabelMap(Id3(2), false, ToArray(List<UInt8>(8, 0)));
  SurfaceNets nets = MakeNets(true);
  CHECK(Apply(nets, map).GetCellField("BoundaryLabels").GetNumberOfValues() == 0);
  CHECK_ERROR(ErrorFilterExecution, "structured grid of three",
              nets.Execute(WithField(MakeBox(MeshKind::Mixed, Id3(3)), Linear)));
  nets.SetLabels({ 0 });
  CHECK_ERROR(ErrorFilterExecution, "is background", nets.Execute(map));
  nets.SetBackgroundLabel(0.5);
  CHECK_ERROR(ErrorFilterExecution, "is not a value", nets.Execute(map));
  nets.SetMaximumShift(Nan64());
  CHECK_ERROR(ErrorFilterExecution, "maximum shift of at least 0", nets.Execute(map));
  nets.SetNumberOfIterations(-1);
  CHECK_ERROR(ErrorFilterExecution, "number of iterations", nets.Execute(map));
}

} // namespace testing
