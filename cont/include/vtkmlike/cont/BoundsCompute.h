#pragma once

#include <vtkmlike/cont/PartitionedDataSet.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// The box round the coordinates with this index or name, in a data set or in all partitions. It is empty if
/// there are none.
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
