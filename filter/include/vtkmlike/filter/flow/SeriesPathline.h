#pragma once

#include <vtkmlike/filter/flow/FilterParticleAdvection.h>

#include <functional>

namespace vtkmlike::filter::flow
{

/// One polyline for each seed that moves, through a whole series of steps, between which the flow changes
/// linearly. It asks for each step once, holds two at a time, and stops when no particle is left.
///
/// The lines have the coordinates "coordinates", the point field "time", and the cell fields "id" and
/// "ending", as those of Pathline. The time of a line's last point is estimated from its speed if it leaves
/// the mesh.
class VTKMLIKE_EXPORT SeriesPathline : public FilterFlow
{
public:
  /// The times of the steps, and a function that reads the step with a given index into them. The times
  /// ascend, or descend to go back in time. Execute throws ErrorFilterExecution unless there are two or more,
  /// and they are finite and all differ.
  void SetSeries(const std::vector<Float64>& times, const std::function<cont::DataSet(Id step)>& read)
  {
    Times = times;
    Read = read;
  }

  /// Where the particles start. All set out at the first time, whatever their own time is.
  void SetSeeds(const cont::ArrayHandle<Particle>& seeds) { Seeds = seeds; }

  /// The time that a particle's step takes, above 0. By default each interval is divided evenly, into 4 or
  /// more steps, so that the flow crosses no cell in less than two.
  void SetStepSize(Float64 value) { StepSize = value; }

  /// The most steps of a particle in all. By default the paths share 2^27, with at least 10,000 for each.
  void SetNumberOfSteps(Id value) { NumberOfSteps = value; }

  /// Whether the steps' fields to pass become point fields of the lines, at each point's own time. Off by
  /// default.
  void SetSampleFields(bool value) { SampleFields = value; }

  /// Each seed's Ending in the last run.
  const cont::ArrayHandle<UInt8>& GetEndings() const { return Endings; }

  /// Traces the paths. It takes no input, which would stay in memory beside the two steps.
  VTKMLIKE_PER_BUILD cont::DataSet Execute() { return Filter::Execute(cont::DataSet()); }

private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  std::vector<Float64> Times;
  std::function<cont::DataSet(Id)> Read;
  cont::ArrayHandle<Particle> Seeds;
  std::optional<Float64> StepSize;
  std::optional<Id> NumberOfSteps;
  bool SampleFields = false;
  cont::ArrayHandle<UInt8> Endings;
};

} // namespace vtkmlike::filter::flow
