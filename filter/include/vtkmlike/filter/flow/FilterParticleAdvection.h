#pragma once

#include <vtkmlike/Particle.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::flow
{

/// What the flow filters share. They carry seeds through a steady point or cell field of three components by
/// fourth-order Runge-Kutta steps. A particle stops before a step that would leave the mesh, and where the
/// flow is zero or not finite. The results have the cell field "id", and only the input's whole-data-set
/// fields.
class VTKMLIKE_EXPORT FilterParticleAdvection : public Filter
{
public:
  void SetSeeds(const cont::ArrayHandle<Particle>& seeds) { Seeds = seeds; }
  void SetSeeds(const std::vector<Particle>& seeds, CopyFlag copy = CopyFlag::On)
  {
    Seeds = cont::make_ArrayHandle(seeds, copy);
  }

  /// In time; negative to go upstream.
  void SetStepSize(Float64 value) { StepSize = value; }
  Float64 GetStepSize() const { return StepSize; }

  /// The most steps that a particle takes.
  void SetNumberOfSteps(Id value) { NumberOfSteps = value; }
  Id GetNumberOfSteps() const { return NumberOfSteps; }

protected:
  /// For the library's use.
  cont::DataSet Advect(const cont::DataSet& input, bool keepsPaths) const;

private:
  /// Particles do not pass between partitions, so more than one is refused.
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  cont::ArrayHandle<Particle> Seeds;
  Float64 StepSize = 0;
  Id NumberOfSteps = 0;
};

} // namespace vtkmlike::filter::flow
