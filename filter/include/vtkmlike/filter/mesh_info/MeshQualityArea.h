#pragma once

#include <vtkmlike/filter/mesh_info/MeshQuality.h>

namespace vtkmlike::filter::mesh_info
{

/// The cell field "area", which is 0 for a cell that is not flat.
class VTKMLIKE_EXPORT MeshQualityArea : public MeshQuality
{
public:
  MeshQualityArea()
    : MeshQuality(CellMetric::Area)
  {
  }

  /// They leave out duplicate and hidden cells. The average is over the other cells of all shapes, and is 1
  /// if there are none.
  VTKMLIKE_PER_BUILD Float64 ComputeTotalArea(const cont::DataSet& input) const
  {
    return AddUp(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input, CellMetric::Area)
      .Total;
  }
  VTKMLIKE_PER_BUILD Float64 ComputeAverageArea(const cont::DataSet& input) const
  {
    return AddUp(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input, CellMetric::Area)
      .Mean;
  }
};

} // namespace vtkmlike::filter::mesh_info
