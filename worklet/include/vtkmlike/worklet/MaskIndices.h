#pragma once

#include <vtkmlike/worklet/internal/IndexMap.h>

namespace vtkmlike::worklet
{

/// Computes the outputs that an array lists, each at most once, and leaves the others as they are.
class MaskIndices
  : public cont::internal::MaskBase
  , public internal::IndexMap
{
public:
  /// Copies the indices, on `device`. Throws ErrorBadValue if one is negative; a launch throws it if one is
  /// past its outputs. Repeated indices are not looked for.
  template <typename = cont::internal::ThisBuild>
  explicit MaskIndices(const cont::UnknownArrayHandle& outputs,
                       cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
  {
    List(cont::internal::ResolveLibraryDevice(device), outputs);
  }

  using ThreadToOutputMapType = cont::ArrayHandle<Id>;

  /// How many of so many outputs are computed, and which.
  Id GetThreadRange(Id outputs) const { return GetCount(outputs); }
  Id GetThreadRange(const Id3& outputs) const { return GetCount(ReduceProduct(outputs)); }
  const ThreadToOutputMapType& GetThreadToOutputMap(const Id3& /*outputs*/ = {}) const { return Indices; }
};

} // namespace vtkmlike::worklet
