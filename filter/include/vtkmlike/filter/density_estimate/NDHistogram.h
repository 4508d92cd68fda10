#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::density_estimate
{

/// Counts the joint values of several scalar fields of one association, each in equal bins over its finite
/// range. The result is a table with a row for each combination of bins that occurs, in ascending order. Its
/// columns are fields of Ids of the whole data set: each field's bin under its name, and then "Frequency".
/// Duplicate and hidden points or cells count nowhere, nor do those at which a field is not finite. Each
/// partition has its own table, so it does not run on several ranks.
class VTKMLIKE_EXPORT NDHistogram : public Filter
{
public:
  NDHistogram() { SetDefaultOutputFieldName("Frequency"); }

  /// Adds a field, with its number of bins. Execute throws ErrorFilterExecution unless each field has at
  /// least one bin, and there are at most 2^62 combinations.
  void AddFieldAndBin(const std::string& name, Id bins) { Axes.push_back({ name, bins, Range() }); }

  /// A field's range in the last run. The fields count from 0, in the order in which they were added. Throws
  /// ErrorBadValue if there is no such field.
  Range GetDataRange(std::size_t index) const;
  /// The width of a field's bins in the last run. Throws ErrorBadValue if there is no such field.
  Float64 GetBinDelta(std::size_t index) const;

private:
  struct Axis
  {
    std::string Name;
    Id Bins;
    Range Used;
  };

  cont::DataSet DoExecute(const cont::DataSet& input) override;

  std::vector<Axis> Axes;
};

} // namespace vtkmlike::filter::density_estimate
