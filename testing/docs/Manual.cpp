// Gives the manual's snippets the names that they use, and checks that they do what their pages say.
#include "../../examples/cg.h"
#include "Worklets.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/cont/ArrayExchange.h>
#include <vtkmlike/cont/ArrayHandleDerived.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/ArrayHandleReverse.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/cont/ArrayHandleZip.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/connected_components/KeepComponents.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/field_transform/Calculator.h>
#include <vtkmlike/filter/flow/Seeds.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/filter/geometry_refinement/Decimate.h>
#include <vtkmlike/filter/geometry_refinement/Smooth.h>
#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/WriteDataSet.h>
#include <vtkmlike/worklet/AnyFields.h>
#include <vtkmlike/worklet/CellsOut.h>
#include <vtkmlike/worklet/IterateStencil.h>
#include <vtkmlike/worklet/Lambda.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>
#include <vtkmlike/worklet/WorkletTeam.h>

#include <fstream>

namespace testing
{

using namespace cont;

struct Twice : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  VTKMLIKE_EXEC void operator()(const auto& in, auto& out) const { out = 2 * in; }
};

struct Saxpy : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldInOut);
  VTKMLIKE_EXEC void operator()(float x, float& y) const { y += x; }
};

struct MultiplyPair
{
  VTKMLIKE_EXEC float operator()(const Pair<float, float>& pair) const { return pair.first * pair.second; }
};

struct Diffuse : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, WholeArrayIn);
  using ExecutionSignature = _3(_2, _4);

  VTKMLIKE_EXEC float operator()(const auto& u, const auto& rates) const
  {
    return u.Get(0, 0, 0) + rates.Get(0) * (u.Get(-1, 0, 0) + u.Get(1, 0, 0) - 2 * u.Get(0, 0, 0));
  }
};

#include <architecture.1.cpp>
#include <arrays.2.cpp>
#include <concepts.1.cpp>
#include <solvers.1.cpp>
#include <solvers.3.cpp>
#include <worklets.1.cpp>
#include <worklets.2.cpp>
#include <worklets.3.cpp>
#include <writing-filters.1.cpp>

TEST_CASE("The manual's arrays, worklets and algorithms")
{
  CHECK(SquareOfLast() == 9);

#include <arrays.1.cpp>
  CHECK(first == 9);
#include <arrays.3.cpp>
  CHECK_VALUES(SeenByDevice(differences), { 3, 5 });

  const ArrayHandle<float> result;
  CellSetStructured<1> line;
  line.SetPointDimensions(3);
  Invoker{}(Slope{}, line, values, result);
  CHECK_VALUES(result, { 1.5F, 4, 2.5F });

  const auto& [x, y] = std::tie(values, result);
#include <algorithms.2.cpp>
  CHECK(dot == 40);

#include <algorithms.1.cpp>
  CHECK(total == 9);
  CHECK_VALUES(numbers, { 1, 2, 3 });

  Invoker{}(Scale{}, values, 3.0F);
  CHECK_VALUES(values, { 3, 12, 27 });
}

TEST_CASE("The manual's grids")
{
  const auto [nx, ny, nz, i, j, steps] = std::array<Id, 6>{ 6, 5, 7, 2, 3, 1 };
  const Cube<float> other(Id3(4));
  other.Fill(16);
#include <grids.1.cpp>
  CHECK(floor.GetExtents() == Id2(nx, ny));
  CHECK_VALUES(column, { 0, 16, 16, 16, 16, 0, 0 });

  const auto rates = make_ArrayHandle<float>({ 0.25F });
#include <grids.2.cpp>
  CHECK_VALUES(cube.GetLine(0, { 0, 1, 1 }), { 5, 11, 15, 15, 11, 5 });

  List<float> simulation(8 * 7 * 9);
  float* const u = simulation.data();
  const Id corner = 1 + 8 + 8 * 7;
  u[corner] = 16;
#include <grids.3.cpp>
  CHECK(Vec3f_32(u[corner - 1], u[corner], u[corner + 1]) == Vec3f_32(0, 12, 4));
}

