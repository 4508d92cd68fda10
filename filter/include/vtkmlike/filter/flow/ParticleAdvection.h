#pragma once

#include <vtkmlike/filter/flow/FilterParticleAdvection.h>

namespace vtkmlike::filter::flow
{

/// A vertex where each seed ends up.
class VTKMLIKE_EXPORT ParticleAdvection : public FilterParticleAdvection
{
private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::flow
