// The subcommands that are one filter: contour, slice, clip, threshold, gradient and histogram.
#pragma once

#include "Report.h"

#include <vtkmlike/filter/density_estimate/Histogram.h>

#include <memory>

namespace vtkmlike::cli
{

struct Plan
{
  /// The data, with any field that was derived for the filter.
  cont::DataSet Input;
  std::unique_ptr<filter::Filter> Filter;
  /// The cell field that the filter's is the mean of, if it is one.
  std::optional<cont::Field> Averaged{};
};

/// Sets the filter up, and records in the report what it chose. Three defaults come from all of `data`, so a
/// caller that holds only a part must fill them in first: contour's Values, Shape.Origin and Binned.
Plan MakePlan(const cont::DataSet& data, const Options& options, Report& report);

/// Runs the filter. A histogram goes to the report. A mesh is returned, without unused points.
cont::DataSet Execute(const Plan& plan, const Options& options, Report& report);

// The parts of those two, for a caller that runs the filters in its own way.

Bins ListBins(const filter::density_estimate::Histogram& histogram, const cont::DataSet& result);

filter::density_estimate::Histogram MakeHistogramForPicking(const cont::Field& field);
/// The value that parts the samples into two classes with the greatest variance between them (Otsu's method).
Float64 PickValue(const Bins& bins, const std::string& name);

/// Makes the filter's result the subcommand's.
cont::DataSet Tidy(cont::DataSet result, const Plan& plan, const Options& options);

} // namespace vtkmlike::cli
