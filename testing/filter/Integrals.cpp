#include "EveryFilter.h"
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/mesh_info/Flux.h>
#include <vtkmlike/filter/mesh_info/IntegrateAttributes.h>
#include <vtkmlike/filter/mesh_info/Summary.h>

#include <algorithm>
#include <numeric>

namespace testing
{

namespace
{

using filter::mesh_info::Flux;
using filter::mesh_info::IntegrateAttributes;

DataSet IntegralsOf(const DataSet& data)
{
  IntegrateAttributes integrate;
  return Apply(integrate, data);
}

/// The numbers of these fields, one after another.
List<double> FiguresOf(const DataSet& result, std::initializer_list<const char*> names)
{
  List<double> all;
  for (const char* const name : names)
  {
    const List<double> numbers = NumbersOf(result.GetField(name));
    all.insert(all.end(), numbers.begin(), numbers.end());
  }
  return all;
}

DataSet MakeSoleCell(UInt8 shape, const std::vector<Vec3f_64>& corners)
{
  std::vector<Id> ids(corners.size());
  std::iota(ids.begin(), ids.end(), 0);
  return cont::DataSetBuilderExplicit::Create(corners, std::vector{ shape },
                                              std::vector{ static_cast<IdComponent>(ids.size()) }, ids);
}

} // namespace

TEST_CASE("The integrals of linear fields and of cell fields are exact on every kind of mesh")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const Id3& points : { Id3(4, 5, 3), Id3(3, 35, 2) })
    {
      CAPTURE(kind, points);
      DataSet data = WithCellIds(WithField(MakeBox(kind, points), Linear));
      const auto places = PointsOf(data);
      // More components than one pass takes.
      data.AddPointField("wide",
                         Tabulate(places.Size(),
                                  [&](Id i)
                                  {
                                    return vtkmlike::internal::GenerateVec<double, 11>(
                                      [&](IdComponent c) { return c * places[i][c % 3]; });
                                  }));
      double ofCells = 0;
      for (double cell = 0; const double volume : MeasuresOf(data))
      {
        ofCells += cell++ * Abs(volume);
      }
      const DataSet result = IntegralsOf(data);
      CHECK(Distance(FiguresOf(result, { "Volume", "coords", "f", "cell" }),
                     { 1, 0.5, 0.5, 0.5, Linear(Vec3f_64(0.5)), ofCells }) < 1e-11);
      CHECK(Distance(FiguresOf(result, { "wide" }),
                     Tabulate(11, [](Id c) { return 0.5 * static_cast<double>(c); })) < 1e-12);
    }
  }

  DataSet image = MakeBox(MeshKind::Uniform, Id3(3));
  const ImagePlacement place{ { 1, 2, 3 },
                              { 0.5, 2, 3 },
                              { { 0.6, 0.8, 0 }, { 0.8, -0.6, 0 }, { 0, 0, 1 } } };
  image.AddPointField(image.GetCoordinateSystemName(), cont::ArrayHandleImagePointCoordinates(Id3(3), place));
  image = WithField(image, Linear);
  const Vec3f_64 middle = place.Locate(Id3(1));
  const List<double> expected{ 24, middle[0], middle[1], middle[2], 24 * Linear(middle) };
  CHECK(Distance(FiguresOf(IntegralsOf(image), { "Volume", "coords", "f" }), expected) < 1e-11);
  image.AddPointField(image.GetCoordinateSystemName(), PointsOf(image));
  CHECK(Distance(FiguresOf(IntegralsOf(image), { "Volume", "coords", "f" }), expected) < 1e-11);
}

