#pragma once

#include <vtkmlike/filter/mesh_info/MeshQuality.h>

namespace vtkmlike::filter::mesh_info
{

/// The cell field "volume", which is 0 for a cell that is not solid.
class VTKMLIKE_EXPORT MeshQualityVolume : public MeshQuality
{
public:
  MeshQualityVolume()
    : MeshQuality(CellMetric::Volume)
  {
  }

  /// They leave out duplicate and hidden cells. The average is over the other cells of all shapes, and is 1
  /// if there are none.
  VTKMLIKE_PER_BUILD Float64 ComputeTotalVolume(const cont::DataSet& input) const
  {
    return AddUp(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input, CellMetric::Volume)
      .Total;
  }
  VTKMLIKE_PER_BUILD Float64 ComputeAverageVolume(const cont::DataSet& input) const
  {
    return AddUp(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input, CellMetric::Volume)
      .Mean;
  }
};

} // namespace vtkmlike::filter::mesh_info
