#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::mesh_info
{

/// Marks the outer layer of a structured grid's cells as duplicates. Marks that the cells have are kept. It
/// does not run on several ranks.
class VTKMLIKE_EXPORT GhostCellClassify : public Filter
{
public:
  /// By default, "vtkGhostType".
  void SetGhostCellName(const std::string& value) { GhostCellName = value; }
  const std::string& GetGhostCellName() const { return GhostCellName; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  std::string GhostCellName = cont::Field::GhostsName;
};

} // namespace vtkmlike::filter::mesh_info
