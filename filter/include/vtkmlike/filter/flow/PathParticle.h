#pragma once

#include <vtkmlike/filter/flow/FilterParticleAdvectionUnsteadyState.h>

namespace vtkmlike::filter::flow
{

/// A vertex where each seed ends up in an unsteady flow.
class VTKMLIKE_EXPORT PathParticle : public FilterParticleAdvectionUnsteadyState
{
private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override
  {
    return Advect(input, Product::Ends, Direction::Forward, &Later);
  }
};

} // namespace vtkmlike::filter::flow
