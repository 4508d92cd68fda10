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
  /// Where the particles start; each one's id goes into the field "id". An array is shared. With
  /// CopyFlag::Off so is a vector, which must then last until the filter has run.
  void SetSeeds(const cont::ArrayHandle<Particle>& seeds) { Seeds = seeds; }
  void SetSeeds(const std::vector<Particle>& seeds, CopyFlag copy = CopyFlag::On)
  {
    Seeds = cont::make_ArrayHandle(seeds, copy);
  }

  /// In time; negative to go upstream. It must be set: Execute throws ErrorFilterExecution if it is 0 or not
  /// finite.
  void SetStepSize(Float64 value) { StepSize = value; }
  Float64 GetStepSize() const { return StepSize; }

  /// The most steps that a particle takes. It must be set: Execute throws ErrorFilterExecution unless it is
  /// from 1 to 2^31 - 2.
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
