// Filters and summaries over all pieces. They are collective, and run on the caller's default device, which
// may be CUDA in any source file.
#pragma once

#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/mpi/DistributedDataSet.h>

namespace vtkmlike::mpi
{

namespace internal
{

using Association = cont::Field::Association;

VTKMLIKE_EXPORT DistributedDataSet Run(const DeviceChoice& device,
                                       filter::Filter& filter,
                                       const DistributedDataSet& input);

/// Without a name, those of the coordinates.
VTKMLIKE_EXPORT std::vector<Range> FindRanges(const DeviceChoice& device,
                                              const DistributedDataSet& data,
                                              const std::string* name,
                                              Association association);

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Runs a filter on all pieces, in the way that its GetSplitting declares. New fields give a data set like
/// the input, and new cells a mesh.
///
/// Collective; the filter must be set up alike on all ranks. It runs on the caller's default device. Throws
/// ErrorFilterExecution if the filter cannot run on pieces, or needs ghost cells that a mesh lacks.
inline DistributedDataSet Execute(filter::Filter& filter, const DistributedDataSet& input)
{
  return internal::Run(internal::ChooseLibraryDevice(), filter, input);
}

/// Runs a filter that gives a summary, such as a histogram, and gives every rank the same result. Collective.
/// It counts a grid's shared points once, and a mesh's once for each piece that does not mark them as
/// duplicates.
inline cont::DataSet Execute(filter::Reduction& filter, const DistributedDataSet& input)
{
  return internal::Run(internal::ChooseLibraryDevice(), filter, input).GetPiece();
}

/// The range of each component of a field over all pieces, without NaN and the values of duplicate and hidden
/// points or cells. Collective. Throws ErrorBadValue if there is no such field.
inline std::vector<Range> ComputeRange(const DistributedDataSet& data,
                                       const std::string& name,
                                       cont::Field::Association association = cont::Field::Association::Any)
{
  return internal::FindRanges(internal::ChooseLibraryDevice(), data, &name, association);
}

/// The box round the points of all pieces that are neither duplicate nor hidden, by the first coordinate
/// system. It is empty if there are none. Collective.
inline Bounds ComputeBounds(const DistributedDataSet& data)
{
  const std::vector<Range> ranges =
    internal::FindRanges(internal::ChooseLibraryDevice(), data, nullptr, cont::Field::Association::Any);
  return { ranges[0], ranges[1], ranges[2] };
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::mpi
