#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::geometry_refinement
{

/// Cuts solid cells into tetrahedra that meet face to face, with no new points, and leaves out hidden
/// cells and all others. Those of a structured grid have positive volumes, also if the grid is mirrored.
/// Execute throws ErrorFilterExecution for a grid whose cells are not solid.
class VTKMLIKE_EXPORT Tetrahedralize : public Filter
{
public:
  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::geometry_refinement
