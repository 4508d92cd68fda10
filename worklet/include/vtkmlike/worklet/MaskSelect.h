#pragma once

#include <vtkmlike/worklet/internal/IndexMap.h>

namespace vtkmlike::worklet
{

/// Computes the outputs whose value in an array is not 0, and leaves the others as they are.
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

  /// How many of so many outputs are computed, and which.
  Id GetThreadRange(Id outputs) const { return GetCount(outputs); }
  Id GetThreadRange(const Id3& outputs) const { return GetCount(ReduceProduct(outputs)); }
  const ThreadToOutputMapType& GetThreadToOutputMap(const Id3& /*outputs*/ = {}) const { return Indices; }
};

} // namespace vtkmlike::worklet
