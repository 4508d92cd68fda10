#pragma once

#include <vtkmlike/filter/contour/AbstractContour.h>

namespace vtkmlike::filter::contour
{

/// Where a scalar point field takes each of some values. A sample equal to a value is above it, and NaN is
/// below.
class VTKMLIKE_EXPORT Contour : public AbstractContour
{
private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::contour
