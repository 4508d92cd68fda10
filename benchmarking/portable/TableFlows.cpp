// The filters that follow particles through a rotation.
#include "Table.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/filter/flow/LagrangianStructures.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/PathParticle.h>
#include <vtkmlike/filter/flow/Pathline.h>
#include <vtkmlike/filter/flow/StreamSurface.h>
#include <vtkmlike/filter/flow/Streamline.h>

#include <algorithm>

namespace benchmarking
{

namespace
{

using namespace vtkmlike::filter;

template <typename Filter>
void SetFlow(Filter& filter)
{
  // Made once, and never destroyed, as the inputs are.
  static auto& seeds = *new ArrayHandle<vtkmlike::Particle>;
  if (seeds.GetNumberOfValues() == 0)
  {
    seeds.Allocate(Seeds);
    const auto portal = seeds.WritePortal();
    for (Id seed = 0; seed < Seeds; ++seed)
    {
      portal.Set(seed, vtkmlike::Particle(SeedAt(seed), seed));
    }
  }
  filter.SetSeeds(seeds);
  filter.SetStepSize(StepSize);
  filter.SetNumberOfSteps(Steps);
}

/// Whether each seed has a cell of `size` points, whose last is where the flow takes it.
auto HasPaths(std::size_t size)
{
  return [size](const Outcome& outcome)
  {
    const Numbers points = ReadNumbers(outcome.Output.GetCoordinateSystem());
    const auto hasArrived = [&](Id seed)
    {
      const std::vector<Id> ids = PointsOfCell(outcome.Output, seed);
      const Vec3f_64 end(points(ids.back(), 0), points(ids.back(), 1), points(ids.back(), 2));
      return ids.size() == size &&
        vtkmlike::Magnitude(end - Advected(Vec3f_64(SeedAt(seed)), Steps * double{ StepSize })) < 0.01;
    };
    // The peer loses a few particles between tetrahedra.
    return outcome.Output.GetNumberOfCells() == Seeds && ShareOf(Seeds, hasArrived) >= (IsPeer ? 0.9 : 1);
  };
}

/// The flow is the same at both times, so the paths are its streamlines.
template <typename Filter>
DataSet FollowInTime(const DataSet& input)
{
  Filter filter;
  SetFlow(filter);
  filter.SetActiveField("f");
  filter.SetPreviousTime(0);
  filter.SetNextTime(2 * Steps * StepSize);
  filter.SetNextDataSet(input);
  return filter.Execute(input);
}

constexpr Id StructureSteps = 50;

void SetStructures(flow::LagrangianStructures& filter)
{
  filter.SetStepSize(StepSize);
  filter.SetNumberOfSteps(StructureSteps);
  filter.SetAdvectionTime(StructureSteps * StepSize);
  filter.SetOutputFieldName("out");
}

/// The flow is linear, so near the middle every point has the exponent of one matrix.
bool HasExponent(const Outcome& outcome)
{
  const double time = StructureSteps * double{ StepSize };
  const Vec3f_64 middle(Width / 2);
  double stretch = 0;
  for (Id sample = 0; sample < 100000; ++sample)
  {
    const Vec3f_64 way = vtkmlike::Normal(Vec3f_64(SeedAt(sample)) - middle);
    stretch = std::max(stretch, vtkmlike::Magnitude(Advected(middle + way, time) - middle));
  }
  const Numbers exponents = ReadNumbers(outcome.Output.GetField("out"));
  return HoldsAt(outcome.Input, false,
                 [&](Id point, const Vec3f_64& place)
                 {
                   return vtkmlike::Magnitude(place - middle) > 8 ||
                     std::abs(exponents(point, 0) - std::log(stretch) / time) < 0.01;
                 });
}

/// The peer miscounts its points, so only the triangles are judged.
bool JoinsPaths(const Outcome& outcome)
{
  return outcome.Output.GetNumberOfCells() == 2 * (Seeds - 1) * Steps;
}

const bool AreFlowsAdded = []
{
  const auto add = [](const Mesh& mesh, const char* name, const auto& run, const auto& isCorrect) {
    AddRow(mesh, { name, { Type::Vec3 }, Content::Flow, ReadsAll, run, isCorrect });
  };
  for (const Mesh* mesh : { &Grid(), &Tetrahedra() })
  {
    add(*mesh, "advection", Make<flow::ParticleAdvection>(SetFlow), HasPaths(1));
    add(*mesh, "streamline", Make<flow::Streamline>(SetFlow), HasPaths(Steps + 1));
    add(*mesh, "pathline", FollowInTime<flow::Pathline>, HasPaths(Steps + 1));
  }
  add(Grid(), "path_particle", FollowInTime<flow::PathParticle>, HasPaths(1));
  add(Grid(), "stream_surface", Make<flow::StreamSurface>(SetFlow), JoinsPaths);
  add(SmallGrid(), "lagrangian_structures", Make<flow::LagrangianStructures>(SetStructures), HasExponent);
  return true;
}();

} // namespace

} // namespace benchmarking
