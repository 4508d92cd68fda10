#pragma once

#include <vtkmlike/worklet/internal/WorkletBase.h>

namespace vtkmlike::worklet
{

/// The base of a worklet that runs once for each value of an array.
class WorkletMapField : public internal::WorkletBase
{
public:
  /// For the invoker.
  static cont::internal::LinearRange GetRange(const cont::internal::Array auto& domain)
  {
    return cont::internal::LinearRange{ domain.GetNumberOfValues() };
  }
};

} // namespace vtkmlike::worklet
