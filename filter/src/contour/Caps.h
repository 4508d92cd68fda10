// Closing a contour with *caps*: the parts of the mesh's outer faces that lie on one side of its level.
#pragma once

#include "../cut/Cut.h"

namespace vtkmlike::filter::internal
{

/// The faces of the solids that a contour cuts which have no such solid beyond them, wound outwards.
MadeCells FindOuterFaces(const CutInput& input, bool hasNan);

/// Appends the caps to a contour that has its sources and edges, wound as it is, and returns their number.
/// They share its points on the faces' edges. Their other points are the mesh's, as edges of no length.
Id AddCaps(const CutInput& input, const MadeCells& faces, bool enclosesAbove, Cut& cut);

/// The points' coordinates, with each crossing kept so far from its edge's ends that they differ as floats.
UnknownArrayHandle PlaceApart(const UnknownArrayHandle& coordinates, const ArrayHandle<EdgePoint>& points);

/// What FindNormals gives, for a contour whose last cells are caps. Where they meet the rest, it is half way
/// between the normals of the two.
ArrayHandle<Vec3f_32> FindCappedNormals(const CutInput& input,
                                        const Cut& cut,
                                        Id caps,
                                        const UnknownArrayHandle& placed);

/// `level` at the crossings, and the field's own value at the mesh's points.
ArrayHandle<Float64> FindExactValues(const UnknownArrayHandle& field,
                                     const ArrayHandle<EdgePoint>& points,
                                     Float64 level);

} // namespace vtkmlike::filter::internal
