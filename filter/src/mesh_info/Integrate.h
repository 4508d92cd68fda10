// Integrals over the cells of one data set, without its duplicate and hidden ones. The terms are added in an
// order that depends on the mesh alone.
#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

struct Integrals
{
  /// The highest among the cells, or -1 if there are none. Only cells of this dimension count.
  IdComponent Dimension = -1;
  /// The integrals of the three coordinates, and last of 1.
  Vec4f_64 Moments{ 0, 0, 0, 0 };
  /// Of each component of each field in turn.
  std::vector<Float64> OfFields;
};

/// The fields are of points or cells. With `timesNormal` each has three components, which are multiplied by
/// those of the flat cells' normals.
Integrals Integrate(const DataSet& data,
                    Id coordinateSystem,
                    const std::vector<cont::Field>& fields,
                    bool timesNormal);

} // namespace vtkmlike::filter::internal
