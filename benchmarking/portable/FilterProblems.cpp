#include "FilterProblems.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>

namespace benchmarking
{

using vtkmlike::Vec3f_32;

struct Gyroid : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  Id3 Points;
  float Scale = 1;
  float Shift = 0;

  VTKMLIKE_EXEC vtkmlike::Vec3f_64 Place(Id index) const
  {
    const Id3 at(index % Points[0], index / Points[0] % Points[1], index / Points[0] / Points[1]);
    return vtkmlike::Vec3f_64(at) * (8 * vtkmlike::Pi()) / vtkmlike::Vec3f_64(Points - Id3(1));
  }

  template <typename T>
  VTKMLIKE_EXEC void operator()(Id index, T& value) const
  {
    const Vec3f_32 p = Place(index);
    value = static_cast<T>(
      Shift + Scale * (sinf(p[0]) * cosf(p[1]) + sinf(p[1]) * cosf(p[2]) + sinf(p[2]) * cosf(p[0])));
  }

  VTKMLIKE_EXEC void operator()(Id index, Vec3f_32& flow) const
  {
    const Vec3f_32 p = Place(index) - vtkmlike::Vec3f_64(4 * vtkmlike::Pi());
    flow = Vec3f_32(-p[1], p[0], 0.5F * p[0]);
  }
};

namespace
{

template <typename T>
ArrayHandle<T> Sample(const Id3& points, Id count, float scale = 1, float shift = 0)
{
  Gyroid gyroid;
  gyroid.Points = points;
  gyroid.Scale = scale;
  gyroid.Shift = shift;
  ArrayHandle<T> values;
  cont::Invoker{}(gyroid, cont::ArrayHandleIndex(count), values);
  return values;
}

Vec3f_32 SpacingOf(const Id3& points)
{
  return Vec3f_32(8 * static_cast<float>(vtkmlike::Pi())) / Vec3f_32(points - Id3(1));
}

DataSet WithFields(DataSet data, const Id3& points)
{
  data.AddPointField("f", Sample<float>(points, data.GetNumberOfPoints()));
  data.AddPointField("v", Sample<Vec3f_32>(points, data.GetNumberOfPoints()));
  data.AddCellField("g", MakeNoise<float>(data.GetNumberOfCells(), 1));
  return data;
}

} // namespace

template <typename T>
DataSet MakeIntegerGyroid(const Id3& points, float scale, float shift)
{
  DataSet data = cont::DataSetBuilderUniform::Create(points, Vec3f_32(0), SpacingOf(points));
  data.AddPointField("f", Sample<T>(points, data.GetNumberOfPoints(), scale, shift));
  return data;
}

template DataSet MakeIntegerGyroid<UInt8>(const Id3&, float, float);
template DataSet MakeIntegerGyroid<vtkmlike::Int16>(const Id3&, float, float);

DataSet MakeGyroid(const Id3& points)
{
  return MakeIntegerGyroid<float>(points, 1, 0);
}

DataSet MakeRichGrid()
{
  const Id3 points(256);
  return WithFields(cont::DataSetBuilderUniform::Create(points, Vec3f_32(0), SpacingOf(points)), points);
}

DataSet MakeTetrahedra()
{
  constexpr Id n = 120;
  std::vector<Vec3f_32> points;
  std::vector<Id> ids;
  for (Id point = 0; point < n * n * n; ++point)
  {
    const Id3 at(point % n, point / n % n, point / n / n);
    points.push_back(Vec3f_32(at) * SpacingOf(Id3(n)));
    const Id around[] = { 1, 1 + n, n, n + n * n, n * n, n * n + 1, 1 };
    for (int i = 0; i < 6 && at[0] < n - 1 && at[1] < n - 1 && at[2] < n - 1; ++i)
    {
      ids.insert(ids.end(), { point, point + around[i], point + around[i + 1], point + 1 + n + n * n });
    }
  }
  return WithFields(cont::DataSetBuilderExplicit::Create(points, vtkmlike::CellShapeTagTetra{}, 4, ids),
                    Id3(n));
}

Id3 PointsOf(const DataSet& grid)
{
  return grid.GetCellSet().AsCellSet<cont::CellSetStructured<3>>().GetPointDimensions();
}

bool AddFilter(const std::string& name, const std::function<FilterJob()>& prepare, bool isSlow)
{
  Register(name + "/vtkmlike", isSlow,
           [prepare]
           {
             const auto job = std::make_shared<FilterJob>(prepare());
             const auto output = std::make_shared<DataSet>();
             return Job{ [job, output]
                         {
                           *output = DataSet{};
                           *output = job->Run(job->Input);
                           WaitForFramework();
                         },
                         [job, output] { return job->IsCorrect(job->Input, *output); },
                         job->Input.GetNumberOfPoints() };
           });
  return true;
}

} // namespace benchmarking
