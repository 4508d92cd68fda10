#pragma once

#include <vtkmlike/filter/mesh_info/MeshQuality.h>

namespace vtkmlike::filter::mesh_info
{

/// Gives each cell's volume as the cell field "volume", which is 0 for a cell that is not solid.
class VTKMLIKE_EXPORT MeshQualityVolume : public MeshQuality
{
public:
  MeshQualityVolume()
    : MeshQuality(CellMetric::Volume)
  {
  }

  /// The sum of the cells' volumes, without duplicate and hidden cells.
  VTKMLIKE_PER_BUILD Float64 ComputeTotalVolume(const cont::DataSet& input) const
  {
    return AddUp(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input, CellMetric::Volume)
      .Total;
  }
  /// The total volume divided by the number of cells of all shapes, without duplicate and hidden ones. It is
  /// 1 if there are none.
  VTKMLIKE_PER_BUILD Float64 ComputeAverageVolume(const cont::DataSet& input) const
  {
    return AddUp(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input, CellMetric::Volume)
      .Mean;
  }
};

} // namespace vtkmlike::filter::mesh_info
