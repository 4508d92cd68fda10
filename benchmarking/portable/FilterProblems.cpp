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

  template <typename T>
  VTKMLIKE_EXEC void operator()(Id index, T& value) const
  {
    const Id3 at(index % Points[0], index / Points[0] % Points[1], index / Points[0] / Points[1]);
    (*this)(vtkmlike::Vec3f_64(at) * (8 * vtkmlike::Pi()) / vtkmlike::Vec3f_64(Points - Id3(1)), value);
  }

  template <typename Real, typename T>
  VTKMLIKE_EXEC void operator()(const vtkmlike::Vec<Real, 3>& place, T& value) const
  {
    const Vec3f_32 p(place);
    value = static_cast<T>(
      Shift + Scale * (sinf(p[0]) * cosf(p[1]) + sinf(p[1]) * cosf(p[2]) + sinf(p[2]) * cosf(p[0])));
  }
};

namespace
{

template <typename T>
ArrayHandle<T> Sample(const Id3& points, Id count, float scale, float shift)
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

ArrayHandle<float> SampleGyroid(const cont::CoordinateSystem& points, float scale)
{
  Gyroid gyroid;
  gyroid.Scale = scale;
  ArrayHandle<float> values;
  cont::Invoker{}(gyroid, points.GetDataAsMultiplexer(), values);
  return values;
}

DataSet MakeTetrahedra(Id n)
{
  using Index = std::conditional_t<IsPeer, Id, vtkmlike::Int32>;
  std::vector<Vec3f_32> points;
  std::vector<Index> ids;
  ids.reserve(static_cast<std::size_t>(24 * n * n * n));
  for (Id point = 0; point < n * n * n; ++point)
  {
    const Id3 at(point % n, point / n % n, point / n / n);
    points.push_back(Vec3f_32(at) * SpacingOf(Id3(n)));
    const Id around[] = { 1, 1 + n, n, n + n * n, n * n, n * n + 1, 1 };
    for (int i = 0; i < 6 && at[0] < n - 1 && at[1] < n - 1 && at[2] < n - 1; ++i)
    {
      for (const Id step : { Id{ 0 }, around[i], around[i + 1], 1 + n + n * n })
      {
        ids.push_back(static_cast<Index>(point + step));
      }
    }
  }
  return cont::DataSetBuilderExplicit::Create(points, vtkmlike::CellShapeTagTetra{}, 4, ids);
}

Id3 PointsOf(const DataSet& grid)
{
  return grid.GetCellSet().AsCellSet<cont::CellSetStructured<3>>().GetPointDimensions();
}

bool AddFilter(const std::string& name, const std::function<FilterJob()>& prepare)
{
  Register(name + "/vtkmlike", false,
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
