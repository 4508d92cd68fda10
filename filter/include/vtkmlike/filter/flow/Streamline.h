#pragma once

#include <vtkmlike/filter/flow/FilterParticleAdvection.h>

namespace vtkmlike::filter::flow
{

/// A polyline along the path of each seed that moves.
class VTKMLIKE_EXPORT Streamline : public FilterParticleAdvection
{
private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::flow
