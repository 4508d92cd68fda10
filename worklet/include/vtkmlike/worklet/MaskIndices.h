#pragma once

#include <vtkmlike/worklet/internal/IndexMap.h>

namespace vtkmlike::worklet
{

/// A mask that computes only the outputs whose indices an array lists. The others keep their values.
///
/// The worklet declares `using MaskType = worklet::MaskIndices`, and is called as
/// `invoke(worklet, MaskIndices(indices), arguments...)`.
class MaskIndices
  : public cont::internal::MaskBase
  , public internal::IndexMap
{
public:
  /// Copies the indices, on `device`. Throws ErrorBadValue if one is negative, and a launch throws it if one
  /// is past its outputs. No index may be listed twice, which is not checked.
  template <typename = cont::internal::ThisBuild>
  explicit MaskIndices(const cont::UnknownArrayHandle& outputs,
                       cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
  {
    List(cont::internal::ResolveLibraryDevice(device), outputs);
  }

  using ThreadToOutputMapType = cont::ArrayHandle<Id>;

  /// How many outputs are computed, out of `outputs`.
  Id GetThreadRange(Id outputs) const { return GetCount(outputs); }
  Id GetThreadRange(const Id3& outputs) const { return GetCount(ReduceProduct(outputs)); }
  /// The indices of the outputs that are computed.
  const ThreadToOutputMapType& GetThreadToOutputMap(const Id3& /*outputs*/ = {}) const { return Indices; }
};

} // namespace vtkmlike::worklet
