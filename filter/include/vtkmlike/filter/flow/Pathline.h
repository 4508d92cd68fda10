#pragma once

#include <vtkmlike/filter/flow/FilterParticleAdvectionUnsteadyState.h>

namespace vtkmlike::filter::flow
{

/// A polyline along the path of each seed through an unsteady flow.
class VTKMLIKE_EXPORT Pathline : public FilterParticleAdvectionUnsteadyState
{
private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override
  {
    return Advect(input, Product::Lines, Direction::Forward, &Later);
  }
};

} // namespace vtkmlike::filter::flow
