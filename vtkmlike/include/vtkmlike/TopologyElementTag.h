// The two kinds of element that a cell set relates.
#pragma once

#include <vtkmlike/Macros.h>

namespace vtkmlike
{

struct TopologyElementTagCell
{
};

struct TopologyElementTagPoint
{
};

} // namespace vtkmlike
