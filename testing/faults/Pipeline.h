// Work that uses every layer of the library.
#pragma once

#include "filter/Filters.h"

namespace testing
{

/// A box with the point field "f" and the cell field "cell", which no device has used.
DataSet MakePipelineInput(MeshKind kind, Id side);

/// Runs worklets, a scatter and the algorithms on the point field "f", and adds what they find as fields.
DataSet RunKernels(const DataSet& input);

/// Smooths a pitched grid of the field "f" in core and in tiles, and adds it as a field.
DataSet RunStencils(const DataSet& input);

/// The kernels, then a threshold, a contour of what that keeps, and the contour's normals and areas.
DataSet RunPipeline(const DataSet& input);

/// The bytes that arrays hold on the host and on the GPU.
Id2 BytesHeldEverywhere();

} // namespace testing
