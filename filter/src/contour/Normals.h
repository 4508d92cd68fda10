// The normals of a contour, from the gradient of its field.
#pragma once

#include "Cut.h"

namespace vtkmlike::filter::internal
{

/// A unit vector towards the higher values for each new point. Neighbours whose values are not finite play no
/// part, and nor do hidden cells.
ArrayHandle<Vec3f_32> FindNormals(const CutInput& input, const ArrayHandle<EdgePoint>& edges);

} // namespace vtkmlike::filter::internal
