#pragma once

#include <vtkmlike/worklet/WorkletBase.h>

namespace vtkmlike::worklet
{

/// The base of a worklet that runs once for each value of an array. WorkletBase describes its tags.
///
/// ```cpp
/// struct Length : worklet::WorkletMapField
/// {
///   using ControlSignature = void(FieldIn, FieldOut);
///   VTKMLIKE_EXEC void operator()(const Vec3f& vector, float& length) const { length = Magnitude(vector); }
/// };
///
/// cont::Invoker{}(Length{}, vectors, lengths);
/// ```
class WorkletMapField : public WorkletBase
{
public:
  /// For the library's use.
  template <cont::internal::Array Domain>
  static auto GetRange(const Domain& domain)
  {
    // Over a grid, rows are walked without dividing each index.
    if constexpr (requires { requires Domain::StorageType::GridRank > 1; })
    {
      return cont::internal::GridRange<Domain::StorageType::GridRank>{ domain.GetStorage().GetExtents() };
    }
    else
    {
      return cont::internal::LinearRange{ domain.GetNumberOfValues() };
    }
  }
};

} // namespace vtkmlike::worklet
