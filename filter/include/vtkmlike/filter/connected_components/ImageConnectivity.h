#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::connected_components
{

/// Numbers the regions of a structured grid in which a scalar point field has one value. Points are joined
/// along diagonals too, and NaN equals nothing. The numbers count from 0, in the order of the lowest point of
/// each. A hidden point gets -1, and joins nothing. Each partition is numbered alone, so it does not run on
/// several ranks.
class VTKMLIKE_EXPORT ImageConnectivity : public Filter
{
public:
  /// The new point field, of Ids, is named "component".
  ImageConnectivity() { SetDefaultOutputFieldName("component"); }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::connected_components
