#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::geometry_refinement
{

/// Cuts flat cells into triangles, and leaves out hidden cells and all others. A polygon of n points, convex
/// or not, gives n - 2 triangles with its winding. Execute throws ErrorFilterExecution for a structured grid
/// whose cells are not flat.
class VTKMLIKE_EXPORT Triangulate : public Filter
{
public:
  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::geometry_refinement
