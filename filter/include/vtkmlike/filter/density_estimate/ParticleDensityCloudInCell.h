#pragma once

#include <vtkmlike/filter/density_estimate/ParticleDensityBase.h>

namespace vtkmlike::filter::density_estimate
{

/// Shares each particle's mass among the corners of the cell that holds it, by trilinear weights.
class VTKMLIKE_EXPORT ParticleDensityCloudInCell : public ParticleDensityBase
{
  cont::DataSet DoExecute(const cont::DataSet& input) override { return Deposit(input, Association::Points); }
};

} // namespace vtkmlike::filter::density_estimate
