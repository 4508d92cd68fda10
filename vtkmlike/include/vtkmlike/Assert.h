#pragma once

#include <cassert>

/// The standard assert, which works in kernels too. NDEBUG turns it off.
#define VTKMLIKE_ASSERT(condition) assert(condition)
