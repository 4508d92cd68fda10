// The two kinds of element that a cell set relates.
#pragma once

#include <vtkmlike/Macros.h>

namespace vtkmlike
{

/// Names the cells.
struct TopologyElementTagCell
{
};

/// Names the points.
struct TopologyElementTagPoint
{
};

} // namespace vtkmlike
