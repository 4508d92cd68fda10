#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_conversion
{

/// Turns a point field into a cell field of the same type: the mean over each cell's points, or 0 if it is
/// hidden. Of ids it takes the lowest, and ghost marks throw ErrorFilterExecution. By default the new field
/// has the name of the old.
class VTKMLIKE_EXPORT CellAverage : public Filter
{
public:
  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::field_conversion
