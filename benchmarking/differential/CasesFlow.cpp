// The cases of the flow filters.
#include "Table.h"

#include <vtkmlike/Particle.h>
#include <vtkmlike/filter/flow/LagrangianStructures.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/PathParticle.h>
#include <vtkmlike/filter/flow/Pathline.h>
#include <vtkmlike/filter/flow/StreamSurface.h>
#include <vtkmlike/filter/flow/Streamline.h>

namespace differential
{

namespace
{

std::vector<Particle> Seeds(const Vec3f& last = Vec3f(0.7F, 0.6F, 0.5F))
{
  return { Particle(Vec3f(0.6F, 0.4F, 0.3F), 0), Particle(Vec3f(0.65F, 0.55F, 0.4F), 1), Particle(last, 2) };
}

template <typename F>
void Steady(F& f)
{
  f.SetActiveField("u");
  f.SetStepSize(0.0625F);
  f.SetNumberOfSteps(12);
  f.SetSeeds(Seeds());
}

template <typename F>
void AddSteady(Table& table, const char* name)
{
  table.Add<F>(name, Volumes, DO(Steady(f)),
               {
                 DO(f.SetStepSize(0.03F)),
                 DO(f.SetNumberOfSteps(3)),
                 DO(f.SetSolverEuler()),
                 DO(f.SetSeeds(Seeds(Vec3f(0.9F, 0.9F, 0.5F)))),
                 DO(f.SetSeeds(Seeds(Vec3f(0.55F, 0.7F, 0.5F)))),
                 DO(f.SetSeeds(Seeds(Vec3f(2)))),
               });
}

template <typename F>
void AddUnsteady(Table& table, const char* name)
{
  table.Add<F>(name, "grid",
               DO(Steady(f), f.SetPreviousTime(0), f.SetNextTime(1), f.SetNextDataSet(MakeInput("grid", 2))),
               {
                 DO(f.SetStepSize(0.03F)),
                 DO(f.SetNumberOfSteps(3)),
                 DO(f.SetSolverEuler()),
                 DO(f.SetPreviousTime(-1)),
                 DO(f.SetNextTime(0.4F)),
               });
}

/// It fits the grid, and both libraries must refuse it for the image.
void SetFlowMap(flow::LagrangianStructures& f)
{
  cont::ArrayHandle<Vec3f> ends;
  MakeInput("grid").GetPartition(0).GetField("v").GetData().AsArrayHandle(ends);
  f.SetFlowMapOutput(ends);
}

} // namespace

void AddFlow(Table& table)
{
  AddSteady<flow::ParticleAdvection>(table, "ParticleAdvection");
  AddSteady<flow::Streamline>(table, "Streamline");
  AddUnsteady<flow::PathParticle>(table, "PathParticle");
  AddUnsteady<flow::Pathline>(table, "Pathline");
  ADD(flow, StreamSurface, "grid", DO(Steady(f)), { DO(f.SetStepSize(0.03F)), DO(f.SetNumberOfSteps(3)) });
  ADD(flow, LagrangianStructures, "grid image",
      DO(f.SetActiveField("sink"), f.SetStepSize(0.05F), f.SetNumberOfSteps(10), f.SetAdvectionTime(0.5F)),
      {
        DO(f.SetStepSize(0.02F)),
        DO(f.SetNumberOfSteps(3)),
        DO(f.SetAdvectionTime(2)),
        DO(f.SetUseAuxiliaryGrid(true), f.SetAuxiliaryGridDimensions(Id3(4, 5, 3))),
        DO(f.SetUseFlowMapOutput(true), SetFlowMap(f)),
      });
}

} // namespace differential
