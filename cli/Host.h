// Reads cells and points in plain loops on the host.
#pragma once

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cli
{

/// Has GetCellShape(cell) and GetIndices(cell), and is good while the token lives.
inline auto ReadCells(const cont::DataSet& data, cont::Token& token)
{
  return data.GetCellSet().PrepareForInput(cont::DeviceAdapterTagSerial{}, TopologyElementTagCell{},
                                           TopologyElementTagPoint{}, token);
}

/// A portal of Vec3f_64, good while the token lives.
inline auto ReadPoints(const cont::DataSet& data, cont::Token& token)
{
  return data.GetCoordinateSystem().GetDataAsMultiplexer().ReadPortal(token);
}

inline bool AreFinite(const Vec3f_64& v)
{
  return IsFinite(v[0]) && IsFinite(v[1]) && IsFinite(v[2]);
}

} // namespace vtkmlike::cli
