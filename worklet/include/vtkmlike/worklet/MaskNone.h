#pragma once

#include <vtkmlike/cont/internal/Scattering.h>

namespace vtkmlike::worklet
{

/// A worklet's default `MaskType`, under which every output is computed.
using MaskNone = cont::internal::MaskNone;

} // namespace vtkmlike::worklet
