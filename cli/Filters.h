// The subcommands that are one filter: contour, slice, clip, threshold, gradient and histogram.
#pragma once

#include "Report.h"

#include <vtkmlike/filter/Filter.h>

#include <memory>

namespace vtkmlike::cli
{

struct Plan
{
  /// The data, with any field that was derived for the filter.
  cont::DataSet Input;
  std::unique_ptr<filter::Filter> Filter;
};

/// Sets the filter up, and records in the report what it chose. Three defaults come from all of `data`, so a
/// caller that holds only a part must fill them in first: contour's Values, Shape.Origin and Binned.
Plan MakePlan(const cont::DataSet& data, const Options& options, Report& report);

/// Runs the filter. A histogram goes to the report. A mesh is returned, without unused points.
cont::DataSet Execute(const Plan& plan, const Options& options, Report& report);

} // namespace vtkmlike::cli
