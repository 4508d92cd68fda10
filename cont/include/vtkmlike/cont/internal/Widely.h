#pragma once

#include <vtkmlike/cont/internal/Launch.h>
#include <vtkmlike/exec/internal/Widely.h>

namespace vtkmlike::cont::internal
{

using exec::internal::RunWidely;

/// Launch::RunRanges, with `body` using AVX2 if the processor has it (see RunWidely).
template <typename Body>
void RunRangesWidely(Launch& launch, Id count, const Body& body)
{
  launch.RunRanges(count, [&](Id begin, Id end) { RunWidely([&] { body(begin, end); }); });
}

} // namespace vtkmlike::cont::internal
