// What VTK-m's programs use without including it. Only headers that no kernel needs may include this one, so
// that kernels stay quick to compile.
#pragma once

#include <vtkmlike/Assert.h>
#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/Logging.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
