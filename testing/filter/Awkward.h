// Thin, crowded and turned meshes, and probes of them. The tests of awkward meshes and of locating share
// these.
#pragma once

#include "Filters.h"

namespace testing::awkward
{

using Point = Vec3f_64;

DataSet Mesh(const std::vector<Point>& points, UInt8 shape, IdComponent size, const std::vector<Id>& ids);

Point Turn(const Point& p);

Point OnCircle(double turns);

double Share(Id part, Id whole);

/// A turned unit cube of thin hexahedra.
DataSet MakeLayers(Id count);

/// A turned cone of tetrahedra round its axis, or its base as triangles.
DataSet MakeHub(Id count, bool isFlat);

DataSet ProbeAt(const DataSet& data, const List<Point>& points);

/// How far a probe of a linear field is from it.
double ProbeError(const DataSet& mesh, const List<Point>& points);

bool FindsNone(const DataSet& mesh, const List<Point>& points);

Id BytesOfLocator(const DataSet& data);

} // namespace testing::awkward
