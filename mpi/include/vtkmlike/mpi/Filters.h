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
                                       filter::contour::AbstractContour& contour,
                                       const DistributedDataSet& input);
VTKMLIKE_EXPORT DistributedDataSet Run(const DeviceChoice& device,
                                       filter::entity_extraction::Threshold& threshold,
                                       const DistributedDataSet& input);
VTKMLIKE_EXPORT DistributedDataSet Run(const DeviceChoice& device,
                                       filter::vector_analysis::Gradient& gradient,
                                       const DistributedDataSet& input);
VTKMLIKE_EXPORT DistributedDataSet Run(const DeviceChoice& device,
                                       filter::field_conversion::PointAverage& average,
                                       const DistributedDataSet& input);
VTKMLIKE_EXPORT cont::DataSet Run(const DeviceChoice& device,
                                  filter::density_estimate::Histogram& histogram,
                                  const DistributedDataSet& input);
VTKMLIKE_EXPORT cont::DataSet Run(const DeviceChoice& device,
                                  filter::density_estimate::Statistics& statistics,
                                  const DistributedDataSet& input);

/// Without a name, those of the coordinates.
VTKMLIKE_EXPORT std::vector<Range> FindRanges(const DeviceChoice& device,
                                              const DistributedDataSet& data,
                                              const std::string* name,
                                              Association association,
                                              bool finiteOnly);

template <typename Filter>
concept RunsAcrossRanks =
  requires(const DeviceChoice& device, Filter& filter, const DistributedDataSet& input) {
    internal::Run(device, filter, input);
  };

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Runs a filter that is set up alike on all ranks.
///
/// - Contour, Slice and Threshold give a DistributedDataSet that is a mesh, and Gradient and PointAverage one
///   like the input. On a grid, their cells and values are those of one process. On a mesh of several pieces,
///   normals at a border come from one side of it, and the last two throw ErrorFilterExecution if their
///   result is at the points.
/// - Histogram and Statistics give every rank the same DataSet. They count a grid's shared points once, and a
///   mesh's once for each piece that does not mark them as duplicates.
template <typename Filter>
auto Execute(Filter& filter, const DistributedDataSet& input)
{
  static_assert(
    internal::RunsAcrossRanks<Filter>,
    "mpi::Execute takes Contour, Slice, Threshold, Gradient, PointAverage, Histogram or Statistics. "
    "Run any other filter on GetPiece(), within RunTogether.");
  if constexpr (internal::RunsAcrossRanks<Filter>)
  {
    return internal::Run(internal::ChooseLibraryDevice(), filter, input);
  }
}

/// One range for each component of a field, without NaN and the values of duplicate and hidden points or
/// cells. Throws ErrorBadValue if there is no such field.
inline std::vector<Range> ComputeRange(const DistributedDataSet& data,
                                       const std::string& name,
                                       cont::Field::Association association = cont::Field::Association::Any)
{
  return internal::FindRanges(internal::ChooseLibraryDevice(), data, &name, association, false);
}

/// The box around the points that are neither duplicate nor hidden, by the first coordinate system. It is
/// empty if there are none.
inline Bounds ComputeBounds(const DistributedDataSet& data)
{
  const std::vector<Range> ranges = internal::FindRanges(internal::ChooseLibraryDevice(), data, nullptr,
                                                         cont::Field::Association::Any, false);
  return { ranges[0], ranges[1], ranges[2] };
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::mpi
