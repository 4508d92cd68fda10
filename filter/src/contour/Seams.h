// The normals of a contour in one block of a larger grid.
#pragma once

#include "Cut.h"

#include <functional>

namespace vtkmlike::filter::internal
{

/// Replaces the normals that were found by one-sided differences at this thread's ScopedSeams, if it has any.
/// `describe` is given each seam's slab.
void MendNormals(Launch& launch,
                 const Id3& points,
                 const ArrayHandle<EdgePoint>& edges,
                 const ArrayHandle<Vec3f_32>& normals,
                 const std::function<CutInput(const DataSet&)>& describe);

} // namespace vtkmlike::filter::internal
