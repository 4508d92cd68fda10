#include "Table.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>

#include <map>

namespace benchmarking
{

namespace
{

/// What `make` returned when it was first called for this key.
DataSet Remember(const std::string& key, const std::function<DataSet()>& make)
{
  // Never destroyed, since a peer's arrays cannot be freed once its devices have shut down.
  static auto& made = *new std::map<std::string, DataSet>;
  const auto found = made.find(key);
  return found != made.end() ? found->second : made.emplace(key, make()).first->second;
}

template <typename T, typename Function>
ArrayHandle<T> Tabulate(Id count, const Function& function)
{
  ArrayHandle<T> values;
  values.Allocate(count);
  const auto portal = values.WritePortal();
  for (Id index = 0; index < count; ++index)
  {
    portal.Set(index, static_cast<T>(function(index)));
  }
  return values;
}

DataSet MakeUniform(const Id3& points)
{
  const auto spacing = static_cast<float>(Width / static_cast<double>(points[0] - 1));
  return cont::DataSetBuilderUniform::Create(points, Vec3f_32(0), Vec3f_32(spacing));
}

DataSet MakeSurface()
{
  vtkmlike::filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValue(IsoValue * Amplitude);
  contour.SetGenerateNormals(false);
  contour.SetFieldsToPass(vtkmlike::filter::FieldSelection(vtkmlike::filter::FieldSelection::Mode::None));
  return contour.Execute(MakeInput(Grid(), Content::AtPoints, Type::Float));
}

DataSet MakeCurves()
{
  const Id length = Steps + 1;
  const auto points =
    Tabulate<Vec3f_32>(Seeds * length,
                       [](Id point)
                       {
                         return Advected(Vec3f_64(SeedAt(point / length)),
                                         double{ StepSize } * static_cast<double>(point % length));
                       });
  const auto ids = Tabulate<Id>(Seeds * length, [](Id point) { return point; });
  return cont::DataSetBuilderExplicit::Create(points, vtkmlike::CellShapeTagPolyLine{}, length, ids);
}

cont::UnknownArrayHandle MakeGyroidFloats(const Mesh& mesh, const DataSet& bare, Content content)
{
  if (content == Content::AtPoints)
  {
    return SampleGyroid(bare.GetCoordinateSystem(), static_cast<float>(Amplitude));
  }
  vtkmlike::filter::field_conversion::CellAverage average;
  average.SetActiveField("f");
  return average.Execute(MakeInput(mesh, Content::AtPoints, Type::Float)).GetCellField("f").GetData();
}

cont::UnknownArrayHandle Convert(const DataSet& data, Type type)
{
  const auto floats = ReadField(data, "f");
  const Id count = floats.GetNumberOfValues();
  if (type == Type::Double)
  {
    return Tabulate<double>(count, [&](Id index) { return floats.Get(index); });
  }
  if (type == Type::Int16)
  {
    return Tabulate<vtkmlike::Int16>(count, [&](Id index) { return std::rint(floats.Get(index)); });
  }
  const Vec3f_32 weights(Vec3f_64(ComponentWeights[0], ComponentWeights[1], ComponentWeights[2]));
  return Tabulate<Vec3f_32>(count, [&](Id index) { return weights * floats.Get(index); });
}

ArrayHandle<Vec3f_32> MakeFlow(const DataSet& bare)
{
  const auto coordinates = bare.GetCoordinateSystem().GetDataAsMultiplexer();
  const auto points = coordinates.ReadPortal();
  return Tabulate<Vec3f_32>(bare.GetNumberOfPoints(),
                            [&](Id point)
                            {
                              const Vec3f_64 p = Vec3f_64(points.Get(point)) - Vec3f_64(Width / 2);
                              return Vec3f_64(-p[1], p[0], 0.5 * p[0]);
                            });
}

ArrayHandle<UInt8> MarkOuterCells(const Mesh& mesh, Id cells)
{
  const Id n = mesh.Lattice[0] - 1;
  const Id cellsPerBox = cells / (n * n * n);
  const auto isOuter = [n](Id index) { return index % n == 0 || index % n == n - 1; };
  return Tabulate<UInt8>(cells,
                         [&](Id cell)
                         {
                           const Id box = cell / cellsPerBox;
                           return isOuter(box) || isOuter(box / n) || isOuter(box / n / n);
                         });
}

DataSet MakeNewInput(const Mesh& mesh, Content content, Type type)
{
  if (content == Content::AtCellsWithGhosts)
  {
    DataSet data = MakeInput(mesh, Content::AtCells, type);
    data.SetGhostCellField(MarkOuterCells(mesh, data.GetNumberOfCells()));
    return data;
  }
  DataSet data = Remember(mesh.Name, mesh.Make);
  if (content == Content::Flow)
  {
    data.AddPointField("f", MakeFlow(data));
    return data;
  }
  using Association = cont::Field::Association;
  data.AddField(cont::Field("f", content == Content::AtPoints ? Association::Points : Association::Cells,
                            type == Type::Float ? MakeGyroidFloats(mesh, data, content)
                                                : Convert(MakeInput(mesh, content, Type::Float), type)));
  return data;
}

const char* NameOf(Type type)
{
  const char* const names[] = { "float", "double", "int16", "vec3" };
  return names[static_cast<int>(type)];
}

} // namespace

const Mesh& Grid()
{
  static const Mesh mesh{ "grid", Id3(256), [] { return MakeUniform(Id3(256)); } };
  return mesh;
}

const Mesh& Tetrahedra()
{
  static const Mesh mesh{ "tets", Id3(127), [] { return MakeTetrahedra(127); } };
  return mesh;
}

const Mesh& Sheet()
{
  static const Mesh mesh{ "sheet", Id3(4096, 4096, 1), [] { return MakeUniform(Id3(4096, 4096, 1)); } };
  return mesh;
}

const Mesh& Surface()
{
  static const Mesh mesh{ "surface", Id3(256), MakeSurface };
  return mesh;
}

const Mesh& LargeGrid()
{
  static const Mesh mesh{ "grid512", Id3(512), [] { return MakeUniform(Id3(512)); } };
  return mesh;
}

const Mesh& SmallGrid()
{
  static const Mesh mesh{ "grid128", Id3(128), [] { return MakeUniform(Id3(128)); } };
  return mesh;
}

const Mesh& Curves()
{
  static const Mesh mesh{ "curves", Id3(256), MakeCurves };
  return mesh;
}

Vec3f_32 SeedAt(Id seed)
{
  return Vec3f_32(static_cast<float>(Width / 2)) +
    Vec3f_32(Noise<float>(seed, 1), Noise<float>(seed, 2), Noise<float>(seed, 3)) * 10.0F;
}

DataSet MakeInput(const Mesh& mesh, Content content, Type type)
{
  return Remember(mesh.Name + std::to_string(static_cast<int>(content)) + NameOf(type),
                  [&] { return MakeNewInput(mesh, content, type); });
}

double GyroidAt(const Vec3f_64& place, int component)
{
  double sum = 0;
  for (int axis = 0; axis < 3; ++axis)
  {
    sum += std::sin(place[axis]) * std::cos(place[(axis + 1) % 3]);
  }
  return Amplitude * ComponentWeights[component] * sum;
}

Vec3f_64 Advected(const Vec3f_64& start, double time)
{
  const Vec3f_64 p = start - Vec3f_64(Width / 2);
  const double y = p[0] * std::sin(time) + p[1] * std::cos(time);
  return Vec3f_64(Width / 2) +
    Vec3f_64(p[0] * std::cos(time) - p[1] * std::sin(time), y, p[2] + 0.5 * (y - p[1]));
}

void AddRow(const Mesh& mesh, const Row& row, const std::function<void(DataSet&)>& arrange)
{
  for (const Type type : row.Types)
  {
    const auto prepare = [=]
    {
      const auto input = std::make_shared<DataSet>(MakeInput(mesh, row.Field, type));
      const auto output = std::make_shared<DataSet>();
      if (arrange)
      {
        arrange(*input);
      }
      Job job;
      job.Run = [=]
      {
        *output = DataSet{};
        *output = row.Run(*input);
        WaitForFramework();
      };
      job.IsCorrect = [=] { return row.IsCorrect({ mesh, *input, *output }); };
      job.CountBytes = [=] { return CountMovedBytes(*input, row.Read, *output); };
      return job;
    };
    RegisterBrief(std::string("table_") + mesh.Name + "_" + row.Name + "/" + NameOf(type) + "/vtkmlike",
                  prepare);
  }
}

} // namespace benchmarking