TEST_CASE("Each shape's own functions are integrated exactly")
{
  struct Case
  {
    UInt8 Shape;
    std::vector<Vec3f_64> Corners;
    /// The integral of each corner's shape function, worked out on paper.
    List<double> Shares;
    const char* Measure;
  };
  const Case cases[] = {
    { CELL_SHAPE_VERTEX, { { 1, 2, 3 } }, { 1 }, "Count" },
    { CELL_SHAPE_POLY_LINE, { { 0, 0, 0 }, { 3, 4, 0 }, { 3, 4, 2 } }, { 2.5, 3.5, 1 }, "Length" },
    { CELL_SHAPE_TRIANGLE, { { 0, 0, 0 }, { 0, 3, 0 }, { 0, 0, 2 } }, { 1, 1, 1 }, "Area" },
    // Its width is 12 (1 + s).
    { CELL_SHAPE_QUAD, { { 0, 0, 0 }, { 12, 0, 0 }, { 24, 0, 1 }, { 0, 0, 1 } }, { 4, 4, 5, 5 }, "Area" },
    { CELL_SHAPE_PYRAMID,
      { { 0, 0, 0 }, { 4, 0, 0 }, { 4, 4, 0 }, { 0, 4, 0 }, { 7, 1, 3 } },
      { 3, 3, 3, 3, 4 },
      "Volume" },
    // Its section is 60 (1 + t)^2.
    { CELL_SHAPE_WEDGE,
      { { 0, 0, 0 }, { 12, 0, 0 }, { 0, 10, 0 }, { 0, 0, 3 }, { 24, 0, 3 }, { 0, 20, 3 } },
      { 55, 55, 55, 85, 85, 85 },
      "Volume" },
    { CELL_SHAPE_HEXAHEDRON,
      { { 0, 0, 0 },
        { 6, 0, 0 },
        { 6, 8, 0 },
        { 0, 8, 0 },
        { 0, 0, 1 },
        { 12, 0, 1 },
        { 12, 16, 1 },
        { 0, 16, 1 } },
      { 11, 11, 11, 11, 17, 17, 17, 17 },
      "Volume" }
  };
  for (const Case& one : cases)
  {
    CAPTURE(int{ one.Shape });
    DataSet cell = MakeSoleCell(one.Shape, one.Corners);
    const auto values = RandomValues<double>(one.Shares.Size());
    cell.AddPointField("f", values);
    CHECK(Distance(FiguresOf(IntegralsOf(cell), { one.Measure, "f" }),
                   { std::reduce(one.Shares.begin(), one.Shares.end()),
                     std::inner_product(values.begin(), values.end(), one.Shares.begin(), 0.0) }) < 1e-12);
  }

  // Concave cells: an L of three unit squares, and a dart.
  const DataSet ell = MakeSoleCell(
    CELL_SHAPE_POLYGON, { { 0, 0, 1 }, { 2, 0, 1 }, { 2, 1, 1 }, { 1, 1, 1 }, { 1, 2, 1 }, { 0, 2, 1 } });
  CHECK(Distance(FiguresOf(IntegralsOf(WithField(ell, Linear)), { "Area", "f" }),
                 { 3, 3 * Linear({ 2.5 / 3, 2.5 / 3, 1 }) }) < 1e-13);
  const DataSet dart =
    MakeSoleCell(CELL_SHAPE_QUAD, { { 0, 0, 0 }, { 10, 0, 0 }, { 1, 1, 0 }, { 0, 10, 0 } });
  CHECK(Distance(FiguresOf(IntegralsOf(dart), { "Area", "coords" }), { 10, 2, 2, 0 }) < 1e-13);
}

TEST_CASE("A warped quadrilateral has one area, whichever filter measures it")
{
  // Its diagonals are (2, 2, 1) and (-2, 2, 0), and half their cross product is (-1, -1, 4).
  const DataSet quad = MakeSoleCell(CELL_SHAPE_QUAD, { { 0, 0, 0 }, { 2, 0, 0 }, { 2, 2, 1 }, { 0, 2, 0 } });
  filter::mesh_info::CellMeasures measures;
  const List<double> areas{ FiguresOf(IntegralsOf(quad), { "Area" })[0],
                            FiguresOf(Apply(measures, quad), { "measure" })[0],
                            static_cast<double>(filter::mesh_info::Summarize(quad).Area) };
  CHECK(Distance(areas, List<double>(3, Sqrt(18.0))) < 1e-14);
}

