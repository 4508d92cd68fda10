#pragma once

#include <vtkmlike/filter/flow/FilterParticleAdvection.h>

namespace vtkmlike::filter::flow
{

/// A polyline along the path of each seed that moves.
class VTKMLIKE_EXPORT Streamline : public FilterParticleAdvection
{
public:
  /// Which way to go from the seeds; by default, forward. Whichever it is, a line's points run forward.
  void SetDirection(Direction value) { Way = value; }
  Direction GetDirection() const { return Way; }

private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override
  {
    return Advect(input, Product::Lines, Way);
  }

  Direction Way = Direction::Forward;
};

} // namespace vtkmlike::filter::flow
