#pragma once

#include <vtkmlike/worklet/internal/IndexMap.h>

namespace vtkmlike::worklet
{

/// A scatter in which an array gives the index of each output's input. An input may be used any number of
/// times, but VisitIndex is always 0.
///
/// The worklet declares `using ScatterType = worklet::ScatterPermutation<>`, and is called as
/// `invoke(worklet, ScatterPermutation<>(inputs), arguments...)`. The template's argument has no effect.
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

  /// How many outputs there are. Throws ErrorBadValue if an index is not below `inputs`.
  Id GetOutputRange(Id inputs) const { return GetCount(inputs); }
  /// For each output, the index of its input.
  const cont::ArrayHandle<Id>& GetOutputToInputMap() const { return Indices; }
};

} // namespace vtkmlike::worklet
