// The two kinds of element that a cell set relates.
#pragma once

#include <vtkmlike/Macros.h>

namespace vtkmlike
{

/// Stands for a mesh's cells, where a function or template may take either cells or points.
struct TopologyElementTagCell
{
};

/// Stands for a mesh's points, where a function or template may take either cells or points.
struct TopologyElementTagPoint
{
};

} // namespace vtkmlike
