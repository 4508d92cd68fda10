#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::geometry_refinement
{

/// Cuts flat cells into triangles, and leaves out all others. Polygons of more than 64 points must be convex.
class VTKMLIKE_EXPORT Triangulate : public Filter
{
private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::geometry_refinement
