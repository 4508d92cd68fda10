#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

/// At each point, the normalised sum of the unit normals of its flat cells, as they are wound.
ArrayHandle<Vec3f> FindPointNormals(const cont::CellSet& cells, const UnknownArrayHandle& coordinates);

} // namespace vtkmlike::filter::internal
