#pragma once

#include <vtkmlike/cont/internal/algorithm/Map.h>
#include <vtkmlike/exec/internal/AnyField.h>

namespace vtkmlike::cont::internal
{

/// Casts `count` numbers to the type `scalar`, and stores them `step` numbers apart from `to`.
void CastComponent(Launch& launch,
                   const exec::internal::AnyScalars& from,
                   Id count,
                   exec::internal::ScalarType scalar,
                   void* to,
                   Id step = 1);

} // namespace vtkmlike::cont::internal
