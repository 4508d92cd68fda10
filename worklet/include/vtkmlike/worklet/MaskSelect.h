#pragma once

#include <vtkmlike/worklet/internal/IndexMap.h>

namespace vtkmlike::worklet
{

/// A mask that computes only the outputs whose flag in an array is not 0. The others keep their values.
///
/// The worklet declares `using MaskType = worklet::MaskSelect`, and is called as
/// `invoke(worklet, MaskSelect(flags), arguments...)`.
class MaskSelect
  : public cont::internal::MaskBase
  , public internal::IndexMap
{
public:
  /// Reads the flags now, on `device`. Throws ErrorBadType if they have several components. A launch throws
  /// ErrorBadValue unless there is one for each output.
  template <typename = cont::internal::ThisBuild>
  explicit MaskSelect(const cont::UnknownArrayHandle& flags,
                      cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
  {
    Repeat(cont::internal::ResolveLibraryDevice(device), flags, true);
  }

  using ThreadToOutputMapType = cont::ArrayHandle<Id>;

  /// How many outputs are computed, out of `outputs`.
  Id GetThreadRange(Id outputs) const { return GetCount(outputs); }
  Id GetThreadRange(const Id3& outputs) const { return GetCount(ReduceProduct(outputs)); }
  /// The indices of the outputs that are computed, in ascending order.
  const ThreadToOutputMapType& GetThreadToOutputMap(const Id3& /*outputs*/ = {}) const { return Indices; }
};

} // namespace vtkmlike::worklet
