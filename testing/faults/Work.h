// The pieces of work whose allocations the tests make fail. Each puts what it finds in the fields of its
// result.
#pragma once

#include "filter/Filters.h"

namespace testing
{

/// Takes a data set from MakeWorkInput.
using Work = std::function<DataSet(const DataSet&)>;

/// A box with the point field "f" and the cell field "cell", which no device has used.
DataSet MakeWorkInput(MeshKind kind, Id side);

/// Runs worklets, a scatter and the algorithms on the point field "f".
DataSet RunKernels(const DataSet& input);

/// Smooths a pitched grid of the field "f": in core, in tiles, and in a graph with several steps in a pass.
DataSet RunStencils(const DataSet& input);

/// Records fused reductions, a scan, a sort, a copy and a fill in a graph, and runs it until a scalar is
/// small.
DataSet RunSolverLoop(const DataSet& input);

/// RunKernels, then a threshold, a contour of what that keeps, and the contour's normals and areas.
DataSet RunPipeline(const DataSet& input);

/// Each source of data sets.
List<Work> ListSources();

/// Each filter that suits such an input, and the summaries that are functions rather than filters.
List<Work> ListFilters(bool isGrid);

/// Each style of picture, drawn by Render and by VTK-m's classes. They suit a grid.
List<Work> ListPictures();

/// The bytes that arrays hold on the host and on the GPU.
Id2 BytesHeldEverywhere();

} // namespace testing
