#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::connected_components
{

/// Numbers the pieces of a mesh, in which cells that share an edge are joined. The numbers count from 0, in
/// the order of the lowest cell of each. A hidden cell gets -1, and joins nothing. Each partition is numbered
/// alone, so it does not run on several ranks.
class VTKMLIKE_EXPORT CellSetConnectivity : public Filter
{
public:
  /// The new cell field, of Ids, is named "component".
  CellSetConnectivity() { SetDefaultOutputFieldName("component"); }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::connected_components
