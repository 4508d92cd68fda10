// The filters that locate points in a mesh.
#include "FilterProblems.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/filter/resampling/Probe.h>

namespace benchmarking
{

namespace
{

using namespace vtkmlike::filter;
using vtkmlike::Vec3f_32;

constexpr Id Seeds = 4000;
constexpr Id Steps = 250;

FilterJob ProbeJob(const DataSet& data)
{
  resampling::Probe probe;
  probe.SetGeometry(cont::DataSetBuilderUniform::Create(Id3(128), Vec3f_32(1), Vec3f_32(0.18F)));
  probe.SetFieldsToPass(FieldSelection(std::string("f")));
  return { data, Running(probe), [](const DataSet&, const DataSet& output) {
            return std::abs(ReadField(output, "f").Get(0) - 1.5 * std::sin(2.0)) < 0.05;
          } };
}

template <typename Filter, Id PointsPerSeed>
FilterJob FlowJob(const DataSet& data)
{
  std::vector<vtkmlike::Particle> seeds;
  seeds.reserve(Seeds);
  for (Id seed = 0; seed < Seeds; ++seed)
  {
    seeds.emplace_back(
      Vec3f_32(12.5F) + Vec3f_32(Noise<float>(seed, 1), Noise<float>(seed, 2), Noise<float>(seed, 3)) * 10.0F,
      seed);
  }
  Filter filter;
  filter.SetActiveField("v");
  filter.SetSeeds(seeds, vtkmlike::CopyFlag::On);
  filter.SetStepSize(0.02F);
  filter.SetNumberOfSteps(Steps);
  return { data, Running(filter), [](const DataSet&, const DataSet& output) {
            return output.GetNumberOfPoints() > Seeds * PointsPerSeed * 9 / 10;
          } };
}

bool AddOnBoth(const std::string& name, FilterJob (*prepare)(const DataSet&), bool isSlowOnTets)
{
  return AddFilter("grid_" + name + "/round", [prepare] { return prepare(MakeRichGrid()); }) &&
    AddFilter(
           "tets_" + name + "/round", [prepare] { return prepare(MakeTetrahedra()); }, isSlowOnTets);
}

const bool Added[] = { AddOnBoth("probe", ProbeJob, false),
                       AddOnBoth("advection", FlowJob<flow::ParticleAdvection, 1>, true),
                       AddOnBoth("streamline", FlowJob<flow::Streamline, Steps>, true) };

} // namespace

} // namespace benchmarking
