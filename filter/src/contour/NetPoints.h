// Where a surface net's points lie. They are smoothed as *shifts* from their sites, in voxels, and only then
// put into space. So all kinds of grid are smoothed alike, and so are the pieces of one.
#pragma once

#include "../volume/Net.h"

namespace vtkmlike::filter::internal
{

/// Taubin's smoothing: in each iteration, each point goes towards the mean of its links and then a little
/// further away from it. It ends no further than `limit` from its site along any axis.
ArrayHandle<Vec3f_32> RelaxNet(const ArrayHandle<NetLinks>& links, Id iterations, Float64 limit);

/// `points` are the grid's extents. Voxels round its points reach half a cell beyond it. `shifts` may be
/// empty.
UnknownArrayHandle PlaceNet(const ArrayHandle<Vec3ui_32>& sites,
                            const ArrayHandle<Vec3f_32>& shifts,
                            const UnknownArrayHandle& coordinates,
                            const Id3& points,
                            bool areVoxelsAtPoints);

/// Two triangles for each quadrilateral, on its shorter diagonal.
IdArray SplitQuads(const IdArray& quads, const UnknownArrayHandle& coordinates);

} // namespace vtkmlike::filter::internal
