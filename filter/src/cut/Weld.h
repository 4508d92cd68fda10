#pragma once

#include "Cut.h"

#include <functional>

namespace vtkmlike::filter::internal
{

/// How much of a clip stayed as it was, and so comes first.
struct WholePart
{
  Id Cells;
  Id Ids;
};

/// Given some of the input's points and cells' centres, their numbers among the kept points, or -1.
using KeptNumbers = std::function<ArrayHandle<Id>(const ArrayHandle<Id>&)>;

/// The clip with each new point that lies at an end of its edge made into that end, and without the pieces
/// that then have no size.
Cut Weld(Cut clip, const WholePart& whole, const KeptNumbers& numberKept);

} // namespace vtkmlike::filter::internal
