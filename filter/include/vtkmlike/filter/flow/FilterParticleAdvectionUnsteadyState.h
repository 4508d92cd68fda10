#pragma once

#include <vtkmlike/filter/flow/FilterParticleAdvection.h>

namespace vtkmlike::filter::flow
{

/// The base of the filters whose flow changes linearly in time, from the input's to that of a later data set.
/// Each seed sets out at its own time, and goes on until the next time, or with a negative step until the
/// previous one. The last step is cut short to end there. A seed whose time is not between the two stays
/// where it is. The step size must be set, and sampled fields are the input's.
class VTKMLIKE_EXPORT FilterParticleAdvectionUnsteadyState : public FilterParticleAdvection
{
public:
  /// The time of the input. Execute throws ErrorFilterExecution unless this and the next time are set and
  /// finite, and this is the lesser.
  void SetPreviousTime(Float64 value) { Later.PreviousTime = value; }
  /// The time of the next data set.
  void SetNextTime(Float64 value) { Later.NextTime = value; }

  /// The flow at the next time. It needs the active field, and as many partitions as the input; on several
  /// ranks, give it this rank's piece. Its solids may differ from the input's, which is slower, and particles
  /// then stay where both have solids. A mesh that is only a surface must be the same.
  void SetNextDataSet(const cont::PartitionedDataSet& data) { Later.Data = data; }

protected:
  TimeStep Later;
};

} // namespace vtkmlike::filter::flow
