// Meshes of the same box in every form.
#pragma once

#include "Testing.h"

#include <vtkmlike/cont/DataSet.h>

namespace testing
{

enum class MeshKind
{
  Uniform,
  /// Unevenly spaced, with y running downwards.
  Rectilinear,
  /// Its inner points are moved at random.
  Curvilinear,
  /// Those points, with hexahedra, wedges and pyramids that share whole faces.
  Mixed,
  Tetrahedra
};

inline constexpr MeshKind AllMeshKinds[] = { MeshKind::Uniform, MeshKind::Rectilinear, MeshKind::Curvilinear,
                                             MeshKind::Mixed, MeshKind::Tetrahedra };

/// Fills the box from `origin` to `origin + 1`, with `points` along each axis. The coordinates are doubles.
cont::DataSet MakeBox(MeshKind kind, const Id3& points, double origin = 0);

List<Vec3f_64> PointsOf(const cont::DataSet& data);
List<List<Id>> CellsOf(const cont::CellSet& cells);

} // namespace testing
