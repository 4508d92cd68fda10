// For tests of what all filters must do.
#pragma once

#include "Testing.h"

#include <vtkmlike/filter/Filter.h>

#include <memory>

namespace testing
{

template <typename Filter>
std::shared_ptr<Filter> Make(const char* field = "f")
{
  auto filter = std::make_shared<Filter>();
  filter->SetActiveField(field);
  return filter;
}

/// Filters that suit any mesh with the scalar point field "f" and the cell field "cell". The first three keep
/// nothing of a field that is negative.
List<std::shared_ptr<filter::Filter>> EveryFilter();

/// The other filters for such a mesh, which may be a structured grid. They make cells of their own even where
/// it has none, or need a grid, or differ between devices in their last bits.
List<std::shared_ptr<filter::Filter>> PointFilters(bool isGrid);

/// Both lists.
List<std::shared_ptr<filter::Filter>> AllFiltersFor(bool isGrid);

} // namespace testing
