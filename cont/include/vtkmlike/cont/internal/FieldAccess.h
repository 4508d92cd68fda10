// What the library's own kernels use to read and write arrays of unknown type.
#pragma once

#include <vtkmlike/Range.h>
#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont::internal
{

using exec::internal::AnyPoints;
using exec::internal::AnyReals;
using exec::internal::AnyScalars;

/// Prepares an array for reading on the launch's device, and returns a reader for each component.
VTKMLIKE_EXPORT std::vector<AnyScalars> ReadComponents(Launch& launch, const UnknownArrayHandle& array);

/// Prepares an array of three components for reading as points. A grid's coordinates are not expanded.
VTKMLIKE_EXPORT AnyPoints ReadPoints(const Destination& destination, const UnknownArrayHandle& array);

inline AnyPoints ReadPoints(Launch& launch, const UnknownArrayHandle& array)
{
  return ReadPoints({ launch.GetDevice(), &launch.GetToken() }, array);
}

/// Whether the cells are those of a uniform or rectilinear grid with these coordinates.
VTKMLIKE_EXPORT bool IsAxisAligned(const CellSet& cells, const UnknownArrayHandle& coordinates);

/// A structured grid's points along i, j and k, with the axes of one point that its cell set leaves out.
VTKMLIKE_EXPORT Id3 GetGridExtents(const DataSet& grid, const UnknownArrayHandle& coordinates);

/// Resizes a stored array, and returns the address of its unspecified values.
VTKMLIKE_EXPORT void* WriteValues(Launch& launch, const UnknownArrayHandle& array, Id count);

/// Makes `array` a new stored array of floats or doubles, and returns a writer for it.
VTKMLIKE_EXPORT AnyReals
WriteReals(Launch& launch, UnknownArrayHandle& array, Id count, IdComponent components, bool isDouble);

/// The range of each component. Values whose mask is 0 are left out, unless the mask is empty.
VTKMLIKE_EXPORT std::vector<Range> ComputeRanges(Launch& launch,
                                                 const UnknownArrayHandle& array,
                                                 bool finiteOnly,
                                                 const ArrayHandle<UInt8>& mask = {});

/// The range of the values' lengths, with the same mask.
VTKMLIKE_EXPORT Range ComputeMagnitudeRange(Launch& launch,
                                            const UnknownArrayHandle& array,
                                            bool finiteOnly,
                                            const ArrayHandle<UInt8>& mask);

} // namespace vtkmlike::cont::internal
