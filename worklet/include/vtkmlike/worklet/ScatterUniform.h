#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/Scattering.h>

namespace vtkmlike::worklet
{

/// A scatter that gives each input `Count` consecutive outputs. The worklet runs once for each output, and
/// VisitIndex says which of its input's it is.
///
/// The worklet declares `using ScatterType = worklet::ScatterUniform<3>`, for example. The caller need not
/// pass an object.
template <IdComponent Count>
struct ScatterUniform : cont::internal::ScatterBase
{
  static_assert(Count > 0, "A uniform scatter makes at least one output for each input.");

  /// How many outputs there are for this many inputs.
  static Id GetOutputRange(Id inputs) { return cont::internal::CountBytes(inputs, Count); }

  /// For the library's use.
  static Id GetCount(Id inputs) { return GetOutputRange(inputs); }
  static ScatterUniform Prepare(cont::DeviceAdapterId, cont::Token&) { return {}; }
  VTKMLIKE_INLINE static Id Map(Id output) { return output / Count; }
  VTKMLIKE_INLINE static IdComponent Visit(Id output) { return static_cast<IdComponent>(output % Count); }
};

} // namespace vtkmlike::worklet
