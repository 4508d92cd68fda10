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
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Direction Way = Direction::Forward;
};

} // namespace vtkmlike::filter::flow