TEST_CASE("Integrals leave out ghosts, labels and cells of a lower dimension, in all partitions")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    DataSet data = WithRandomMarks(WithField(MakeBox(kind, Id3(4)), [](const Vec3f_64&) { return 2; }),
                                   cont::Field::Association::Cells);
    const auto marks = NumbersOf(data.GetGhostCellField());
    const auto volumes = MeasuresOf(data);
    double volume = 0;
    for (Id cell = 0; cell < marks.Size(); ++cell)
    {
      volume += marks[cell] == 0 ? Abs(volumes[cell]) : 0;
    }
    data.AddCellField("f", Tabulate(marks.Size(), [&](Id i) { return marks[i] == 0 ? 3 : Nan64(); }));
    const DataSet result = IntegralsOf(data);
    CHECK(Distance(FiguresOf(result, { "Volume", "f" }), { volume, 2 * volume }) < 1e-13);
    CHECK(Distance(NumbersOf(result.GetCellField("f")), { 3 * volume }) < 1e-13);
    CHECK(result.GetNumberOfFields() == 4);
  }

  const DataSet box = WithCellIds(WithField(MakeBox(MeshKind::Mixed, Id3(3)), Linear));
  const DataSet flat = MakeSoleCell(CELL_SHAPE_TRIANGLE, { { 0, 0, 0 }, { 9, 0, 0 }, { 0, 9, 0 } });
  IntegrateAttributes integrate;
  integrate.SetComputeMeans(true);
  const DataSet both =
    integrate
      .Execute(cont::PartitionedDataSet(
        { flat, box, DataSet(), WithField(MakeBox(MeshKind::Uniform, Id3(3), 2), Linear), flat }))
      .GetPartition(0);
  CHECK(Distance(FiguresOf(both, { "Volume", "f" }), { 2, Linear(Vec3f_64(1.5)) }) < 1e-13);
  CHECK(!both.HasField("cell"));

  DataSet mixed = cont::DataSetBuilderExplicit::Create(
    PointsOf(flat), std::vector<UInt8>{ CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE, CELL_SHAPE_VERTEX },
    std::vector<IdComponent>{ 2, 3, 1 }, std::vector<Id>{ 0, 1, 0, 1, 2, 2 });
  CHECK(FiguresOf(IntegralsOf(mixed), { "Area" }) == List<double>{ 40.5 });
  mixed.SetGhostCellField(ToArray<UInt8>({ 0, 1, 0 }));
  CHECK(FiguresOf(IntegralsOf(mixed), { "Length" }) == List<double>{ 9 });
  CHECK(FiguresOf(IntegralsOf(DataSet()), { "Count" }) == List<double>{ 0 });
}

TEST_CASE("The flux out of a closed surface is the integral of the divergence, also through warped faces")
{
  const auto flow = [](const Vec3f_64& p)
  { return Vec3f_64(2 * p[0] + p[1], 3 * p[1] - p[2], 1 + p[0] - p[2]); };
  const auto flux = Make<Flux>();
  for (const MeshKind kind : AllMeshKinds)
  {
    DataSet solid = MakeBox(kind, Id3(4));
    auto places = PointsOf(solid);
    Random random(3);
    std::ranges::for_each(places, [&](Vec3f_64& place) { place += random.Next<Vec3f_64>() * 0.02; });
    solid.AddPointField(solid.GetCoordinateSystemName(), places);
    const DataSet skin = WithVectors(filter::entity_extraction::ExternalFaces().Execute(solid), flow);
    CHECK(Distance(FiguresOf(Apply(*flux, skin), { "Flux" }), { 4 * Abs(MeasureOf(solid)) }) < 1e-13);
    CHECK_ERROR(ErrorFilterExecution, "there are solid cells", flux->Execute(WithVectors(solid, flow)));
  }

  // A flat image, with a duplicate; and a pentagon that is wound the other way.
  DataSet sheet = cont::DataSetBuilderUniform::Create(Id2(3, 3));
  sheet.AddCellField("f", List<Vec3f_32>{ { 7, 7, 1 }, { 7, 7, 2 }, { 7, 7, 4 }, { 7, 7, 8 } });
  sheet.SetGhostCellField(ToArray<UInt8>({ 0, 0, 1, 0 }));
  const DataSet house = WithVectors(
    MakeSoleCell(CELL_SHAPE_POLYGON, { { -1, 0, 0 }, { -1, 1, 0 }, { 0, 2, 0 }, { 1, 1, 0 }, { 1, 0, 0 } }),
    flow);
  CHECK(
    Distance(FiguresOf(flux->Execute(cont::PartitionedDataSet({ sheet, DataSet(), house })).GetPartition(0),
                       { "Flux", "Area" }),
             { 11 - 3, 3 + 3 }) < 1e-13);
  CHECK_ERROR(ErrorFilterExecution, "only lines",
              flux->Execute(WithVectors(MakeSoleCell(CELL_SHAPE_LINE, { { 0, 0, 0 }, { 1, 0, 0 } }), flow)));
  CHECK_ERROR(ErrorFilterExecution, "3 components", flux->Execute(WithField(house, Linear)));
}

} // namespace testing
