// Plain checks of surfaces made of triangles.
#pragma once

#include "Filters.h"

#include <optional>

namespace testing
{

/// The flat cells, lines or vertices with these points, told apart by their sizes.
DataSet MakeSurface(const List<Vec3f_64>& points, const List<List<Id>>& cells);

/// The outward surface of the points above `level` in the field "f", closed by caps.
DataSet MakeShell(const DataSet& volume, double level);

/// A sphere of radius 0.4 about the middle of the unit box, from a grid with `points` along each axis.
DataSet MakeBall(Id points);

/// The volume that a closed surface of polygons encloses, which is negative if they face inwards. It is a sum
/// of tetrahedra that meet at `apex`, so a face in a plane through the apex adds nothing, however it is
/// wound. The default apex is the first point, which keeps the sum accurate far from the origin.
double VolumeWithin(const DataSet& surface, const std::optional<Vec3f_64>& apex = std::nullopt);

/// Whether it is a closed, consistently wound manifold whose triangles all have an area, even after its
/// points are rounded to floats and merged by position, as in an STL file.
bool IsPrintable(const DataSet& surface);

/// The points, less the edges, plus the triangles, of a surface.
Id FindEulerNumber(const DataSet& surface);

/// The least cosine of the angle between a point's normal and the sum of its triangles' unit normals.
double CompareNormalsWithWinding(const DataSet& surface);

} // namespace testing
