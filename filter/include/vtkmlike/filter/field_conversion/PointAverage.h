#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_conversion
{

/// Turns a cell field into a point field of the same type: the mean over each point's cells, or 0 if it has
/// none. By default it keeps its name.
class VTKMLIKE_EXPORT PointAverage : public Filter
{
private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::field_conversion
