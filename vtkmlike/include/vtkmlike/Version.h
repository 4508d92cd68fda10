// VTKMLIKE_VERSION_FULL, and its parts VTKMLIKE_VERSION_MAJOR, _MINOR and _PATCH.
#pragma once

#include <vtkmlike/Config.h>
