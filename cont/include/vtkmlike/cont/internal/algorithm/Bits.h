// The algorithms on bit fields, compiled into the library.
#pragma once

#include <vtkmlike/cont/BitField.h>
#include <vtkmlike/cont/internal/Launch.h>

namespace vtkmlike::cont::internal
{

VTKMLIKE_EXPORT Id CountSetBits(Launch& launch, const BitField& bits);

/// The indices of the set bits, in ascending order.
VTKMLIKE_EXPORT ArrayHandle<Id> FindSetBits(Launch& launch, const BitField& bits);

} // namespace vtkmlike::cont::internal
