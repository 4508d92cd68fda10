#pragma once

#include <vtkmlike/cont/internal/Scattering.h>

namespace vtkmlike::worklet
{

/// A worklet's default `ScatterType`, under which each input has one output.
using ScatterIdentity = cont::internal::ScatterIdentity;

} // namespace vtkmlike::worklet
