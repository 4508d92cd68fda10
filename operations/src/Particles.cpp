// The operations that carry given particles through a flow.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/filter/flow/LagrangianStructures.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/PathParticle.h>
#include <vtkmlike/filter/flow/Pathline.h>
#include <vtkmlike/filter/flow/Seeds.h>
#include <vtkmlike/filter/flow/StreamSurface.h>

namespace vtkmlike::operations
{
namespace
{

Options TimeOptions()
{
  return {
    Option("time", Kind::Real, "The time for which the particles move; a negative one goes upstream")
      .Required(),
    Option("steps", Kind::Integer, "The number of equal steps in that time").Within(1, 2e9).Or("100")
  };
}

template <typename Advection>
void Advance(Work& work, const Arguments& given, Advection& advection)
{
  RequireUsage(given.GetReal("time") != 0, given.Spell("time") + " cannot be 0.");
  work.Activate(advection, Need::Vectors);
  advection.SetStepSize(given.GetReal("time") / given.GetReal("steps"));
  advection.SetNumberOfSteps(given.GetInteger("steps"));
  work.Apply(advection);
}

void AdvectSeeds(Work& work, const Arguments& given, filter::flow::FilterParticleAdvection& advection)
{
  advection.SetSeeds(ListSeeds(given));
  Advance(work, given, advection);
}

template <typename Steady, typename Unsteady>
void AdvectBy(Work& work, const Arguments& given)
{
  if (!given.Has("later"))
  {
    Steady steady;
    AdvectSeeds(work, given, steady);
    return;
  }
  RequireUsage(given.GetReal("time") > 0,
               "With " + given.Spell("later") + ", " + given.Spell("time") + " must be above 0.");
  Unsteady unsteady;
  unsteady.SetNextDataSet(given.GetDataSet("later"));
  unsteady.SetPreviousTime(0);
  unsteady.SetNextTime(given.GetReal("time"));
  AdvectSeeds(work, given, unsteady);
}

void RunAdvect(Work& work, const Arguments& given)
{
  if (given.GetFlag("paths"))
  {
    AdvectBy<filter::flow::Streamline, filter::flow::Pathline>(work, given);
  }
  else
  {
    AdvectBy<filter::flow::ParticleAdvection, filter::flow::PathParticle>(work, given);
  }
}

void RunStreamSurface(Work& work, const Arguments& given)
{
  filter::flow::StreamSurface surface;
  const std::vector<Vec3f_64> ends = given.GetPoints("seed-line");
  surface.SetSeeds(filter::flow::SeedAlong(ends[0], ends[1], given.GetInteger("seeds")));
  surface.SetSampleFields(true);
  Advance(work, given, surface);
}

void RunFtle(Work& work, const Arguments& given)
{
  filter::flow::LagrangianStructures exponents;
  if (given.Has("grid"))
  {
    exponents.SetUseAuxiliaryGrid(true);
    exponents.SetAuxiliaryGridDimensions(GetCounts(given, "grid"));
  }
  NameOutput(work, given, exponents, Association::Points);
  Advance(work, given, exponents);
}

} // namespace

void DescribeParticles(Table& table)
{
  table.push_back(
    { .Name = "advect",
      .Summary = "Make a vertex where a flow takes each seed, whose index is the cell field 'id'",
      .Accepts = FieldOptions(Need::Vectors) +
        Options{ Option("seed", Kind::Point, "Where a particle starts").Repeated().Required() } +
        TimeOptions() +
        Options{ Option("later", Kind::DataSet,
                        "The flow at the end, to which it changes linearly (default: it is steady)"),
                 Option("paths", Kind::Flag, "Make a line along each particle's path instead") },
      .Gives = Output::Lines,
      .NeedsWhole = true,
      .Run = RunAdvect });
  table.push_back(
    { .Name = "stream-surface",
      .Summary = "Sweep a line through a flow",
      .Details = "Particles start along the line, and triangles join each one's path to the next one's. The "
                 "surface has the input's fields.",
      .Accepts = FieldOptions(Need::Vectors) +
        Options{
          Option("seed-line", Kind::Segment, "The two ends of the line").Required(),
          Option("seeds", Kind::Integer, "The number of particles along the line").Within(2, 1e7).Or("50") } +
        TimeOptions(),
      .Gives = Output::Surface,
      .NeedsWhole = true,
      .Run = RunStreamSurface });
  table.push_back(
    { .Name = "ftle",
      .Summary =
        "Add the finite-time Lyapunov exponent: how fast a steady flow pulls neighbouring points apart",
      .Accepts = FieldOptions(Need::Vectors) + TimeOptions() +
        Options{
          Option("grid", Kind::Numbers,
                 "Give an image with this many points along all axes, or along each, instead of the mesh")
            .Within(1, 0x1p20) } +
        NameOption("ftle"),
      .Run = RunFtle });
}

} // namespace vtkmlike::operations
