// The pieces of a mesh, in one data set or on several ranks, have their own copies of the points where they
// meet. Matching those by their coordinates makes a picture the same however the mesh is cut.
#pragma once

#include "Shape.h"

namespace vtkmlike::rendering::internal
{

/// The outer faces of a model's solids and its other cells. A face that two pieces share is marked as hidden.
/// Collective.
DataSet FindOutside(const DataSet& model, Peers& peers);

/// For each point, one of those that have its coordinates; it is the same for all of them.
ArrayHandle<Id> WeldPoints(const UnknownArrayHandle& points);

/// The triangles, and after them those of other ranks that may touch them. Only the points, the ids and which
/// are skipped are kept. Collective.
Shape AddNeighbors(const Shape& triangles, Peers& peers);

} // namespace vtkmlike::rendering::internal
