#pragma once

#include <vtkmlike/filter/mesh_info/MeshQuality.h>

namespace vtkmlike::filter::mesh_info
{

/// Gives each cell's area as the cell field "area", which is 0 for a cell that is not flat.
class VTKMLIKE_EXPORT MeshQualityArea : public MeshQuality
{
public:
  MeshQualityArea()
    : MeshQuality(CellMetric::Area)
  {
  }

  /// The sum of the cells' areas, without duplicate and hidden cells.
  VTKMLIKE_PER_BUILD Float64 ComputeTotalArea(const cont::DataSet& input) const
  {
    return AddUp(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input, CellMetric::Area)
      .Total;
  }
  /// The total area divided by the number of cells of all shapes, without duplicate and hidden ones. It is 1
  /// if there are none.
  VTKMLIKE_PER_BUILD Float64 ComputeAverageArea(const cont::DataSet& input) const
  {
    return AddUp(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input, CellMetric::Area)
      .Mean;
  }
};

} // namespace vtkmlike::filter::mesh_info
