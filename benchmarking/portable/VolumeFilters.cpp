// The filters that have a target of their own. Each is checked against a plain loop.
#include "FilterProblems.h"

#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>

namespace benchmarking
{

namespace
{

namespace filter = vtkmlike::filter;

/// The sum of `count(point, place)` over a grid.
template <typename Count>
Id SumOver(const Id3& n, const Count& count)
{
  Id sum = 0;
  for (Id row = 0; row < n[1] * n[2]; ++row)
  {
    for (Id3 at(0, row % n[1], row / n[1]); at[0] < n[0]; ++at[0])
    {
      sum += count(row * n[0] + at[0], at);
    }
  }
  return sum;
}

template <typename Filter>
Filter Bare()
{
  Filter made;
  made.SetActiveField("f");
  made.SetFieldsToPass(filter::FieldSelection(filter::FieldSelection::Mode::None));
  return made;
}

template <typename T>
FilterJob ContourJob(const DataSet& data, double level, bool hasDefaults = false)
{
  auto contour = hasDefaults ? filter::contour::Contour{} : Bare<filter::contour::Contour>();
  contour.SetActiveField("f");
  contour.SetIsoValue(level);
  contour.SetGenerateNormals(hasDefaults);
  return { data, Running(contour),
           [level](const DataSet& input, const DataSet& output)
           {
             const auto f = ReadField<T>(input, "f");
             const Id3 n = PointsOf(input);
             const Id crossed = SumOver(
               n,
               [&](Id point, const Id3& at)
               {
                 const auto differs = [&](int axis, Id step)
                 { return Id{ at[axis] > 0 && (f.Get(point) >= level) != (f.Get(point - step) >= level) }; };
                 return differs(0, 1) + differs(1, n[0]) + differs(2, n[0] * n[1]);
               });
             // The peer rounds the level to the field's type, which moves a few samples across it.
             return std::abs(output.GetNumberOfPoints() - crossed) < 100 &&
               output.GetNumberOfCells() > crossed && crossed > 0;
           } };
}

FilterJob TetrahedraJob()
{
  DataSet mesh = MakeTetrahedra(120);
  mesh.AddPointField("f", MakeGyroid(Id3(120)).GetField("f").GetData());
  FilterJob job = ContourJob<float>(mesh, IsoValue);
  job.IsCorrect = [](const DataSet& input, const DataSet& output)
  {
    const auto f = ReadField(input, "f");
    const Id n = 120;
    const Id triangles = SumOver(
      Id3(n),
      [&](Id point, const Id3& at)
      {
        const auto isAbove = [&](Id step) { return int{ f.Get(point + step) >= IsoValue }; };
        const Id around[] = { 1, 1 + n, n, n + n * n, n * n, n * n + 1, 1 };
        Id count = 0;
        for (int i = 0; i < 6 && at[0] < n - 1 && at[1] < n - 1 && at[2] < n - 1; ++i)
        {
          count += 2 -
            std::abs(isAbove(0) + isAbove(around[i]) + isAbove(around[i + 1]) + isAbove(1 + n + n * n) - 2);
        }
        return count;
      });
    return output.GetNumberOfCells() == triangles;
  };
  return job;
}

FilterJob ThresholdJob(const Id3& n)
{
  auto threshold = Bare<filter::entity_extraction::Threshold>();
  threshold.SetLowerThreshold(1.2);
  threshold.SetUpperThreshold(2);
  return { MakeGyroid(n), Running(threshold),
           [n](const DataSet& input, const DataSet& output)
           {
             const auto f = ReadField(input, "f");
             return output.GetNumberOfCells() ==
               SumOver(
                      n,
                      [&](Id point, const Id3& at)
                      {
                        const auto pair = [&](Id back)
                        { return f.Get(point - back) >= 1.2 || f.Get(point - back - 1) >= 1.2; };
                        return Id{ at[0] > 0 && at[1] > 0 && at[2] > 0 &&
                                   (pair(0) || pair(n[0]) || pair(n[0] * n[1]) || pair(n[0] * n[1] + n[0])) };
                      });
           } };
}

FilterJob AverageJob(const Id3& n)
{
  return { MakeGyroid(n), Running(Bare<filter::field_conversion::CellAverage>()),
           [n](const DataSet& input, const DataSet& output)
           {
             const auto f = ReadField(input, "f");
             const Id3 m = n - Id3(1);
             const auto mean = [&](Id cell)
             {
               const Id first = cell % m[0] + n[0] * (cell / m[0] % m[1] + n[1] * (cell / m[0] / m[1]));
               double sum = 0;
               for (int corner = 0; corner < 8; ++corner)
               {
                 sum += f.Get(first + corner % 2 + n[0] * (corner / 2 % 2 + n[1] * (corner / 4)));
               }
               return sum / 8;
             };
             return Matches(output.GetCellField("f").GetData().AsArrayHandle<ArrayHandle<float>>(),
                            m[0] * m[1] * m[2], mean, 1e-6);
           } };
}

FilterJob HistogramJob(const Id3& n)
{
  auto histogram = Bare<filter::density_estimate::Histogram>();
  histogram.SetNumberOfBins(256);
  histogram.SetRange({ -1.5, 1.5 });
  return { MakeGyroid(n), Running(histogram),
           [n](const DataSet& input, const DataSet& output)
           {
             const auto f = ReadField(input, "f");
             const auto bins = ReadField<Id>(output, "histogram");
             Id upper = 0;
             for (Id bin = 160; bin < 256; ++bin)
             {
               upper += bins.Get(bin);
             }
             // The peer finds bins in single precision.
             return std::abs(upper -
                             SumOver(n, [&](Id point, const Id3&) { return Id{ f.Get(point) >= 0.375F }; })) <
               100;
           } };
}

bool AddBothSizes(const std::string& name, FilterJob (*prepare)(const Id3&))
{
  return AddFilter(name + "/round", [prepare] { return prepare(GridOf(Size::Round)); }) &&
    AddFilter(name + "/awkward", [prepare] { return prepare(GridOf(Size::Awkward)); });
}

const bool Added[] = {
  AddBothSizes("contour", [](const Id3& n) { return ContourJob<float>(MakeGyroid(n), IsoValue); }),
  AddFilter("contour_defaults/round", [] { return ContourJob<float>(MakeGyroid(Id3(512)), IsoValue, true); }),
  AddFilter("contour_uint8/round",
            [] { return ContourJob<UInt8>(MakeIntegerGyroid<UInt8>(Id3(512), 80, 128), 151.5); }),
  AddFilter(
    "contour_int16/round",
    [] { return ContourJob<vtkmlike::Int16>(MakeIntegerGyroid<vtkmlike::Int16>(Id3(512), 2000, 0), 600.5); }),
  AddFilter("contour_sparse/round", [] { return ContourJob<float>(MakeGyroid(Id3(512)), 1.495); }),
  AddFilter("contour_tets/round", TetrahedraJob),
  AddBothSizes("threshold", ThresholdJob),
  AddBothSizes("cell_average", AverageJob),
  AddBothSizes("histogram", HistogramJob)
};

} // namespace

} // namespace benchmarking