TEST_CASE("The manual's foreign memory")
{
  const Id rows = 2;
  const auto table = std::make_shared<List<float>>(List<float>{ 0, 1, 2, 3, 4, 5, 6, 7 });
#include <arrays.4.cpp>
  CHECK_VALUES(column.ExtractComponent<float>(0), { 1, 5 });
  CHECK(again.Data == memory.Data);
}

TEST_CASE("The manual's error")
{
  const auto x = ToArray(List<float>(1000));
  const auto y = ToArray(List<float>(999));
#include <errors.1.cpp>
  CHECK(message.ends_with("Saxpy: argument 2 (FieldInOut) has 999 values, but the input domain has 1000."));
}

TEST_CASE("The manual's unstructured mesh")
{
#include <datasets.2.cpp>
  CHECK(mesh.GetNumberOfCells() == 2);
  CHECK_VALUES(pressure, { 10, 20 });
}

TEST_CASE("The manual's calculator and streamlines")
{
  cont::DataSet data = cont::DataSetBuilderUniform::Create(Id3(2));
  data.AddPointField("density", std::vector<float>(8, 3));
  data.AddPointField("velocity", std::vector<Vec3f_32>(8, Vec3f_32(2, 0, 0)));
#include <calculator.1.cpp>
  CHECK(result.GetField("energy").GetRange().ReadPortal().Get(0) == Range(6, 6));
#include <flow.1.cpp>
  CHECK(lines.GetNumberOfCells() == 20);
}

TEST_CASE("The manual's printable surface")
{
  cont::DataSet data = cont::DataSetBuilderUniform::Create(Id3(2));
  data.AddPointField("density", ToArray(Tabulate(8, [](Id point) { return point == 0 ? 1.0F : 0.0F; })));
#include <surfaces.1.cpp>
  CHECK((print.GetNumberOfCells() == 4 && print.GetNumberOfPoints() == 4));
}

TEST_CASE("The manual's data sets, filters and files")
{
  const Vec3f origin(0);
  const Vec3f spacing(2);
  const auto density =
    ToArray(Tabulate(64 * 64 * 64, [](Id point) { return static_cast<float>(point % 64); }));
#include <datasets.1.cpp>
#include <filters.1.cpp>
  CHECK(surface.GetNumberOfPoints() == 2 * 64 * 64);

  CHECK(OutlinePolygons(surface.GetCellSet()).GetNumberOfCells() == 3 * surface.GetNumberOfCells());

  Steepness steepness;
  steepness.SetActiveField("density");
  CHECK(steepness.Execute(data).GetField("steepness").GetRange().ReadPortal().Get(0) == Range(0.5, 0.5));

  std::ofstream("lung.mha")
    << "NDims = 3\nDimSize = 2 1 1\nElementType = MET_UCHAR\nElementDataFile = LOCAL\nAB";
#include <files.1.cpp>
  CHECK(io::ReadDataSet("lung.vti").GetField("scalars").GetRange().ReadPortal().Get(0) == Range('A', 'B'));
}

TEST_CASE("The manual's solver and team")
{
  using cg::Advance, cg::Begin, cg::Turn;
  const Invoker invoke;
  CellSetStructured<3> grid;
  grid.SetPointDimensions({ 3, 1, 1 });
  const auto b = ToArray<double>({ 4, 8, 16 });
  const ArrayHandle<double> x, r, p, q;
#include <solvers.2.cpp>
  CHECK(iterations == 3);
  CHECK(Magnitude(Vec3f_64(ToList(x)[0], ToList(x)[1], ToList(x)[2]) - Vec3f_64(1, 2, 3)) < 1e-12);

  const auto table = ToArray(List<float>(2000, 4));
  invoke(Normalize{}, ArrayHandleIndex(2), table);
  CHECK_VALUES(table, List<float>(2000, 0.001F));
}

TEST_CASE("The manual's lambda")
{
  const auto y = ToArray<float>({ 1, 2 });
  AddScaled(2, ToArray<float>({ 3, 4 }), y);
  CHECK_VALUES(y, { 7, 10 });
}

} // namespace testing
