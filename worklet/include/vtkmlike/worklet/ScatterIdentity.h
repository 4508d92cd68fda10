#pragma once

#include <vtkmlike/cont/internal/Scattering.h>

namespace vtkmlike::worklet
{

/// One output for each input. It is the default.
using ScatterIdentity = cont::internal::ScatterIdentity;

} // namespace vtkmlike::worklet
