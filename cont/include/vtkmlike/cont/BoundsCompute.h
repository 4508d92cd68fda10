#pragma once

#include <vtkmlike/cont/PartitionedDataSet.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// Computes the box around the coordinates of this name, in a DataSet or in all partitions. It is empty if
/// there are no such coordinates.
inline Bounds BoundsCompute(const PartitionedDataSet& data, const std::string& name)
{
  Bounds bounds;
  for (const DataSet& partition : data)
  {
    bounds.Include(partition.HasCoordinateSystem(name) ? partition.GetCoordinateSystem(name).GetBounds()
                                                       : Bounds());
  }
  return bounds;
}

/// Computes the box around the coordinates with this index, by default the first.
inline Bounds BoundsCompute(const PartitionedDataSet& data, Id index = 0)
{
  Bounds bounds;
  for (const DataSet& partition : data)
  {
    bounds.Include(index < partition.GetNumberOfCoordinateSystems()
                     ? partition.GetCoordinateSystem(index).GetBounds()
                     : Bounds());
  }
  return bounds;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
