#pragma once

#include <vtkmlike/filter/flow/FilterParticleAdvection.h>

namespace vtkmlike::filter::flow
{

/// A vertex where each seed ends up.
class VTKMLIKE_EXPORT ParticleAdvection : public FilterParticleAdvection
{
private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override
  {
    return Advect(input, Product::Ends, Direction::Forward);
  }
};

} // namespace vtkmlike::filter::flow
