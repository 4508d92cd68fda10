#pragma once

#include <vtkmlike/cont/internal/Scattering.h>

namespace vtkmlike::worklet
{

/// Every output is computed. It is the default.
using MaskNone = cont::internal::MaskNone;

} // namespace vtkmlike::worklet
