#pragma once

#include <vtkmlike/worklet/internal/IndexMap.h>

namespace vtkmlike::worklet
{

/// Output i comes from input `inputs[i]`. VisitIndex is always 0.
template <typename = cont::StorageTagBasic>
class ScatterPermutation
  : public cont::internal::ScatterBase
  , public internal::IndexMap
{
public:
  /// Copies the indices, on `device`. Throws ErrorBadValue if one is negative; a launch throws it if one is
  /// past its inputs.
  template <typename = cont::internal::ThisBuild>
  explicit ScatterPermutation(const cont::UnknownArrayHandle& inputs,
                              cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
  {
    List(cont::internal::ResolveLibraryDevice(device), inputs);
  }

  /// How many outputs there are, and each one's input.
  Id GetOutputRange(Id inputs) const { return GetCount(inputs); }
  const cont::ArrayHandle<Id>& GetOutputToInputMap() const { return Indices; }
};

} // namespace vtkmlike::worklet
