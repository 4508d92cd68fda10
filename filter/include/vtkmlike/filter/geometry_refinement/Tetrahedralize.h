#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::geometry_refinement
{

/// Cuts solid cells into tetrahedra that meet face to face, with no new points, and leaves out all other
/// cells.
class VTKMLIKE_EXPORT Tetrahedralize : public Filter
{
private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::geometry_refinement
