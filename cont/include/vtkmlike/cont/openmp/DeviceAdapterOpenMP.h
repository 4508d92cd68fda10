// DeviceAdapterTagOpenMP, under the path that VTK-m code includes.
#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/internal/ProgramHeaders.h>
