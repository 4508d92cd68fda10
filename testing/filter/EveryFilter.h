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

/// Filters that cut by the scalar point field "f", and keep no cell of a mesh where it is negative
/// everywhere.
struct CutsByField
{
  std::shared_ptr<filter::Filter> Contour;
  std::shared_ptr<filter::Filter> Threshold;
  std::shared_ptr<filter::Filter> Clip;
};

CutsByField MakeCutsByField();

/// Filters that suit any mesh with the scalar point field "f" and the cell field "cell", and so can follow
/// any of the CutsByField, even if it left nothing. The list includes those cuts. Its order means nothing.
List<std::shared_ptr<filter::Filter>> ChainableFilters();

/// The other filters for a mesh with those fields, which are not tested on the results of cuts. They make
/// cells of their own even where the mesh has none, or need a structured grid (and are listed only if
/// `isGrid`), or differ between devices in their last bits.
List<std::shared_ptr<filter::Filter>> StandaloneFilters(bool isGrid);

/// ChainableFilters and StandaloneFilters together.
List<std::shared_ptr<filter::Filter>> AllFiltersFor(bool isGrid);

} // namespace testing
