#pragma once

#include <vtkmlike/filter/density_estimate/ParticleDensityBase.h>

namespace vtkmlike::filter::density_estimate
{

/// Gives each particle's mass to the grid's cell that holds it. A particle on the border between two cells
/// counts for the upper one.
class VTKMLIKE_EXPORT ParticleDensityNearestGridPoint : public ParticleDensityBase
{
  cont::DataSet DoExecute(const cont::DataSet& input) override { return Deposit(input, Association::Cells); }
};

} // namespace vtkmlike::filter::density_estimate
