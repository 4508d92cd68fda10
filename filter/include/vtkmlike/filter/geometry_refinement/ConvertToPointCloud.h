#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::geometry_refinement
{

/// Replaces the cells by a vertex for each point. Hidden points get none, and cell fields are dropped. It
/// does not run on several ranks.
class VTKMLIKE_EXPORT ConvertToPointCloud : public Filter
{
public:
  /// Whether the point fields become cell fields, but for coordinates and ghost marks. Off by default.
  void SetAssociateFieldsWithCells(bool value) { AssociateFieldsWithCells = value; }
  bool GetAssociateFieldsWithCells() const { return AssociateFieldsWithCells; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  bool AssociateFieldsWithCells = false;
};

} // namespace vtkmlike::filter::geometry_refinement
